"""One pass over all pairs of frames, which keeps each source frame's likeliest targets."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from framebridge.alignment.cores import on_all_cores
from framebridge.alignment.matrices import Scores, blocks
from framebridge.alignment.neighbours import best_columns
from framebridge.progress import SILENT, Progress

CANDIDATES = 64
BEST_OF_METHOD = 3
_CELLS = 1 << 19  # of the block that each signal is held in
_FEWEST_ROWS = 64  # A product of fewer spends its time reading the other matrix.
_CACHED_CELLS = 1 << 16  # fit in a core's cache
_LEAST_SPREAD = 1e-6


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
        np.full((height, size, depth), np.nan, np.float32),
        np.zeros((height, depth), np.float32),
        np.full((height, depth), _LEAST_SPREAD, np.float32),
        np.zeros((width, depth), np.float32),
    )
    with progress.task("Scoring pairs of frames", height) as advance:
        for rows in blocks(height, width, _CELLS, _FEWEST_ROWS):
            _choose(found, rows, signals, votes, shown)
            advance(rows.stop - rows.start)
    return found


def _choose(
    found: Shortlist,
    rows: slice,
    signals: Mapping[str, Scores],
    votes: Mapping[str, float],
    shown: Collection[str],
) -> None:
    """Fill in some rows of a shortlist."""
    names, (height, size, _), width = found.signals, found.values.shape, len(found.column_mean)
    scored = on_all_cores(lambda name: signals[name](rows), names)
    computed = [n for n, block in enumerate(scored) if not np.isnan(np.fmax.reduce(block, None))]

    def choose(part: slice) -> np.ndarray:
        """Returns these rows' part of the columns' sums."""
        here = slice(rows.start + part.start, rows.start + part.stop)
        merit = np.zeros((part.stop - part.start, width), np.float32)
        sums = np.zeros((len(names), width), np.float32)
        for n in computed:
            standard, mean, spread = _standard(scored[n][part])
            found.row_mean[here, n], found.row_spread[here, n] = mean, spread
            sums[n] = standard.sum(axis=0)
            if vote := votes.get(names[n]):
                merit += vote * np.arcsinh(standard)
        forced = merit.copy()
        for n in (n for n in computed if names[n] in shown):
            forced[_best_cells(scored[n][part], merit)] = np.inf
        columns = best_columns(forced, size)
        order = np.lexsort((columns, -np.take_along_axis(merit, columns, 1)))
        found.columns[here] = columns = np.take_along_axis(columns, order, 1)
        for n in computed:
            found.values[here, :, n] = np.take_along_axis(scored[n][part], columns, 1)
        return sums

    parts = blocks(rows.stop - rows.start, width, _CACHED_CELLS, _FEWEST_ROWS // 8)
    found.column_mean += sum(on_all_cores(choose, parts), np.float32(0)).T / height


def _standard(block: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Standard scores by row, with 0 for a missing value, and each row's mean and spread."""
    known = (block == block).astype(np.float32)
    count = np.maximum(np.einsum("ij->i", known), 1)
    standard = np.fmax(block, np.float32(-1e9)) * known  # several times as fast as np.where
    mean = np.einsum("ij->i", standard) / count
    standard -= mean[:, None]
    standard *= known
    spread = np.sqrt(np.einsum("ij,ij->i", standard, standard) / count) + _LEAST_SPREAD
    standard /= spread[:, None]
    return standard, mean, spread


def _best_cells(block: np.ndarray, merit: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's best few cells above 0. Merit decides among equals."""
    columns = best_columns(np.where(block > 0, block, -1) + 1e-7 * merit, BEST_OF_METHOD)
    rows, places = np.nonzero(np.take_along_axis(block, columns, 1) > 0)
    return rows, columns[rows, places]
