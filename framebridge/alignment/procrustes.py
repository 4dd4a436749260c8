"""Turn one language's word vectors into the space of another's, given some translations."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

import numpy as np

from framebridge.alignment.matrices import counts, shares, unit_length
from framebridge.alignment.neighbours import nearest

_MAX_WORDS = 10_000  # rarer words have vectors too poor to steer by
_HOLD_OUT = 5  # every fifth word


class Space(NamedTuple):
    """How a file's vectors are put into the common space."""

    mean: np.ndarray
    rotation: np.ndarray

    @classmethod
    def centred(cls, vectors: np.ndarray) -> Self:
        return cls(unit_length(vectors).mean(axis=0), np.eye(vectors.shape[1], dtype=np.float32))

    def place(self, vectors: np.ndarray) -> np.ndarray:
        return unit_length((unit_length(vectors) - self.mean) @ self.rotation)


class Precision(NamedTuple):
    """The share of n words that have a translation as their nearest word, or among the five."""

    n: int
    at_1: float
    at_5: float


class Anchors:
    """Two vocabularies, each from its commonest word down, and the translations between them."""

    def __init__(
        self,
        source: Mapping[str, np.ndarray],
        target: Mapping[str, np.ndarray],
        translations: Iterable[tuple[str, str]],
    ) -> None:
        number, given = {word: index for index, word in enumerate(target)}, defaultdict(set)
        for word, translation in translations:
            given[word].add(number[translation])
        self._translations = [given[word] for word in source if word in given][:_MAX_WORDS]
        mine, theirs = np.array(list(source.values())), np.array(list(target.values()))
        self.unturned = Space.centred(mine)
        self._words = mine[[word in given for word in source]][:_MAX_WORDS]
        self._targets = Space.centred(theirs).place(theirs)
        self._held_out = np.arange(len(self)) % _HOLD_OUT == 0

    def __len__(self) -> int:
        return len(self._words)

    def fit(self, hold_out: bool = False) -> Space:
        """The rotation that brings each word closest to the mean of its translations."""
        used = ~(self._held_out & hold_out)
        aims = shares(counts(self._translations, len(self._targets))) @ self._targets
        words = self.unturned.place(self._words[used])
        left, _, right = np.linalg.svd(words.T @ aims[used], full_matrices=False)
        return self.unturned._replace(rotation=left @ right)

    def precision(self, space: Space) -> Precision:
        """On the words that `fit` can hold out, by cosine among all target words."""
        rows = np.flatnonzero(self._held_out)
        found, _ = nearest(space.place(self._words[rows]), self._targets, 5)
        right = np.array(
            [np.isin(f, list(self._translations[r])) for r, f in zip(rows, found, strict=True)]
        )
        return Precision(len(rows), float(right[:, 0].mean()), float(right.any(axis=1).mean()))
