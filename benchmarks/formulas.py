"""The methods as plain statements about one pair of frames, which is how ViToXF computes them.

The scoring benchmark times them, and the tests hold the matrix versions to them.
"""

from functools import cache

import numpy as np

from framebridge.alignment.pair import Pair
from framebridge.model import Frame
from framebridge.names import fold


class Formulas:
    """Each method takes a source frame x and a target frame y. None is a missing score.

    What belongs to one frame or word is worked out once.
    """

    def __init__(self, pair: Pair) -> None:
        self._pair = pair
        self._frames = {id(f): side for side in (pair.source, pair.target) for f in side.frames}
        self._unit_synsets = {
            id(f): [{sense.synset for sense in unit.senses} for unit in f.units]
            for side in (pair.source, pair.target)
            for f in side.frames
        }
        self._synsets = {key: set().union(*units) for key, units in self._unit_synsets.items()}
        self._rows = {
            s: {word: n for n, word in enumerate(s.words)} for s in (pair.source, pair.target)
        }
        self._neighbourhood = cache(self._find_neighbourhood)
        self._sentence = cache(lambda text: pair.encoder.encode([text])[0])
        self._means: dict[int, np.ndarray] = {}

    def name(self, x: Frame, y: Frame) -> float | None:
        mine, theirs = ({fold(f.name), fold(f.english_name or f.name)} for f in (x, y))
        return float(bool(mine & theirs))

    def id(self, x: Frame, y: Frame) -> float | None:
        return float(x.number == y.number) if x.number and y.number else None

    def roles(self, x: Frame, y: Frame) -> float | None:
        return _jaccard(*({fold(role.name) for role in f.roles} for f in (x, y)))

    def core_roles(self, x: Frame, y: Frame) -> float | None:
        return _jaccard(*({fold(role.name) for role in f.roles if role.core} for f in (x, y)))

    def lu_translation(self, x: Frame, y: Frame) -> float | None:
        mine = self._synsets[id(x)]
        if not (mine and self._synsets[id(y)]):
            return None
        return sum(bool(synsets & mine) for synsets in self._unit_synsets[id(y)]) / len(y.units)

    def lu_translation_inverse(self, x: Frame, y: Frame) -> float | None:
        return self.lu_translation(y, x)

    def synset(self, x: Frame, y: Frame) -> float | None:
        mine, theirs = self._synsets[id(x)], self._synsets[id(y)]
        return len(mine & theirs) / len(theirs) if mine and theirs else None

    def synset_inverse(self, x: Frame, y: Frame) -> float | None:
        return self.synset(y, x)

    def lu_neighbours(self, x: Frame, y: Frame, k: int = 5, t: float = 0.3) -> float | None:
        if not (x.units and y.units):
            return None
        mine = {unit.lemma for unit in x.units}
        return sum(bool(self._neighbourhood(u.lemma, k, t) & mine) for u in y.units) / len(y.units)

    def centroid(self, x: Frame, y: Frame) -> float | None:
        return _cosine(self._mean(x), self._mean(y)) if x.units and y.units else None

    def definition(self, x: Frame, y: Frame) -> float | None:
        if not (x.definition and y.definition):
            return None
        return _cosine(self._sentence(x.definition), self._sentence(y.definition))

    def _find_neighbourhood(self, word: str, k: int, t: float) -> set[str]:
        source, target = self._pair.source, self._pair.target
        cosines = source.word_vectors @ target.word_vectors[self._rows[target][word]]
        return {source.words[n] for n in np.argsort(-cosines)[:k] if cosines[n] > t}

    def _mean(self, frame: Frame) -> np.ndarray:
        if id(frame) not in self._means:
            side = self._frames[id(frame)]
            rows = [self._rows[side][unit.lemma] for unit in frame.units]
            self._means[id(frame)] = side.word_vectors[rows].mean(axis=0)
        return self._means[id(frame)]


def _jaccard(mine: set[str], theirs: set[str]) -> float | None:
    return len(mine & theirs) / len(mine | theirs) if mine and theirs else None


def _cosine(a: np.ndarray, b: np.ndarray) -> float:
    return float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b)))
