"""What the ranker's second network adds: how a choice fits with all the other frames' choices."""

import numpy as np

from framebridge.alignment.matrices import Sparse, at, by_blocks, scattered, shares
from framebridge.alignment.neighbours import nearest
from framebridge.alignment.network import probabilities, side_by_side
from framebridge.alignment.ranker.signals import Facts

_NEIGHBOURS = 8


class Context:
    """Which frames of one lexicon are alike."""

    FEATURES = 22

    def __init__(self, facts: Facts, related: Sparse) -> None:
        self._related = related
        self._sources = [_alike(vectors) for vectors in facts.likeness[:2]]
        self._targets = _alike(facts.target_likeness)

    def features(self, columns: np.ndarray, odds: np.ndarray) -> np.ndarray:
        width = self._related.shape[0]
        own = probabilities(odds)
        chosen = scattered(columns, own, width)
        load = chosen.sum(axis=0)
        leader = chosen.max(axis=0).toarray()[columns]
        room = max(1.0, len(columns) / width)
        balanced = _balanced(columns, odds, width, room)
        nearby = chosen @ self._targets.T
        around = [at(chosen @ self._related, columns), at(nearby, columns)]
        around += [_pooled(alike, m, columns) for m in (chosen, nearby) for alike in self._sources]
        shared = np.stack([own, balanced, *around], axis=-1)
        # How sure and how exclusive the choices are in all, which tells what kind of pair it is.
        crowding = (own * (load[columns] - own)).sum() / (own.sum() + 10) / room
        overall = [own.max(axis=1).sum() / (len(own) + 10), np.log1p(crowding)]
        single = [
            np.tanh(odds / 8),
            np.log1p((load[columns] - own).clip(0) / room),
            leader - own,
            own.sum(axis=1, keepdims=True),
            *overall,
        ]
        singles = np.stack(np.broadcast_arrays(*single), axis=-1)
        return side_by_side(shared, np.log(shared + 1e-3) / 4, singles)


def _pooled(alike: Sparse, choices: Sparse, columns: np.ndarray) -> np.ndarray:
    """How much each frame's neighbours chose its candidates."""
    return by_blocks(lambda rows: at(alike[rows] @ choices, columns[rows]), *columns.shape)


def _balanced(columns: np.ndarray, odds: np.ndarray, width: int, room: float) -> np.ndarray:
    """The probabilities if no target could be chosen more than `room` times (Sinkhorn)."""
    price = np.zeros(width)
    for _ in range(30):
        paid = probabilities(odds - price[columns])
        load = np.bincount(columns.ravel(), paid.ravel(), width)
        price = np.maximum(price + np.log(load / room + 1e-9), 0)
    return paid


def _alike(vectors: np.ndarray) -> Sparse:
    """Each frame's nearest others, with weights that sum to 1."""
    frames, cosines = nearest(vectors, vectors, _NEIGHBOURS + 1)
    others = frames != np.arange(len(frames))[:, None]
    return shares(scattered(frames, cosines.clip(0) ** 4 * others, len(frames)))
