"""What is known to be right for a pair of lexicons, and what must be hidden to judge by it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from framebridge.alignment.methods.labels import names
from framebridge.model import Frame, Lexicon, Link
from framebridge.names import Inventory, fold

EQUALITIES = ("name", "name+roles", "name+roles+id")
"""The gold sets of the FrameNet tutorial, from the loosest to the strictest."""

_COPIED_SHARE = 0.25
_REUSED_SHARE = 0.1


class Decided(NamedTuple):
    """What reviewers said, by frame name. It overrules other gold for the same source frame."""

    accepted: Sequence[Link] = ()
    rejected: Sequence[tuple[str, str]] = ()
    unmatched: Sequence[str] = ()


@dataclass
class Gold:
    """Frames are given by their place in their lexicon."""

    origin: str = "none"
    links: dict[tuple[int, int], Link] = field(default_factory=dict)
    rejected: set[tuple[int, int]] = field(default_factory=set)
    unmatched: set[int] = field(default_factory=set)
    # Sources whose gold is only an equal name. Nobody stated it, so nothing learns from it.
    assumed: set[int] = field(default_factory=set)
    named_alike: set[int] = field(default_factory=set)  # sources with a right target of their name
    unknown: list[Link] = field(default_factory=list)  # links to frames that do not exist

    @property
    def teaches(self) -> bool:
        """Whether people stated anything that the ranker can learn from."""
        return bool(self.rejected or self.unmatched or self.targets(stated_only=True))

    def targets(self, *, stated_only: bool = False) -> dict[int, list[int]]:
        """The right targets of each source frame that has any."""
        found = defaultdict(list)
        for x, y in sorted(self.links):
            if not (stated_only and x in self.assumed):
                found[x].append(y)
        return dict(found)

    def allowed(self, columns: np.ndarray, *, stated_only: bool) -> np.ndarray:
        """The choices that agree with the gold, "none" last. Without gold that is all of them."""
        agrees = np.ones((len(columns), columns.shape[1] + 1), bool)
        for x, y in self.rejected:
            agrees[x, :-1] &= columns[x] != y
        for x in self.unmatched:
            agrees[x, :-1] = False
        for x, right in self.targets(stated_only=stated_only).items():
            agrees[x, :-1] = np.isin(columns[x], right)
            agrees[x, -1] = not agrees[x, :-1].any()
        return agrees


def make_gold(
    source: Lexicon,
    target: Lexicon,
    links: Iterable[Link],
    origin: str,
    decided: Decided | None = None,
) -> Gold:
    """Gold from links. Their origin is one of EQUALITIES, or else people stated them."""
    here, there = Inventory(source.frames), Inventory(target.frames)
    x, y = ({frame.name: n for n, frame in enumerate(side.frames)} for side in (source, target))
    decided = decided or Decided()
    gold = Gold(origin)
    gold.rejected = {(x[a], y[b]) for a, b in decided.rejected if a in x and b in y}
    gold.unmatched = {x[name] for name in decided.unmatched if name in x}
    for stated in links:
        if not (link := here.resolve(stated, there)):
            gold.unknown.append(stated)
        elif x[link.source] not in gold.unmatched:
            known = gold.links.setdefault((x[link.source], y[link.target]), link)
            known.roles = sorted({*known.roles, *link.roles})
    accepted = {
        (x[link.source], y[link.target]): link
        for link in decided.accepted
        if link.source in x and link.target in y
    }
    if origin in EQUALITIES:
        gold.assumed = {a for a, _ in gold.links} - {a for a, _ in accepted}
        gold.links = {pair: link for pair, link in gold.links.items() if pair[0] in gold.assumed}
    gold.links = {p: link for p, link in (accepted | gold.links).items() if p not in gold.rejected}
    gold.named_alike = {
        a for a, b in gold.links if names(source.frames[a]) & names(target.frames[b])
    }
    return gold


def equal_frames(source: Lexicon, target: Lexicon, equality: str = "name") -> list[Link]:
    """Pairs with the same name and, if `equality` says so, the same role names and id."""

    def rest(frame: Frame) -> tuple:
        roles = {fold(role.name) for role in frame.roles} if "roles" in equality else None
        return roles, frame.number if "id" in equality else None

    named = defaultdict(list)
    for frame in target.frames:
        for name in names(frame):
            named[name].append(frame)
    return [
        Link(source.resource.name, frame.name, target.resource.name, other.name, "exact")
        for frame in source.frames
        for name in sorted(names(frame))
        for other in named.get(name, ())
        if rest(frame) == rest(other)
    ]


def reuses_names(source: Lexicon, target: Lexicon) -> bool:
    """Whether equal names are too many to be chance, as VerbAtlas's eight with FrameNet are."""
    smaller = min(len(source.frames), len(target.frames))
    return len(equal_frames(source, target)) >= _REUSED_SHARE * smaller


def why_words_only(source: Lexicon, target: Lexicon, gold: Gold) -> str:
    """The reason to judge by words alone, or "" if all evidence is fair."""
    if gold.assumed:
        return (
            "The gold is equal names, and a frame that reuses a name usually copies its roles "
            "and definition too."
        )
    pairs = [(source.frames[x], target.frames[y]) for x, y in gold.links]
    copies = sum(_is_copy(*pair) for pair in pairs)
    if copies > _COPIED_SHARE * len(pairs):
        return (
            f"{copies / len(pairs):.0%} of the gold pairs share a name, a definition or role "
            "descriptions, so the source was copied from the target."
        )
    return ""


def _is_copy(frame: Frame, other: Frame) -> bool:
    def roles(of: Frame) -> set[str]:
        return {fold(role.definition) for role in of.roles} - {""}

    return bool(
        names(frame) & names(other)
        or (frame.definition and fold(frame.definition) == fold(other.definition))
        or 2 * len(roles(frame) & roles(other)) > len(roles(frame))
    )
