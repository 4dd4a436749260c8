"""Signals from the multilingual vectors of words."""

from functools import cached_property

import numpy as np
from scipy import sparse

from framebridge.alignment.matrices import (
    Scores,
    Sparse,
    filled,
    product,
    rooted,
    scattered,
    shares,
    unit_length,
)
from framebridge.alignment.neighbours import nearest
from framebridge.alignment.pair import Pair, Side

_DIMENSIONS = 256
_NEIGHBOURS = 20
_SHARPNESS = 15.0  # log odds of a translation for each unit of cosine


class WordSpace:
    """Word vectors, stretched along what tells frames apart.

    Directions in which the words of one target frame differ, or the source's words differ
    anyway, such as part of speech and spelling, are shrunk. That needs no gold.
    """

    def __init__(self, pair: Pair) -> None:
        self.pair, source, target = pair, pair.source, pair.target
        units = scatter(target.word_vectors, target.unit_words.sum(axis=0))
        means = shares(target.frame_words) @ target.word_vectors
        within = units - scatter(means, target.frame_words.sum(axis=1))
        spread = (within + units / 4) / (len(target.units) + 500)
        spread += source.word_vectors.T @ source.word_vectors / (len(source.words) + 500)
        sizes, axes = np.linalg.eigh(spread)
        self._axes = (axes / np.sqrt(sizes.clip(0) + 0.3 * sizes.mean() + 1e-4))[:, -_DIMENSIONS:]
        self.source_words = self.place(source.word_vectors)
        self.target_words = self.place(target.word_vectors)
        self.source_frames = unit_length(telling(source) @ self.source_words)
        self.target_frames = unit_length(telling(target) @ self.target_words)

    def place(self, vectors: np.ndarray) -> np.ndarray:
        return unit_length(vectors @ self._axes)

    def texts(self, vectors: np.ndarray) -> np.ndarray:
        """Names or definitions among the words. Zeros if the words have a model of their own."""
        if self.pair.word_encoder is not self.pair.encoder:
            return np.zeros((len(vectors), self._axes.shape[1]), np.float32)
        known = vectors.any(axis=1, keepdims=True)
        mean = vectors.sum(axis=0) / (int(known.sum()) + 5)
        return unit_length(vectors @ self._axes - mean @ self._axes) * known

    @cached_property
    def target_texts(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each target frame's name, its definition, and both blended with its words."""
        target = self.pair.target
        name, definition = self.texts(target.name_vectors), self.texts(target.definition_vectors)
        return name, definition, unit_length(self.target_frames + 0.4 * name + 0.3 * definition)


def word_signals(pair: Pair) -> dict[str, Scores]:
    source, target, space = pair.source, pair.target, pair.from_words(WordSpace)
    name, definition, whole = space.target_texts
    has = filled(space.source_frames), filled(space.target_frames)
    (forward, sure), (backward, sure_back) = _translations(space.source_words, space.target_words)
    to_target, to_source = (shares(Sparse(side.frame_words.T)) for side in (target, source))
    mine, theirs = shares(telling(source)), shares(telling(target))
    return {
        "words": product(space.source_frames, space.target_frames),
        "words_whole": product(space.source_frames, whole),
        "words_name": product(space.source_frames, name),
        "words_definition": product(space.source_frames, definition),
        "votes": rooted(product(mine, Sparse((forward @ to_target).sqrt().T), has)),
        "votes_back": rooted(product(Sparse((backward @ to_source).sqrt().T), theirs, has)),
        "covered": rooted(product(mine, Sparse(_capped(sure @ target.frame_words.T).T), has)),
        "covered_back": rooted(
            product(Sparse(_capped(sure_back @ source.frame_words.T).T), theirs, has)
        ),
        "mutual": rooted(
            product(telling(source) @ (forward * backward.T).sqrt(), telling(target), has)
        ),
    }


def scatter(vectors: np.ndarray, times: np.ndarray) -> np.ndarray:
    """The sum of each vector's outer product with itself, taken so many times."""
    weighted = vectors * np.sqrt(times)[:, None]
    return weighted.T @ weighted


def telling(side: Side) -> Sparse:
    """Each frame's words. One that is in many frames says less about each."""
    frames = np.maximum(side.frame_words.sum(axis=0), 1)
    return Sparse(side.frame_words @ sparse.diags_array(frames**-0.5))


def _translations(left: np.ndarray, right: np.ndarray) -> list[tuple[Sparse, Sparse]]:
    """For the words of each side: how likely each word of the other is, and how close.

    A word that is near to everything is discounted by its mean cosine with its neighbours (CSLS).
    """
    near = nearest(left, right, _NEIGHBOURS), nearest(right, left, _NEIGHBOURS)
    found = []
    for (words, cosines), (_, theirs) in (near, near[::-1]):
        hubness = theirs[:, :10].sum(axis=1) / 10
        odds = np.exp(_SHARPNESS * (cosines - hubness[words] / 2)) * (cosines > 0)
        likely = shares(scattered(words, odds, len(theirs)))
        found.append((likely, scattered(words, cosines.clip(0) ** 8, len(theirs))))
    return found


def _capped(powers: Sparse) -> Sparse:
    """From sums of cosines to the 8th power, nearly the square of the best cosine."""
    return powers.power(0.25)
