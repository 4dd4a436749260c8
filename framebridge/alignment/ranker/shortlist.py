"""One pass over all pairs of frames, which keeps each source frame's likeliest targets."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from framebridge.alignment.matrices import Scores, best_columns, blocks
from framebridge.progress import SILENT, Progress

CANDIDATES = 64
BEST_OF_METHOD = 3


@dataclass
class Shortlist:
    """Arrays have the axes source frame, candidate and signal, as far as they apply."""

    signals: list[str]
    columns: np.ndarray  # the candidates' places in the target lexicon, the likeliest first
    values: np.ndarray  # NaN where a signal is missing
    row_mean: np.ndarray  # over all targets
    row_spread: np.ndarray
    column_mean: np.ndarray  # of each target's standard scores, over all sources

    def of(self, rows: slice) -> Self:
        arrays = self.columns, self.values, self.row_mean, self.row_spread
        columns, values, mean, spread = (array[rows] for array in arrays)
        return type(self)(self.signals, columns, values, mean, spread, self.column_mean)

    def signal(self, name: str) -> np.ndarray:
        return self.values[:, :, self.signals.index(name)]


def shortlist(
    signals: Mapping[str, Scores],
    shape: tuple[int, int],
    votes: Mapping[str, float],
    shown: Collection[str] = (),
    size: int = CANDIDATES,
    progress: Progress = SILENT,
) -> Shortlist:
    """Candidates are chosen by the sum of the signals' standard scores, weighted by `votes`.

    The best few of each signal in `shown` are always among them.
    """
    (height, width), depth, size = shape, len(signals), min(size, shape[1])
    found = Shortlist(
        list(signals),
        np.empty((height, size), np.int32),
        np.empty((height, size, depth), np.float32),
        np.empty((height, depth), np.float32),
        np.empty((height, depth), np.float32),
        np.zeros((width, depth), np.float32),
    )
    with progress.task("Scoring pairs of frames", height) as advance:
        for rows in blocks(height, width):
            scored = {name: scores(rows) for name, scores in signals.items()}
            merit = np.zeros((rows.stop - rows.start, width), np.float32)
            for number, (name, block) in enumerate(scored.items()):
                standard, mean, spread = _standardise(block)
                found.row_mean[rows, number], found.row_spread[rows, number] = mean, spread
                found.column_mean[:, number] += standard.sum(axis=0) / height
                if name in votes:
                    merit += votes[name] * np.arcsinh(standard)
            forced = merit.copy()
            for name in shown:
                forced[_best_cells(scored[name], merit)] = np.inf
            columns = best_columns(forced, size)
            order = np.lexsort((columns, -np.take_along_axis(merit, columns, 1)))
            found.columns[rows] = columns = np.take_along_axis(columns, order, 1)
            for number, block in enumerate(scored.values()):
                found.values[rows, :, number] = np.take_along_axis(block, columns, 1)
            advance(len(merit))
    return found


def _standardise(block: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Standard scores by row, with 0 for a missing value, and each row's mean and spread."""
    missing = np.isnan(block)
    count = np.maximum(block.shape[1] - missing.sum(axis=1), 1).astype(np.float32)
    standard = np.where(missing, 0, block)
    mean = standard.sum(axis=1) / count
    standard -= mean[:, None]
    standard[missing] = 0
    spread = np.sqrt(np.einsum("ij,ij->i", standard, standard) / count) + 1e-6
    standard /= spread[:, None]
    return standard, mean, spread


def _best_cells(block: np.ndarray, merit: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's best few cells above 0. Merit decides among equals."""
    columns = best_columns(np.where(block > 0, block, -1) + 1e-7 * merit, BEST_OF_METHOD)
    rows, places = np.nonzero(np.take_along_axis(block, columns, 1) > 0)
    return rows, columns[rows, places]
