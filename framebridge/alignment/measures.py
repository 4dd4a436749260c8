"""How well scores agree with gold."""

from collections.abc import Iterable

import numpy as np

KS = (1, 2, 3, 5, 10, 20, 50)
_Z = 1.96  # for 95% intervals


def gold_ranks(scores: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The rank of each row's best right column. A tie counts at its worst, and NaN never ranks.

    >>> scores = np.array([[0.9, 0.9, 0.1], [np.nan, 0.2, 0.1]])
    >>> gold_ranks(scores, np.array([[True, False, False]] * 2))
    array([ 2., inf])
    """
    best = np.fmax.reduce(scores, axis=1, where=right, initial=-np.inf)
    ahead = ((scores >= best[:, None]) & ~right).sum(axis=1)
    return np.where(best > -np.inf, ahead + 1.0, np.inf)


def accuracy(ranks: np.ndarray) -> dict[str, float | None]:
    """The share of ranks at or above each k."""
    return {str(k): share(ranks <= k) for k in KS}


def share(values: np.ndarray) -> float | None:
    return float(values.mean()) if len(values) else None


def wilson(hits: int, n: int) -> list[float]:
    """The 95% interval of a share, by Wilson's method.

    >>> [round(end, 2) for end in wilson(8, 10)]
    [0.49, 0.94]
    """
    centre = (hits + _Z**2 / 2) / (n + _Z**2)
    half = _Z * (hits * (n - hits) / n + _Z**2 / 4) ** 0.5 / (n + _Z**2)
    return [max(0.0, centre - half), min(1.0, centre + half)]


def by_threshold(
    scores: np.ndarray, right: np.ndarray, linked: int, thresholds: Iterable[float]
) -> list[dict[str, float | None]]:
    """Precision and recall of taking each frame's best candidate where it scores enough.

    Recall is over the `linked` frames that have a match.
    """
    taken = {t: right[scores >= t] for t in thresholds}
    return [
        {"threshold": t, "precision": share(some), "recall": int(some.sum()) / linked}
        for t, some in taken.items()
    ]


def calibration(scores: np.ndarray, right: np.ndarray) -> list[dict[str, float | None]]:
    """For each tenth of probability, the mean score and the share that is right."""
    tenths = np.minimum(np.floor(scores * 10), 9)
    return [
        {"predicted": share(scores[at]), "observed": share(right[at]), "n": int(at.sum())}
        for tenth in range(10)
        if (at := tenths == tenth).any()
    ]
