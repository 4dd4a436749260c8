"""The few matrix shapes that all scores are made of."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

import numpy as np
from scipy import sparse

from framebridge.alignment.cores import on_all_cores

Sparse: TypeAlias = sparse.csr_array
Matrix: TypeAlias = np.ndarray | Sparse
Rows = slice | np.ndarray
Scores = Callable[[Rows], np.ndarray]
"""A score matrix, given a block of source frames at a time. NaN is a missing score."""

_BLOCK_CELLS = 1 << 20
_FEW_COLUMNS = 64  # With so few, most rows share one, and a sparse result would be full.


class Index(dict[Hashable, int]):
    """Numbers things in the order in which they are first seen.

    >>> index = Index()
    >>> index["b"], index["a"], index["b"]
    (0, 1, 0)
    """

    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


def runs(
    sizes: Iterable[int], columns: Iterable[int], width: int, values: Iterable[float] | None = None
) -> Sparse:
    """A matrix whose rows take the next so many columns each. Values in one cell add up.

    >>> runs([2, 0, 1], [1, 1, 0], width=2).toarray().tolist()
    [[0.0, 2.0], [0.0, 0.0], [1.0, 0.0]]
    """
    ends = np.fromiter(chain([0], sizes), np.int32).cumsum(dtype=np.int32)
    cells = np.ones(ends[-1], np.float32) if values is None else np.fromiter(values, np.float32)
    matrix = Sparse((cells, np.fromiter(columns, np.int32), ends), (len(ends) - 1, width))
    matrix.sum_duplicates()
    return matrix


def weights(rows: Sequence[Collection[tuple[int, float]]], width: int) -> Sparse:
    """A matrix from each row's (column, weight) pairs."""
    cells = list(chain.from_iterable(rows))
    return runs(map(len, rows), (c for c, _ in cells), width, (weight for _, weight in cells))


def counts(rows: Iterable[Collection[int]], width: int) -> Sparse:
    """A matrix of how often each row names each column."""
    rows = list(rows)
    return runs(map(len, rows), chain.from_iterable(rows), width)


def present(matrix: Sparse) -> Sparse:
    """1 wherever the matrix is above 0."""
    return Sparse(matrix > 0).astype(np.float32)


def shares(matrix: Sparse) -> Sparse:
    """Rows scaled to sum to 1."""
    return scale_rows(matrix, 1 / np.maximum(matrix.sum(axis=1), 1e-9))


def unit_rows(matrix: Sparse) -> Sparse:
    """Rows scaled to length 1."""
    return scale_rows(matrix, 1 / np.maximum(np.sqrt(matrix.power(2).sum(axis=1)), 1e-9))


def scale_rows(matrix: Sparse, factors: np.ndarray) -> Sparse:
    return Sparse(sparse.diags_array(factors.astype(np.float32)) @ matrix)


def unit_length(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1. A row of zeros stays one."""
    return vectors / _lengths(vectors)[..., None]


def centre(vectors: np.ndarray, mean: np.ndarray) -> np.ndarray:
    """Subtract a mean and scale to length 1, in place. A row of zeros stays one."""
    known = vectors.any(axis=1)
    vectors -= mean
    vectors *= (known / _lengths(vectors))[:, None]
    return vectors


def _lengths(vectors: np.ndarray) -> np.ndarray:
    """Never less than 1e-4: so short a vector is a rounding error, and has no direction."""
    return np.maximum(np.sqrt(np.einsum("...i,...i->...", vectors, vectors)), 1e-4)


def filled(matrix: Matrix) -> np.ndarray:
    """Which rows hold anything."""
    return np.asarray(abs(matrix).sum(axis=1) > 0)


def product(
    left: Matrix, right: Matrix, has: tuple[np.ndarray, np.ndarray] | None = None
) -> Scores:
    """The dot product of each source frame's row with each target frame's.

    It is missing where either row is empty or, if `has` is given, where that says so.
    """
    sources, targets = has or (filled(left), filled(right))
    if not (sources.any() and targets.any()):
        return lambda rows: np.full((len(sources[rows]), len(targets)), np.nan, np.float32)
    if not isinstance(right, np.ndarray) and right.shape[1] <= _FEW_COLUMNS:
        right = right.toarray()
    transposed = Sparse(right.T) if sparse.issparse(right) else right.T

    def scores(rows: Rows) -> np.ndarray:
        block = left[rows] @ transposed
        block = np.asarray(block if isinstance(block, np.ndarray) else block.toarray(), np.float32)
        block[~sources[rows]] = np.nan
        block[:, ~targets] = np.nan
        return block

    return scores


def rooted(scores: Scores) -> Scores:
    """Square roots, which spread out shares that are mostly near 0."""
    return lambda rows: np.sqrt(scores(rows))


def blocks(height: int, width: int, cells: int = _BLOCK_CELLS, fewest: int = 1) -> Iterator[slice]:
    """Runs of rows small enough that memory does not grow with the number of pairs."""
    step = max(fewest, cells // max(1, width))
    return (slice(start, min(start + step, height)) for start in range(0, height, step))


def by_blocks(compute: Callable[[slice], np.ndarray], height: int, width: int) -> np.ndarray:
    """A matrix from its blocks of rows, so that the steps to it are never whole in memory."""
    whole = np.empty((height, width), np.float32)
    parts = blocks(height, max(width, 512))  # The steps to a narrow matrix may be wide.
    on_all_cores(lambda rows: np.copyto(whole[rows], compute(rows)), parts)
    return whole


def scattered(columns: np.ndarray, values: np.ndarray, width: int) -> Sparse:
    """A matrix with the same number of cells in each row."""
    ends = np.arange(len(columns) + 1, dtype=np.int32) * columns.shape[1]
    return Sparse(
        (values.astype(np.float32).ravel(), columns.astype(np.int32).ravel(), ends),
        (len(columns), width),
    )


def at(matrix: Sparse, columns: np.ndarray) -> np.ndarray:
    """The cells of a matrix in each row's own columns."""
    if not columns.size:
        return np.zeros(columns.shape, np.float32)
    rows = np.repeat(np.arange(len(columns)), columns.shape[1])
    return np.asarray(Sparse(matrix)[rows, columns.ravel()]).reshape(columns.shape)


def text_vectors(encode: Callable[[Sequence[str]], np.ndarray], texts: Sequence[str]) -> np.ndarray:
    """A vector for each text, and zeros for an empty one."""
    given = [index for index, text in enumerate(texts) if text]
    found = encode([texts[index] for index in given])
    if len(given) == len(texts):
        return found
    vectors = np.zeros((len(texts), found.shape[1]), np.float32)
    vectors[given] = found
    return vectors


def pairwise(left: np.ndarray, i: np.ndarray, right: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The dot products of rows left[i] and right[j], in pieces that keep memory small."""
    pieces = (slice(start, start + 2048) for start in range(0, len(i) + 1, 2048))
    return np.concatenate([np.einsum("ij,ij->i", left[i[p]], right[j[p]]) for p in pieces])
