"""Learn from a pair's own links and verdicts, always out of fold."""

from collections.abc import Callable

import numpy as np

from framebridge.alignment.folds import FOLDS
from framebridge.alignment.network import Choices, Schedule, probabilities, side_by_side, train

_SCHEDULE = Schedule(epochs=8, hidden=(32,), rate=5e-3, batch=128)

Precedent = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""More features for the options of some items, from the gold of some other items."""


def learn(choices: Choices, precedents: Precedent, folds: np.ndarray) -> np.ndarray:
    """New log odds for every item, from a network that saw no gold of that item's fold."""
    judged: np.ndarray = np.logical_not(choices.allowed.all(axis=1))
    improved = choices.odds.copy()
    # Linked items all have a match. Some of the others keep the odds of having one that they
    # came with, or the network would learn that every item has.
    chance = np.random.default_rng(0)
    lone = chance.random(len(folds)) > probabilities(choices.odds).sum(axis=1)
    guessed = np.column_stack([*[~lone] * choices.odds.shape[1], lone])
    choices = choices._replace(allowed=np.where(judged[:, None], choices.allowed, guessed))
    draw = chance.random(len(folds)) * (~judged).sum()
    for fold in range(FOLDS):
        taught = judged & (folds != fold)
        if not taught.any():
            continue
        studied = (folds != fold) & (judged | (draw < taught.sum() / 4))
        parts = []
        for part in range(FOLDS):
            rows = np.flatnonzero((folds == part) & (studied | (part == fold)))
            known = precedents(rows, np.flatnonzero(taught & (folds != part)))
            some = choices.of(rows)
            parts.append(some._replace(features=side_by_side(some.features, known)))
        held = parts.pop(fold)
        improved[folds == fold] += train(Choices.joined(parts), _SCHEDULE)(held.features)
    return improved
