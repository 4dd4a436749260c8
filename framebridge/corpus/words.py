"""Word alignment: three methods from the vectors of two passages to links between their words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Self, TypeVar

import numpy as np
from scipy.ndimage import uniform_filter
from scipy.special import softmax

from framebridge.alignment.matrices import unit_length
from framebridge.alignment.pieces import PieceEncoder, Pieces
from framebridge.corpus.text import Passage
from framebridge.errors import FramebridgeError

T = TypeVar("T")
DEFAULT_METHOD = "neighbours"
LINKED = 0.5
_PAIRS_AT_ONCE = 64


@dataclass(frozen=True, slots=True)
class Links:
    """How strongly each source word (a row) goes with each target word, from 0 to 1."""

    strength: np.ndarray

    @classmethod
    def of(cls, pairs: Iterable[tuple[int, int]], source: Passage, target: Passage) -> Self:
        strength = np.zeros((len(source.words), len(target.words)))
        for pair in pairs:
            strength[pair] = 1
        return cls(strength)

    def pairs(self) -> list[tuple[int, int]]:
        return [(source, target) for source, target in np.argwhere(self.strength > LINKED).tolist()]

    def pull(self, positions: Sequence[int]) -> np.ndarray:
        """For each target word, its strongest tie to some source words."""
        return self.strength[list(positions)].max(axis=0, initial=0)

    def image(self, positions: Sequence[int]) -> list[int]:
        """The target words that are linked to some source words."""
        return np.flatnonzero(self.pull(positions) > LINKED).tolist()

    def reversed(self) -> "Links":
        return Links(self.strength.T)


class Tuning(NamedTuple):
    """Of `neighbours`. `python -m scripts.corpus_settings` chooses these."""

    temperature: float
    no_partner: float  # the cosine that a piece's partner must beat
    rivalry: float
    support: float
    strictness: float


_TUNING = Tuning(0.05, 0.4, 0.4, 0.015, 2.5)


def neighbours(source: Pieces, target: Pieces, tuning: Tuning = _TUNING) -> np.ndarray:
    """Two-way softmax over cosines, in which links support the links around them.

    A piece may also choose no partner, and a partner that many want is worth less. A word's
    choice is the mean of its pieces', and a link's strength a mean of the two directions.
    """
    temperature, no_partner, rivalry, support, strictness = tuning

    def choose(odds: np.ndarray, choosers: Pieces, chosen: Pieces) -> np.ndarray:
        odds = odds / (1 + odds.sum(axis=0)) ** rivalry
        shares = odds / (1 + odds.sum(axis=1, keepdims=True))
        return _by_word(np.add, shares, choosers, chosen) / choosers.counts[:, None]

    cosines = _cosines(source.vectors, target.vectors).mean(axis=0, dtype=float)
    bonus = np.zeros_like(cosines)
    for _ in range(3):
        odds = np.exp((cosines + bonus - no_partner) / temperature)
        forward, backward = choose(odds, source, target), choose(odds.T, target, source).T
        agreed = np.sqrt(forward * backward)
        around = 25 * uniform_filter(agreed, size=5, mode="constant") - agreed
        bonus = support * around.repeat(source.counts, axis=0).repeat(target.counts, axis=1)
    return ((np.sqrt(forward) + np.sqrt(backward)) / 2) ** strictness


def awesome(source: Pieces, target: Pieces, threshold: float = 0.4) -> np.ndarray:
    """awesome-align: pieces are linked if the softmax of dot products passes in both directions.

    Its threshold of 0.001 suits multilingual BERT; LaBSE does far better with a high one.
    """
    products = _products(source.vectors[-1], target.vectors[-1])
    both = np.minimum(softmax(products, axis=0), softmax(products, axis=1))
    best = _by_word(np.maximum, both, source, target)
    return np.where(best > threshold, LINKED + best / 2, 0)


def xsrl(source: Pieces, target: Pieces) -> np.ndarray:
    """X-SRL, source to target: each piece votes for its two nearest, and the best word is linked.

    The other candidates keep a strength below that of a link, for the part-of-speech filter.
    """
    cosines = _cosines(source.vectors[-1], target.vectors[-1])
    voted = cosines >= np.sort(cosines, axis=1)[:, -2:][:, :1]
    votes = _by_word(np.add, voted.astype(float), source, target)
    scores = votes + _by_word(np.maximum, cosines * voted, source, target)
    shares = scores / scores.max(axis=1, keepdims=True)
    return np.where(shares == 1, 1, shares * LINKED)


METHODS: dict[str, Callable[[Pieces, Pieces], np.ndarray]] = {
    "neighbours": neighbours,
    "awesome": awesome,
    "xsrl": xsrl,
}


class WordAligner:
    def __init__(self, encoder: PieceEncoder, method: str = DEFAULT_METHOD) -> None:
        self._encoder, self._method = encoder, METHODS[method]

    def align(
        self, items: Iterable[T], sides: Callable[[T], tuple[Passage, Passage]]
    ) -> Iterator[tuple[T, Links]]:
        """Each item with the links between its two sides. Only one batch is held at a time."""
        stream = iter(items)
        while batch := list(islice(stream, _PAIRS_AT_ONCE)):
            forms = [[tuple(side.forms) for side in sides(item)] for item in batch]
            distinct = list(dict.fromkeys(side for pair in forms if all(pair) for side in pair))
            pieces = dict(zip(distinct, self._encoder.encode(distinct), strict=True))
            for item, (source, target) in zip(batch, forms, strict=True):
                if source and target:
                    yield item, Links(self._method(pieces[source], pieces[target]))
                else:
                    yield item, Links(np.zeros((len(source), len(target))))


def check_method(name: str) -> None:
    if name not in METHODS:
        raise FramebridgeError(f"No method is called '{name}'. Choose from {', '.join(METHODS)}.")


def _cosines(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    return _products(unit_length(source), unit_length(target))


def _products(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    # BLAS would wake threads that then spin against the encoder's; these matrices are small.
    return np.einsum("...id,...jd->...ij", source, target)


def _by_word(combine: np.ufunc, cells: np.ndarray, rows: Pieces, columns: Pieces) -> np.ndarray:
    for axis, counts in enumerate((rows.counts, columns.counts)):
        cells = combine.reduceat(cells, counts.cumsum() - counts, axis=axis)
    return cells
