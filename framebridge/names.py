"""Find the frames and roles that people mean by the names they write."""

import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from framebridge.model import Frame, Link


def fold(name: str) -> str:
    """A name apart from its letter case and its choice of space or underscore.

    >>> fold("Commerce_buy") == fold(" commerce buy")
    True
    """
    return " ".join(unicodedata.normalize("NFC", name).replace("_", " ").split()).casefold()


class Names:
    """A name meets itself, or else the one name that differs from it only as `fold` allows."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = set(names)

    def find(self, name: str) -> str | None:
        return name if name in self._exact else self._folded.get(fold(name))

    @cached_property
    def _folded(self) -> dict[str, str | None]:
        folded: dict[str, str | None] = {}
        for name in self._exact:
            key = fold(name)
            folded[key] = None if key in folded else name
        return folded


class Inventory:
    """The names of one resource's frames, and of their roles."""

    def __init__(self, frames: Iterable[Frame]) -> None:
        self._frames = {frame.name: frame for frame in frames}
        self._names = Names(self._frames)

    def resolve(self, link: Link, other: "Inventory") -> Link | None:
        """A link from here to `other` under the real names, less the roles that do not exist."""
        source, target = self._names.find(link.source), other._names.find(link.target)
        if source is None or target is None:
            return None
        ends = self._frames[source], other._frames[target]
        mine, theirs = (Names(role.name for role in frame.roles) for frame in ends)
        pairs = ((mine.find(a), theirs.find(b)) for a, b in link.roles)
        roles = [(a, b) for a, b in pairs if a and b]
        return replace(link, source=source, target=target, roles=roles)
