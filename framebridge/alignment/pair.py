"""Two lexicons as matrices. Each is built once, when a method first asks for it."""

import copy
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from framebridge.alignment.encoder import TextVectors
from framebridge.alignment.evidence import KINDS, examples_by_frame, hide
from framebridge.alignment.matrices import (
    Sparse,
    centre,
    present,
    runs,
    shares,
    text_vectors,
    unit_length,
    weights,
)
from framebridge.model import Lexicon, Sense
from framebridge.names import fold

T = TypeVar("T")

# A lexicon of this many words says as much of its language's mean vector as the target's does.
_MEAN_PRIOR = 50


class _NoVectors:
    name = ""

    def encode(self, texts: Sequence[str], language: str = "") -> np.ndarray:
        return np.zeros((len(texts), 1), np.float32)


NO_VECTORS: TextVectors = _NoVectors()
"""Stands in for a model that cannot be had. Every score that needs it is missing."""


class Side:
    """One lexicon of a pair. A word is a distinct lemma, and a unit is a word in one frame."""

    def __init__(self, lexicon: Lexicon, pair: "Pair", using: tuple[str, ...] = KINDS) -> None:
        self.names = [frame.name for frame in lexicon.frames]  # for results, never for methods
        self.examples = examples_by_frame(lexicon, using)
        self.lexicon = lexicon = lexicon if using == KINDS else hide(lexicon, using)
        self.frames = lexicon.frames
        self.language = lexicon.resource.language
        self.units = [unit for frame in self.frames for unit in frame.units]
        self.senses = [sense for unit in self.units for sense in unit.senses]
        self.words = sorted({unit.lemma for unit in self.units})
        self._pair = pair

    @cached_property
    def frame_units(self) -> Sparse:
        return runs((len(f.units) for f in self.frames), range(len(self.units)), len(self.units))

    @cached_property
    def unit_words(self) -> Sparse:
        number = {word: index for index, word in enumerate(self.words)}
        return runs([1] * len(self.units), [number[u.lemma] for u in self.units], len(number))

    @cached_property
    def frame_words(self) -> Sparse:
        """How many units of each word each frame has."""
        return self.frame_units @ self.unit_words

    @cached_property
    def unit_synsets(self) -> Sparse:
        return present(self.unit_senses())

    def unit_senses(self, weight: Callable[[Sense], float] | None = None) -> Sparse:
        """Each unit's synsets, with the weights of its senses."""
        number, sizes = self._pair.synsets, [len(unit.senses) for unit in self.units]
        columns = [number[sense.synset] for sense in self.senses]
        return runs(sizes, columns, len(number), weight and map(weight, self.senses))

    @cached_property
    def frame_synsets(self) -> Sparse:
        return present(self.frame_units @ self.unit_synsets)

    @property
    def word_vectors(self) -> np.ndarray:
        """Each word's vector less its language's mean, which holds the language, not a meaning."""
        return self._centred[0]

    @cached_property
    def centroids(self) -> np.ndarray:
        return unit_length(shares(self.frame_words) @ self.word_vectors)

    @cached_property
    def phrases(self) -> list[str]:
        """Each frame's name as words."""
        return [phrase(frame.english_name or frame.name) for frame in self.frames]

    @cached_property
    def name_vectors(self) -> np.ndarray:
        return self.vectors(self.phrases)

    @cached_property
    def definition_vectors(self) -> np.ndarray:
        return self.vectors([frame.definition for frame in self.frames])

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        """Multilingual sentence vectors, with zeros for empty texts."""
        return text_vectors(self._pair.encoder.encode, texts)

    @cached_property
    def _centred(self) -> tuple[np.ndarray, np.ndarray]:
        """The word vectors, and the mean that was taken from them."""
        raw, target = self._pair.word_encoder.encode(self.words, self.language), self._pair.target
        known = int(raw.any(axis=1).sum())
        prior = 0 if self is target else target._centred[1]
        mean = (raw.sum(axis=0) + _MEAN_PRIOR * prior) / (known + _MEAN_PRIOR)
        if self is not target and self.language == target.language:
            mean = prior
        return centre(raw, mean), mean


class Pair:
    """A source and a target lexicon, and the models that compare their texts.

    `english` is a smaller model that is better on English. `words` replaces the multilingual
    model for lemmas, as fastText does. `context` gives vectors of words in their sentences.
    `parallel` counts how often two frames translate each other in parallel text.
    The source shows only the kinds of evidence in `using`.
    """

    def __init__(
        self,
        source: Lexicon,
        target: Lexicon,
        encoder: TextVectors,
        english: TextVectors,
        words: TextVectors | None = None,
        context: TextVectors | None = None,
        using: tuple[str, ...] = KINDS,
        parallel: Mapping[tuple[str, str], int] | None = None,
    ) -> None:
        self.encoder, self.english, self.word_encoder = encoder, english, words or encoder
        self.context, self.using = context, using
        self.source, self.target = Side(source, self, using), Side(target, self)
        self.shape = len(source.frames), len(target.frames)
        self._whole, self._parallel = source, parallel or {}
        self._views = {using: self}
        self._from_words: dict[tuple, Any] = {}

    def showing(self, using: tuple[str, ...]) -> "Pair":
        """The pair with other kinds of the source's evidence. What is known of the target stays."""
        if using not in self._views:
            self._views[using] = other = copy.copy(self)
            vars(other).pop("parallel", None)
            other.using, other.synsets = using, self.synsets
            other.source = Side(self._whole, other, using)
        return self._views[using]

    def from_words(self, compute: Callable[["Pair"], T]) -> T:
        """What `compute` makes of the source's words alone. It is done once for all showings."""
        shown = tuple(kind for kind in self.using if kind == "words")
        if (compute, shown) not in self._from_words:
            self._from_words[compute, shown] = compute(self.showing(shown))
        return self._from_words[compute, shown]

    @cached_property
    def parallel(self) -> Sparse:
        x, y = (
            {name: n for n, name in enumerate(side.names)} for side in (self.source, self.target)
        )
        rows: list[list[tuple[int, float]]] = [[] for _ in self.source.frames]
        for (mine, theirs), count in self._parallel.items() if "examples" in self.using else ():
            if mine in x and theirs in y:
                rows[x[mine]].append((y[theirs], count))
        return weights(rows, self.shape[1])

    @cached_property
    def synsets(self) -> dict[str, int]:
        """A number for each synset that a unit of either side may mean."""
        ids = {sense.synset for side in (self.source, self.target) for sense in side.senses}
        return {synset: number for number, synset in enumerate(sorted(ids))}


def phrase(name: str) -> str:
    """A frame's or role's name as a model reads words, less a roleset's sense number.

    >>> phrase("Commerce_buy"), phrase("give_up.07")
    ('commerce buy', 'give up')
    """
    return fold(re.sub(r"\.\d+$", "", name))
