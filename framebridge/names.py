"""Find the frames and roles that people mean by the names they write."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Self

from framebridge.model import Lexicon, Link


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
        self._folded: dict[str, str | None] = {}
        for name in self._exact:
            key = fold(name)
            self._folded[key] = None if key in self._folded else name

    def find(self, name: str) -> str | None:
        return name if name in self._exact else self._folded.get(fold(name))


class Inventory:
    """The names of one resource's frames, and of their roles."""

    def __init__(self, roles: Mapping[str, Iterable[str]]) -> None:
        self.frames = Names(roles)
        self._roles = roles

    @classmethod
    def of(cls, lexicon: Lexicon) -> Self:
        return cls({frame.name: [role.name for role in frame.roles] for frame in lexicon.frames})

    def resolve(self, link: Link, other: "Inventory") -> Link | None:
        """A link from here to `other` under the real names, less the roles that do not exist."""
        source, target = self.frames.find(link.source), other.frames.find(link.target)
        if source is None or target is None:
            return None
        mine, theirs = Names(self._roles[source]), Names(other._roles[target])
        pairs = ((mine.find(a), theirs.find(b)) for a, b in link.roles)
        roles = [(a, b) for a, b in pairs if a and b]
        return replace(link, source=source, target=target, roles=roles)
