"""The roles of some frames of one side, as rows of matrices."""

import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from framebridge.alignment.matrices import Index, Rows, by_blocks, text_vectors, unit_length
from framebridge.alignment.network import FEATURE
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


class _Texts:
    """A vector for each role. Many roles share a name or a description, which is held once."""

    def __init__(self, encode: Callable[[Sequence[str]], np.ndarray], texts: list[str]) -> None:
        index = Index()
        self._numbers = np.array([index[text] for text in texts], int)
        self._distinct = text_vectors(encode, list(map(str, index)))

    def __getitem__(self, rows: Rows) -> np.ndarray:
        return self._distinct[self._numbers[rows]]


class RoleTable:
    def __init__(self, pair: Pair, side: Side, frames: Iterable[int]) -> None:
        self.rows: dict[int, slice] = {}
        self.roles: list[Role] = []
        facts = [np.empty((0, _FACTS), np.float32)]
        for number in sorted(set(frames)):
            frame = side.frames[number]
            self.rows[number] = slice(len(self.roles), len(self.roles) + len(frame.roles))
            self.roles += frame.roles
            facts.append(np.array(_facts(frame), np.float32).reshape(-1, _FACTS))
        self.core = np.array([role.core for role in self.roles], bool)
        phrases = ["" if _numbered(role) else phrase(role.name) for role in self.roles]
        glosses = [
            _first_sentence(r.definition) or p for r, p in zip(self.roles, phrases, strict=True)
        ]
        themes = pair.english.encode(_THEMES)
        themes -= themes.mean(axis=0)
        self.names = _Texts(pair.english.encode, phrases)
        self.glosses = _Texts(pair.english.encode, glosses)
        foreign = pair.source.language != pair.target.language
        self.translated = _Texts(pair.encoder.encode, [name * foreign for name in phrases])
        likeness = by_blocks(lambda rows: self.meanings(rows) @ themes.T, len(phrases), len(themes))
        self.traits = np.hstack([np.vstack(facts), likeness], dtype=FEATURE)

    def meanings(self, rows: Rows) -> np.ndarray:
        return unit_length(self.names[rows] + self.glosses[rows])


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
