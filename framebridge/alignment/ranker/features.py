"""What the ranker's first network sees of each candidate."""

import numpy as np

from framebridge.alignment.ranker.shortlist import Shortlist
from framebridge.alignment.ranker.signals import Facts

# One signal for each thing that a frame may lack.
_TELLTALES = (
    *("name", "roles", "definition", "english_definitions"),
    *("words", "words_whole", "senses", "glosses", "lemmas"),
)


class Features:
    """Each signal as it is, against its source frame's other targets, and against its rivals.

    The comparisons are what carries over from one language and model to another.
    """

    def __init__(self, signals: list[str], facts: Facts, candidates: Shortlist) -> None:
        self._facts, self._candidates = facts, candidates
        self._telltales = [signals.index(name) for name in _TELLTALES]
        self._read = [candidates.signals.index(name) for name in signals]
        height, width = len(facts.source_traits), len(facts.target_traits)
        self._size = np.log([min(height, 500), max(1, height / width)], dtype=np.float32)
        self._best, self._second = np.zeros((2, width, len(self._read)), np.float32)
        columns = candidates.columns.ravel()
        for place, signal in enumerate(self._read):
            values = np.nan_to_num(candidates.values[:, :, signal].ravel())
            best, second = np.zeros((2, width), np.float32)
            np.maximum.at(best, columns, values)
            top = values == best[columns]
            tied = np.bincount(columns[top], minlength=width) > 1
            np.maximum.at(second, columns[~top], values[~top])
            self._best[:, place], self._second[:, place] = best, np.where(tied, best, second)

    def of(self, rows: slice | np.ndarray) -> np.ndarray:
        candidates, read = self._candidates, self._read
        columns = candidates.columns[rows]
        values = candidates.values[rows][:, :, read]
        known = ~np.isnan(values)
        values[~known] = 0
        mean, spread = (
            array[rows][:, None, read] for array in (candidates.row_mean, candidates.row_spread)
        )
        standard = (values - mean) / spread
        top = np.sort(np.pad(standard, ((0, 0), (1, 0), (0, 0))), axis=1)[:, -2:]
        other = np.where(standard == top[:, 1:], top[:, :1], top[:, 1:])
        best = self._best[columns]
        rival = np.where(values == best, self._second[columns], best)
        trust = self._size[0] / np.log(np.float32(500))  # a few frames say little about hubs
        usual = candidates.column_mean[:, read][columns] * trust
        views = [values, _squashed(standard), _squashed(standard - other), values - rival, usual]
        traits = [self._facts.source_traits[rows, None], self._size[None, None]]
        return np.concatenate(
            [
                *(view * known for view in views),
                known[:, :, self._telltales],
                self._facts.target_traits[columns],
                *(np.broadcast_to(t, (*columns.shape, t.shape[-1])) for t in traits),
            ],
            axis=-1,
            dtype=np.float32,
        )


def _squashed(values: np.ndarray) -> np.ndarray:
    return np.copysign(np.log1p(np.abs(values)), values)
