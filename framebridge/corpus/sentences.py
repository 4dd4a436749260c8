"""Sentence alignment: the best path through two texts, by the cosines of sentence vectors."""

from collections.abc import Sequence

import numpy as np

from framebridge.alignment.encoder import TextVectors
from framebridge.alignment.matrices import unit_length
from framebridge.corpus.text import Passage

Bead = tuple[range, range]

_SHAPES = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1)]
_UNRELATED = 0.3  # the cosine below which two passages are better left unpaired
_MERGE_COST = 0.02
_BAND = 500  # how many sentences the path may stray from the diagonal, beyond the texts' difference
_PART = 50  # words; the encoder reads no more than the start of a longer text


def vectors(passages: Sequence[Passage], encoder: TextVectors) -> np.ndarray:
    """A vector for each sentence, from all its parts. A longer sentence has a longer vector."""
    owners, texts = [], []
    for owner, passage in enumerate(passages):
        for start in range(0, len(passage.words), _PART):
            part = passage.words[start : start + _PART]
            owners.append(owner)
            texts.append(passage.text[part[0].span.start : part[-1].span.end])
    parts = encoder.encode(texts) * np.sqrt([len(text) for text in texts])[:, None]
    sums = np.zeros((len(passages), parts.shape[1]), np.float32)
    np.add.at(sums, owners, parts)
    return sums


def align(source: np.ndarray, target: np.ndarray) -> list[Bead]:
    """Groups of sentences that translate each other, in order. One side of a group may be empty.

    A group's vector is the sum of its sentences', so a longer vector has more say in it.

    >>> a, b, c = np.eye(3)
    >>> [(list(s), list(t)) for s, t in align(np.array([a, b, c]), np.array([a + b]))]
    [([0, 1], [0]), ([2], [])]
    """
    rows, columns = len(source), len(target)
    sources, targets = _groups(source), _groups(target)
    band = _BAND + abs(rows - columns)
    totals = [np.zeros(columns + 1)]  # of the last three rows
    moves = []
    for row in range(1, rows + 1):
        centre = row * columns // rows
        low, high = max(0, centre - band), min(columns, centre + band) + 1
        options = np.full((len(_SHAPES) + 1, high - low), -np.inf)
        options[-1] = totals[-1][low:high]
        for option, (down, across) in zip(options, _SHAPES, strict=False):
            first = max(low, across)
            if down <= row and first < high:
                starts = slice(first - across, high - across)
                gain = targets[across][starts] @ sources[down][row - down] - _UNRELATED
                option[first - low :] = totals[-down][starts] + gain
                option -= _MERGE_COST * (down + across - 2)
        best, total = options.max(axis=0), np.full(columns + 1, -np.inf)
        total[low:high] = best
        np.maximum.accumulate(total, out=total)
        chosen = np.where(total[low:high] > best, -1, options.argmax(axis=0))
        moves.append((low, chosen.astype(np.int8)))
        totals = [*totals[-2:], total]
    return _path(moves, rows, columns)


def _path(moves: list[tuple[int, np.ndarray]], row: int, column: int) -> list[Bead]:
    steps = [*_SHAPES, (1, 0), (0, 1)]
    beads = []
    while row or column:
        move = -1
        if row:
            low, chosen = moves[row - 1]
            move = chosen[column - low] if column - low < len(chosen) else -1
        down, across = steps[move]
        beads.append((range(row - down, row), range(column - across, column)))
        row, column = row - down, column - across
    return beads[::-1]


def _groups(vectors: np.ndarray) -> dict[int, np.ndarray]:
    """Unit vectors of every run of one, two and three sentences, by where the run starts."""
    two = vectors[:-1] + vectors[1:]
    return {1: unit_length(vectors), 2: unit_length(two), 3: unit_length(two[:-1] + vectors[2:])}
