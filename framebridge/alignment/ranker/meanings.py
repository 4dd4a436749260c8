"""Which of its synsets each unit probably means, judged from glosses by the English model."""

from functools import cached_property

import numpy as np

from framebridge.alignment.encoder import unit_length
from framebridge.alignment.matrices import Sparse, pairwise, shares, text_vectors, weights
from framebridge.alignment.pair import Pair, Side, phrase
from framebridge.model import Sense, Synset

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
        self.vectors = self._centred(raw)
        self.target = Meanings(pair.target, self)

    def english(self, texts: list[str]) -> np.ndarray:
        """Vectors of other English texts, in the same space."""
        return self._centred(text_vectors(self._encode, texts))

    def _centred(self, raw: np.ndarray) -> np.ndarray:
        return unit_length(raw - self._mean) * raw.any(axis=1, keepdims=True)


class Meanings:
    """One side's units and frames in the space of the glosses."""

    def __init__(self, side: Side, glosses: Glosses) -> None:
        self.side, self._glosses = side, glosses

    @cached_property
    def prior(self) -> Sparse:
        """Each unit's synsets, weighted by how common the senses are."""
        number = self._glosses.numbers
        rows = ([(number[s.synset], _prior(s)) for s in unit.senses] for unit in self.side.units)
        return shares(weights(rows, len(number)))

    @cached_property
    def definitions(self) -> np.ndarray:
        named = zip(self.side.phrases, self.side.frames, strict=True)
        return self._english([f.definition and f"{name}: {f.definition}" for name, f in named])

    @cached_property
    def unit_definitions(self) -> np.ndarray:
        units = self.side.units
        return self._english([u.definition and f"{u.lemma}: {u.definition}" for u in units])

    @cached_property
    def roles(self) -> np.ndarray:
        return self._english(
            [
                "; ".join(r.definition[:80] or phrase(r.name) for r in frame.roles if r.core)
                for frame in self.side.frames
            ]
        )

    @cached_property
    def described(self) -> np.ndarray:
        """All that each frame says of itself."""
        return unit_length(self.definitions + 0.5 * self.roles)

    @cached_property
    def senses(self) -> Sparse:
        """Each unit's synsets, weighted also by how well they fit its frame and definition."""
        side, glosses = self.side, self._glosses.vectors
        own = self.prior @ glosses
        others = side.frame_units.T @ (side.frame_units @ own) - own
        others /= 1 + np.linalg.norm(others, axis=1, keepdims=True)
        stated = side.frame_units.T @ self.described + 2 * self.unit_definitions
        senses = self.prior.tocoo()
        fit = pairwise(unit_length(others + stated), senses.row, glosses, senses.col)
        certain = np.array([any(s.basis == "stated" for s in u.senses) for u in side.units], bool)
        senses.data = senses.data * np.exp(_SHARPNESS * fit * ~certain[senses.row])
        return shares(Sparse(senses))

    @cached_property
    def units(self) -> np.ndarray:
        return unit_length(self.senses @ self._glosses.vectors + self.unit_definitions)

    @cached_property
    def frames(self) -> np.ndarray:
        return unit_length(self.side.frame_units @ self.units)

    def _english(self, texts: list[str]) -> np.ndarray:
        return self._glosses.english(texts if self.side.language == "en" else [""] * len(texts))


def _prior(sense: Sense) -> float:
    if sense.basis == "stated" or not sense.rank:
        return 1.0
    return (1 + sense.frequency) ** 0.5 / sense.rank**0.5


def _described(synset: Synset) -> str:
    return synset.gloss and f"{', '.join(synset.lemmas.get('en', [])[:3])}: {synset.gloss}"
