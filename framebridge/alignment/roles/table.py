"""The roles of some frames of one side, as rows of matrices."""

import re
from collections.abc import Iterable

import numpy as np

from framebridge.alignment.encoder import unit_length
from framebridge.alignment.matrices import text_vectors
from framebridge.alignment.pair import Pair, Side, phrase
from framebridge.model import Frame, Role

_FUNCTIONS = ("PAG", "PPT", "GOL", "DIR", "LOC", "MNR", "PRD", "EXT", "CAU", "COM", "PRP", "VSP")
# Likeness to these gives every inventory's roles the same few coordinates.
_THEMES = (
    *("agent, the person who acts", "patient, the thing affected", "theme, the thing that moves"),
    *("experiencer who feels or thinks", "stimulus", "cause", "recipient, beneficiary", "hearer"),
    *("goal, end point", "source, start point", "instrument", "location", "topic, message"),
    *("attribute", "result", "amount", "purpose", "manner", "event, action", "second party"),
)
_SENTIENT = {"sentient", "human", "person", "animate_being"}


class RoleTable:
    def __init__(self, pair: Pair, side: Side, frames: Iterable[int]) -> None:
        self.rows: dict[int, range] = {}
        self.roles: list[Role] = []
        facts = []
        for number in sorted(set(frames)):
            frame = side.frames[number]
            self.rows[number] = range(len(self.roles), len(self.roles) + len(frame.roles))
            self.roles += frame.roles
            facts += _facts(frame)
        self.core = np.array([role.core for role in self.roles], bool)
        self.phrases = ["" if _numbered(role) else phrase(role.name) for role in self.roles]
        glosses = [
            _first_sentence(r.definition) or p
            for r, p in zip(self.roles, self.phrases, strict=True)
        ]
        themes = pair.english.encode(_THEMES)
        self.names = text_vectors(pair.english.encode, self.phrases)
        self.glosses = text_vectors(pair.english.encode, glosses)
        foreign = pair.source.language != pair.target.language
        self.translated = side.vectors([name * foreign for name in self.phrases])
        self.meanings = unit_length(self.names + self.glosses)
        likeness = self.meanings @ (themes - themes.mean(axis=0)).T
        self.traits = np.hstack(
            [np.reshape(facts, (len(likeness), _FACTS)), likeness], dtype=np.float32
        )


_FACTS = 13 + len(_FUNCTIONS)


def _facts(frame: Frame) -> list[list[float]]:
    """A subject tends to come first, among the roles and in the frame's definition."""
    core = [role.name for role in frame.roles if role.core]
    text = phrase(frame.definition)
    found = {name: re.search(rf"\b{re.escape(phrase(name))}", text) for name in core}
    mentioned = sorted((name for name in core if found[name]), key=lambda n: text.find(phrase(n)))

    def facts(role: Role) -> list[float]:
        numbered = _numbered(role)
        place = int(numbered[1]) if numbered else core.index(role.name) if role.core else -1
        return [
            role.core,
            bool(numbered),
            np.log1p(len(core)),
            *(place == n for n in range(4)),
            role.name in core[:1],
            role.name in mentioned,
            role.name in mentioned[:1],
            any(t.lower() in _SENTIENT for t in role.semantic_types + role.preferences),
            "external argument" in role.definition.lower(),
            "object" in role.definition.lower(),
            *(role.function.upper() == function for function in _FUNCTIONS),
        ]

    return list(map(facts, frame.roles))


def _numbered(role: Role) -> re.Match | None:
    return re.fullmatch(r"ARG(\d)", role.name)


def _first_sentence(text: str) -> str:
    """
    >>> _first_sentence("The Buyer wants the Goods. 'Kim bought a pen.'")
    'The Buyer wants the Goods'
    """
    return text.partition(". ")[0][:140]
