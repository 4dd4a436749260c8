"""Train a network by AdamW.

It is done in numpy because importing torch takes about as long as this training, and 650 MB.
The tests hold the gradients to torch's.
"""

from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from scipy.special import softmax

from framebridge.alignment.network import Network

_WARM_UP = 30  # steps
_MEMORY, _SQUARE_MEMORY = 0.9, 0.999  # Adam's two betas


class Choices(NamedTuple):
    """Arrays have the axes item, option and feature, as far as they apply."""

    features: np.ndarray
    odds: np.ndarray  # log odds against "none", which a network adds to
    allowed: np.ndarray  # what agrees with the gold; the last column is "none"

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class Schedule(NamedTuple):
    epochs: int
    hidden: tuple[int, ...] = (64, 32)
    rate: float = 3e-3
    decay: float = 0.3
    dropout: float = 0.1
    batch: int = 128


def train(choices: Choices, schedule: Schedule, seed: int = 0) -> Network:
    """Raise the probability of what is allowed. With few items the result stays near zero."""
    chance = np.random.default_rng(seed)
    sample = choices.features[:: 1 + len(choices.odds) // 4000]
    mean = sample.mean(axis=(0, 1), dtype=np.float32)
    scale = sample.std(axis=(0, 1), dtype=np.float32) + 0.05
    network = _untrained((len(mean), *schedule.hidden), chance)
    moments = [np.zeros((2, *layer.shape), np.float32) for layer in network.layers]
    starts = range(0, len(choices.odds), schedule.batch)
    batches = [
        order[start : start + schedule.batch]
        for order in map(chance.permutation, [len(choices.odds)] * schedule.epochs)
        for start in starts
    ]
    for step, batch in enumerate(batches, 1):
        kept = chance.random((len(batch), 1, len(mean)), np.float32) >= schedule.dropout
        features = choices.features[batch].astype(np.float32)
        features -= mean
        features *= kept / (scale * (1 - schedule.dropout))
        slopes = gradients(network, Choices(features, choices.odds[batch], choices.allowed[batch]))
        rate = schedule.rate * min(step / _WARM_UP, 1 - (step - 1) / len(batches))
        for layer, slope, (average, square) in zip(network.layers, slopes, moments, strict=True):
            average += (1 - _MEMORY) * (slope - average)
            square += (1 - _SQUARE_MEMORY) * (slope**2 - square)
            size = np.sqrt(square / (1 - _SQUARE_MEMORY**step)) + 1e-8
            layer -= rate * (schedule.decay * layer + average / (1 - _MEMORY**step) / size)
    first, *rest = network.layers
    unscaled = first[:-1] / scale[:, None]  # so that the network takes features as they come
    return Network([np.vstack([unscaled, first[-1] - mean @ unscaled]), *rest])


def gradients(network: Network, choices: Choices) -> list[np.ndarray]:
    """For each layer, of the mean negative log probability of choosing something allowed."""
    *inputs, gains = network.values(choices.features.reshape(choices.odds.size, -1))
    odds = np.pad(choices.odds + gains.reshape(choices.odds.shape), ((0, 0), (0, 1)))
    excess = softmax(odds, axis=1) - softmax(np.where(choices.allowed, odds, -np.inf), axis=1)
    blame, found = excess[:, :-1].reshape(-1, 1) / len(odds), []
    for layer, given in zip(network.layers[::-1], inputs[::-1], strict=True):
        found.append(np.vstack([given.T @ blame, blame.sum(axis=0)]))
        if given is not inputs[0]:
            blame = blame @ layer[:-1].T * (given > 0)
    return found[::-1]


def _untrained(sizes: tuple[int, ...], chance: np.random.Generator) -> Network:
    """Its last layer is zero, so it starts by changing no odds."""
    hidden = [
        chance.standard_normal((inputs + 1, outputs), np.float32) * 0.5 / inputs**0.5
        for inputs, outputs in pairwise(sizes)
    ]
    return Network([*hidden, np.zeros((sizes[-1] + 1, 1), np.float32)])
