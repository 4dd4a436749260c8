"""The highest cells of rows, and the nearest vectors."""

import numpy as np

from framebridge.alignment.cores import on_all_cores
from framebridge.alignment.matrices import blocks

_GROUP = 16
_CELLS = 1 << 23
_MOST_ROWS = 1024  # so that a small search is shared among the cores too


def best_columns(block: np.ndarray, k: int) -> np.ndarray:
    """The columns of each row's k highest values, in no order."""
    height, width = block.shape
    if k >= width:
        return np.tile(np.arange(width), (height, 1))
    if width < 4 * _GROUP * k:
        return np.argpartition(block, -k, axis=1)[:, -k:]
    # The k highest lie in the k groups of highest maximum, and a maximum is far cheaper.
    groups = width // _GROUP
    maxima = block[:, : groups * _GROUP].reshape(height, _GROUP, groups).max(axis=1)
    members = best_columns(maxima, k)[:, :, None] + groups * np.arange(_GROUP)
    rest = np.tile(np.arange(groups * _GROUP, width), (height, 1))
    columns = np.hstack([members.reshape(height, -1), rest])
    return np.take_along_axis(columns, best_columns(np.take_along_axis(block, columns, 1), k), 1)


def nearest(queries: np.ndarray, points: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """For each query, its k points of highest dot product and those products, in order."""
    k = min(k, len(points))
    found = np.empty((len(queries), k), np.int32)
    products = np.empty((len(queries), k), np.float32)

    def search(rows: slice) -> None:
        block = queries[rows] @ points.T
        found[rows] = best_columns(block, k)
        products[rows] = np.take_along_axis(block, found[rows], axis=1)

    on_all_cores(search, blocks(len(queries), max(len(points), _CELLS // _MOST_ROWS), _CELLS))
    order = np.argsort(-products, axis=1, kind="stable")
    return np.take_along_axis(found, order, 1), np.take_along_axis(products, order, 1)
