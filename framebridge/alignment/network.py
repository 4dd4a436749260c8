"""A small neural network that chooses among each item's options, or none of them."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from framebridge.alignment.matrices import blocks

ABSENT = -1e4  # the log odds of an option that is not there
FEATURE = np.float16  # Features are most of an alignment's memory, and need few digits.


@dataclass(frozen=True)
class Network:
    layers: list[np.ndarray]  # each one's last row is its bias

    def __call__(self, features: np.ndarray) -> np.ndarray:
        """What each option gains in log odds."""
        options = features.reshape(-1, features.shape[-1])
        gains = np.empty((len(options), 1), np.float32)
        for rows in blocks(*options.shape):
            gains[rows] = self.values(options[rows].astype(np.float32, copy=False))[-1]
        return gains.reshape(features.shape[:-1])

    def values(self, options: np.ndarray) -> list[np.ndarray]:
        """What goes into each layer, and last what comes out. Hidden layers cut off at 0."""
        found = [options]
        for layer in self.layers:
            sums = found[-1] @ layer[:-1] + layer[-1]
            found.append(sums if layer is self.layers[-1] else np.maximum(sums, 0))
        return found


def side_by_side(*features: np.ndarray) -> np.ndarray:
    """More features of the same items and options."""
    return np.concatenate(features, axis=-1, dtype=FEATURE)


def probabilities(odds: np.ndarray) -> np.ndarray:
    """Each option's probability. What a row lacks to 1 is the probability of "none".

    >>> probabilities(np.array([[0.0, 0.0, 0.0]]))
    array([[0.25, 0.25, 0.25]])
    """
    return softmax(np.pad(odds, ((0, 0), (0, 1))), axis=1)[:, :-1]
