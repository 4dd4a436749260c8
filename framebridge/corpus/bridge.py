"""What the graph knows of two texts' frames: which ones match, and how the others are related."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from framebridge.corpus.names import name_key
from framebridge.model import Relation

# FrameNet's relations, under the names that reports give them, the closest first.
_KINDS = {
    "Perspective_on": "perspective",
    "Causative_of": "causative",
    "Inchoative_of": "inchoative",
    "Inheritance": "inheritance",
    "Subframe": "subframe",
    "Using": "using",
    "Precedes": "precedes",
    "Metaphor": "metaphor",
    "See_also": "see also",
}


class Counterpart(NamedTuple):
    """A frame of another resource, the reason to think so, and its roles by the keys of ours."""

    frame: str
    basis: str  # link, alignment or verbatlas
    roles: Mapping[str, str]


Counterparts = Mapping[str, Sequence[Counterpart]]
"""For each frame, by its `name_key`, its counterparts with the best first."""


class Hierarchy:
    """The relations among one resource's frames."""

    def __init__(self, relations: Iterable[Relation] = ()) -> None:
        self._parents: dict[str, list[Relation]] = defaultdict(list)
        self._direct: dict[tuple[str, str], Counterpart] = {}
        for relation in relations:
            if kind := _KINDS.get(relation.type):
                child, parent = name_key(relation.child), name_key(relation.parent)
                self._parents[child].append(relation)
                up = {name_key(mine): theirs for mine, theirs in relation.roles}
                down = {name_key(theirs): mine for mine, theirs in relation.roles}
                self._direct.setdefault((child, parent), Counterpart(relation.parent, kind, up))
                self._direct.setdefault((parent, child), Counterpart(relation.child, kind, down))

    def neighbour(self, frame: str, other: str) -> Counterpart | None:
        """`other` as seen from `frame`, if one relation joins them."""
        return self._direct.get((name_key(frame), name_key(other)))

    def relation(self, frame: str, other: str) -> str | None:
        """A direct relation, two views of one frame, a line of descent, or a common parent."""
        if direct := self.neighbour(frame, other):
            return direct.basis
        if self._above(frame, "Perspective_on") & self._above(other, "Perspective_on"):
            return "perspective"
        if name_key(other) in self._ancestors(frame) or name_key(frame) in self._ancestors(other):
            return "inheritance"
        if self._above(frame, "Inheritance") & self._above(other, "Inheritance"):
            return "sibling"
        return None

    def _above(self, frame: str, kind: str) -> set[str]:
        return {
            name_key(r.parent) for r in self._parents.get(name_key(frame), ()) if r.type == kind
        }

    def _ancestors(self, frame: str) -> list[str]:
        found = [name_key(frame)]
        for known in found:  # grows as it is walked
            found += self._above(known, "Inheritance").difference(found)
        return found[1:]


@dataclass(frozen=True)
class Bridge:
    """From the frames of a source text to those of a target text. By default they share names."""

    counterparts: Counterparts | None = None
    source: Hierarchy = field(default_factory=Hierarchy)
    target: Hierarchy = field(default_factory=Hierarchy)

    def options(self, frame: str) -> Sequence[Counterpart]:
        if self.counterparts is None:
            return [Counterpart(frame, "name", {})]
        return self.counterparts.get(name_key(frame), ())

    def match(self, frame: str, other: str) -> Counterpart | None:
        return next((c for c in self.options(frame) if name_key(c.frame) == name_key(other)), None)

    def relation(self, frame: str, other: str, back: "Bridge") -> str:
        """How two frames that do not match are related, in the hierarchy of either resource."""
        here, there = self.options(frame), back.options(other)
        found = [self.target.relation(option.frame, other) for option in here]
        found += [self.source.relation(frame, option.frame) for option in there]
        return next(filter(None, found), "unrelated" if here or there else "unknown")

    def reversed(self) -> "Bridge":
        back = None if self.counterparts is None else invert(self.counterparts)
        return Bridge(back, self.target, self.source)


def invert(counterparts: Counterparts) -> Counterparts:
    inverse = defaultdict(list)
    for frame, options in counterparts.items():
        for option in options:
            roles = {name_key(theirs): mine for mine, theirs in option.roles.items()}
            inverse[name_key(option.frame)].append(Counterpart(frame, option.basis, roles))
    return inverse


def chain(first: Counterparts, second: Counterparts, basis: str = "") -> Counterparts:
    """Counterparts in a third resource, through those in a second.

    Without a `basis`, theirs is a link only if both steps are.
    """
    return {
        frame: [
            Counterpart(
                far.frame,
                basis or (far.basis if near.basis == "link" else near.basis),
                {
                    a: far.roles[name_key(b)]
                    for a, b in near.roles.items()
                    if name_key(b) in far.roles
                },
            )
            for near in options
            for far in second.get(name_key(near.frame), ())
        ]
        for frame, options in first.items()
    }


def merge(*sources: Counterparts) -> Counterparts:
    """The counterparts of all, in order. The first to name a frame gets the roles of the rest."""
    merged: dict[str, dict[str, Counterpart]] = defaultdict(dict)
    for source in sources:
        for frame, options in source.items():
            for option in options:
                known = merged[frame].get(name_key(option.frame), option)
                roles = {**option.roles, **known.roles}
                merged[frame][name_key(option.frame)] = known._replace(roles=roles)
    return {frame: list(options.values()) for frame, options in merged.items()}
