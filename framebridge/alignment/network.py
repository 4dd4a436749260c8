"""A small neural network that chooses among each item's options, or none of them."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from scipy.special import softmax

from framebridge.alignment.matrices import blocks

ABSENT = -1e4  # the log odds of an option that is not there
FEATURE = np.float16  # Features are most of an alignment's memory, and need few digits.


class Choices(NamedTuple):
    """Arrays have the axes item, option and feature, as far as they apply."""

    features: np.ndarray
    odds: np.ndarray  # log odds against "none", which a network adds to
    allowed: np.ndarray  # what agrees with the gold; the last column is "none"

    def of(self, items: np.ndarray) -> Self:
        return type(self)(*(array[items] for array in self))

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


@dataclass(frozen=True)
class Network:
    """Applying one needs only numpy."""

    layers: list[np.ndarray]  # each one's last row is its bias

    def __call__(self, features: np.ndarray) -> np.ndarray:
        """What each option gains in log odds."""
        options, (*hidden, last) = features.reshape(-1, features.shape[-1]), self.layers
        gains = np.empty((len(options), 1), np.float32)
        for rows in blocks(*options.shape):
            values = options[rows].astype(np.float32, copy=False)
            for layer in hidden:
                values = np.maximum(values @ layer[:-1] + layer[-1], 0)
            gains[rows] = values @ last[:-1] + last[-1]
        return gains.reshape(features.shape[:-1])


def side_by_side(*features: np.ndarray) -> np.ndarray:
    """More features of the same items and options."""
    return np.concatenate(features, axis=-1, dtype=FEATURE)


def probabilities(odds: np.ndarray) -> np.ndarray:
    """Each option's probability. What a row lacks to 1 is the probability of "none".

    >>> probabilities(np.array([[0.0, 0.0, 0.0]]))
    array([[0.25, 0.25, 0.25]])
    """
    return softmax(np.pad(odds, ((0, 0), (0, 1))), axis=1)[:, :-1]


def train(choices: Choices, schedule: Schedule, seed: int = 0) -> Network:
    """Raise the probability of what is allowed. With few items the result stays near zero."""
    import torch

    chance = torch.Generator().manual_seed(seed)
    sample = choices.features[:: 1 + len(choices.odds) // 4000]
    mean = sample.mean(axis=(0, 1), dtype=np.float32)
    scale = sample.std(axis=(0, 1), dtype=np.float32) + 0.05
    features, odds, allowed = map(torch.from_numpy, choices)
    sizes = (len(mean), *schedule.hidden)
    layers = [
        torch.randn(inputs + 1, outputs, generator=chance) * 0.5 / inputs**0.5
        for inputs, outputs in pairwise(sizes)
    ] + [torch.zeros(sizes[-1] + 1, 1)]
    optimiser = torch.optim.AdamW(
        [layer.requires_grad_() for layer in layers], weight_decay=schedule.decay
    )
    batches = [
        batch
        for _ in range(schedule.epochs)
        for batch in torch.randperm(len(odds), generator=chance).split(schedule.batch)
    ]
    for step, batch in enumerate(batches):
        warmth = min((step + 1) / 30, 1 - step / len(batches))
        optimiser.param_groups[0]["lr"] = schedule.rate * warmth
        kept = torch.rand(len(batch), 1, len(mean), generator=chance) >= schedule.dropout
        values = features[batch].float().sub_(torch.from_numpy(mean))
        values *= kept / torch.from_numpy(scale * (1 - schedule.dropout))
        for layer in layers[:-1]:
            values = torch.relu(values @ layer[:-1] + layer[-1])
        gain = (values @ layers[-1][:-1] + layers[-1][-1]).squeeze(-1)
        logits = torch.nn.functional.pad(odds[batch] + gain, (0, 1))
        agreeing = logits.masked_fill(~allowed[batch], ABSENT).logsumexp(dim=1)
        optimiser.zero_grad()
        (logits.logsumexp(dim=1) - agreeing).mean().backward()
        optimiser.step()
    first, *rest = (layer.detach().numpy() for layer in layers)
    slopes = first[:-1] / scale[:, None]
    return Network([np.vstack([slopes, first[-1] - mean @ slopes]), *rest])
