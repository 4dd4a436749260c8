"""Propose how each source frame's best candidate relates to it."""

import numpy as np

from framebridge.alignment.families import related
from framebridge.alignment.matrices import at, scattered
from framebridge.alignment.methods.labels import names
from framebridge.alignment.pair import Pair
from framebridge.matches import NO_MATCH
from framebridge.model import Match

_SURE = 0.5  # the probability from which a source frame claims its target
_CONTENDER = 0.2


def relations(pair: Pair, columns: np.ndarray, scores: np.ndarray) -> list[Match | None]:
    """`columns` and `scores` hold each source frame's candidates, the best first.

    The target is broader if another source frame claims it too. It is narrower if the runner-up
    is a close contender, a relative or sister of it, and not claimed either. An equal name is
    always exact, and a frame without a good match has no relation.
    """
    scores = np.nan_to_num(scores)
    best, width = columns[:, 0], pair.shape[1]
    claims = scores[:, 0] >= _SURE
    claimed = np.bincount(best[claims], minlength=width)
    shared = claimed[best] - claims > 0
    near = related(pair.target.lexicon)
    kin = scattered(best[:, None], np.ones(len(best)), width) @ (near + near @ near)
    second = columns[:, 1:2]
    split = (scores[:, 1:2] >= _CONTENDER) & (at(kin, second) > 0) & (claimed[second] == 0)

    def relation(x: int) -> Match | None:
        if scores[x, 0] < NO_MATCH:
            return None
        if names(pair.source.frames[x]) & names(pair.target.frames[best[x]]):
            return "exact"
        return "broader" if shared[x] else "narrower" if split[x].any() else "exact"

    return list(map(relation, range(len(best))))
