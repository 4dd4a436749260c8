"""The candidates that are worth storing."""

from collections.abc import Iterator

import numpy as np

from framebridge.alignment.methods import COMBINED
from framebridge.alignment.ranker.shortlist import BEST_OF_METHOD
from framebridge.alignment.relations import relations
from framebridge.alignment.scoring import Scoring
from framebridge.matches import FrameMatch

_ROLE_RANKS, _ROLE_SCORE = 3, 0.05  # past the first rank, roles are matched within these
_DECIMALS = 6


def frame_matches(scoring: Scoring, top: int) -> Iterator[FrameMatch]:
    """Each frame's `top` candidates, and the best few of each method, the best first."""
    pair, candidates, names = scoring.pair, scoring.ranking.candidates, list(scoring.methods)
    order, columns, scores = scoring.ranking.ordered()
    signals = [candidates.signals.index(name) for name in names]
    values = candidates.values[:, :, signals][np.arange(len(order))[:, None], order]
    best = np.argsort(-values, axis=1, kind="stable")[:, :BEST_OF_METHOD]
    favoured = np.zeros(values.shape, bool)
    np.put_along_axis(favoured, best, np.take_along_axis(values, best, 1) > 0, 1)
    leading = np.arange(columns.shape[1]) < top
    if scoring.ranked_by == COMBINED:
        proposed = relations(pair, columns, scores)
    else:
        proposed, leading = [None] * len(columns), leading & (scores > 0)
    kept = (leading | favoured.any(axis=2)) & ~np.isnan(scores)
    for x, source in enumerate(pair.source.names):
        places = np.flatnonzero(kept[x])
        numbers = np.column_stack([scores[x, places], values[x, places]]).astype(float)
        for place, (score, *row) in zip(
            places.tolist(), numbers.round(_DECIMALS).tolist(), strict=True
        ):
            known = {name: value for name, value in zip(names, row, strict=True) if value == value}
            target = pair.target.names[columns[x, place]]
            yield FrameMatch(
                source, target, score, place + 1, known, None if place else proposed[x]
            )


def frames_for_roles(scoring: Scoring) -> list[tuple[int, int]]:
    """The pairs of frames whose roles are matched."""
    _, columns, scores = scoring.ranking.ordered()
    wanted = scores[:, :_ROLE_RANKS] >= _ROLE_SCORE
    wanted[:, 0] = scores[:, 0] > 0
    return [(int(x), int(columns[x, place])) for x, place in np.argwhere(wanted)]
