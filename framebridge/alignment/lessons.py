"""Learn from a pair's own links and verdicts, always out of fold."""

from collections.abc import Callable

import numpy as np

from framebridge.alignment.cores import on_all_cores
from framebridge.alignment.folds import FOLDS
from framebridge.alignment.network import probabilities
from framebridge.alignment.training import Choices, Schedule, train

_SCHEDULE = Schedule(epochs=8, hidden=(32,), rate=5e-3, batch=128)

Describe = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""The features of some items' options, which may draw on the gold of some other items."""


def learn(
    describe: Describe, odds: np.ndarray, allowed: np.ndarray, folds: np.ndarray
) -> np.ndarray:
    """New log odds for every item, from a network that saw no gold of that item's fold."""
    judged: np.ndarray = np.logical_not(allowed.all(axis=1))
    improved = odds.copy()
    # Linked items all have a match. Some of the others keep the odds of having one that they
    # came with, or the network would learn that every item has.
    chance = np.random.default_rng(0)
    lone = chance.random(len(folds)) > probabilities(odds).sum(axis=1)
    guessed = np.column_stack([*[~lone] * odds.shape[1], lone])
    allowed = np.where(judged[:, None], allowed, guessed)
    draw = chance.random(len(folds)) * (~judged).sum()

    def improve(fold: int) -> None:
        taught = judged & (folds != fold)
        if not taught.any():
            return
        studied = (folds != fold) & (judged | (draw < taught.sum() / 4))
        parts = []
        for part in range(FOLDS):
            rows = np.flatnonzero((folds == part) & (studied | (part == fold)))
            features = describe(rows, np.flatnonzero(taught & (folds != part)))
            parts.append(Choices(features, odds[rows], allowed[rows]))
        held = parts.pop(fold)
        improved[folds == fold] += train(Choices.joined(parts), _SCHEDULE)(held.features)

    on_all_cores(improve, range(FOLDS))
    return improved
