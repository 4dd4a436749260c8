"""Which of its synsets each unit probably means, judged from glosses by the English model."""

import numpy as np

from framebridge.alignment.cores import on_all_cores
from framebridge.alignment.matrices import (
    Sparse,
    blocks,
    by_blocks,
    centre,
    filled,
    pairwise,
    shares,
    text_vectors,
    unit_length,
)
from framebridge.alignment.pair import Pair, Side, phrase
from framebridge.model import Frame, Sense, Synset

_SHARPNESS = 10.0  # log odds of a sense for each unit of cosine with its context


class Glosses:
    """A vector for each synset of a pair, less the mean of the target's."""

    def __init__(self, pair: Pair) -> None:
        self._encode = pair.english.encode
        self.numbers = pair.synsets
        known = pair.source.lexicon.synsets | pair.target.lexicon.synsets
        self.synsets = [known.get(id) or Synset(id) for id in pair.synsets]
        raw = text_vectors(self._encode, list(map(_described, self.synsets)))
        used = np.unique(pair.target.unit_synsets.indices)
        self._mean = raw[used].sum(axis=0) / (len(used) + 50)
        self.vectors = centre(raw, self._mean)
        self.target = Meanings(pair.target, self, keep_units=True)

    def english(self, texts: list[str]) -> np.ndarray:
        """Vectors of other English texts, in the same space."""
        return text_vectors(lambda given: centre(self._encode(given), self._mean), texts)


class Meanings:
    """One side's frames in the space of the glosses, and the weights of its units' synsets.

    A vector for each unit is the largest thing here, and only the target's are read again.
    """

    def __init__(self, side: Side, glosses: Glosses, keep_units: bool = False) -> None:
        self.side, self._glosses = side, glosses
        named = zip(side.phrases, side.frames, strict=True)
        self.definitions = self._english(
            [f.definition and f"{n}: {f.definition}" for n, f in named]
        )
        self.roles = self._english(list(map(_core_roles, side.frames)))
        self.described = unit_length(self.definitions + 0.5 * self.roles)
        self.prior = shares(side.unit_senses(_prior))
        defined = self._english([u.definition and f"{u.lemma}: {u.definition}" for u in side.units])
        self.senses = self._fitting_senses(defined)
        units = by_blocks(
            lambda rows: unit_length(self.senses[rows] @ glosses.vectors + defined[rows]),
            *defined.shape,
        )
        self.frames = unit_length(side.frame_units @ units)
        self.units = units if keep_units else units[:0].copy()

    def _fitting_senses(self, defined: np.ndarray) -> Sparse:
        """Each unit's synsets, weighted also by how well they fit its frame and definition."""
        side, glosses, senses = self.side, self._glosses.vectors, self.prior.copy()
        together, frames = side.frame_units @ senses @ glosses, side.frame_units.tocoo().row
        certain = filled(side.unit_senses(lambda sense: sense.basis == "stated"))

        def weigh(units: slice) -> None:
            cells = self.prior[units].tocoo()
            others = together[frames[units]] - cells @ glosses
            others /= 1 + np.linalg.norm(others, axis=1, keepdims=True)
            context = unit_length(others + self.described[frames[units]] + 2 * defined[units])
            fit = pairwise(context, cells.row, glosses, cells.col) * ~certain[units][cells.row]
            start, end = senses.indptr[[units.start, units.stop]]
            senses.data[start:end] *= np.exp(_SHARPNESS * fit)

        on_all_cores(weigh, blocks(*defined.shape))
        return shares(senses)

    def _english(self, texts: list[str]) -> np.ndarray:
        return self._glosses.english(texts if self.side.language == "en" else [""] * len(texts))


def _core_roles(frame: Frame) -> str:
    return "; ".join(role.definition[:80] or phrase(role.name) for role in frame.roles if role.core)


def _prior(sense: Sense) -> float:
    if sense.basis == "stated" or not sense.rank:
        return 1.0
    return (1 + sense.frequency) ** 0.5 / sense.rank**0.5


def _described(synset: Synset) -> str:
    return synset.gloss and f"{', '.join(synset.lemmas.get('en', [])[:3])}: {synset.gloss}"
