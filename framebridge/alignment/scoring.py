"""Score a pair of lexicons by some methods, and rank each source frame's candidates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from framebridge.alignment.folds import folds
from framebridge.alignment.gold import Gold
from framebridge.alignment.matrices import Scores, at
from framebridge.alignment.methods import COMBINED, METHODS
from framebridge.alignment.pair import Pair
from framebridge.alignment.ranker.ranking import Contest, Ranking
from framebridge.alignment.ranker.shortlist import BEST_OF_METHOD, CANDIDATES, shortlist
from framebridge.alignment.shipped import networks_for
from framebridge.progress import SILENT, Progress


@dataclass(frozen=True)
class Scoring:
    pair: Pair
    methods: dict[str, Scores]  # all but `combined`
    ranked_by: str
    ranking: Ranking
    shipped: Ranking | None  # `combined` before it learned from this pair's gold, if it did
    folds: np.ndarray


def score(
    pair: Pair, names: Sequence[str], gold: Gold, top: int = 0, progress: Progress = SILENT
) -> Scoring:
    """The first method ranks, and has at least `top` candidates for each frame."""
    methods = {name: METHODS[name].on(pair) for name in names if name != COMBINED}
    size = max(CANDIDATES, top + BEST_OF_METHOD * len(methods))
    split, ranked_by = folds(pair.source.frames), names[0]
    if ranked_by != COMBINED:
        found = shortlist(methods, pair.shape, {ranked_by: 1}, methods, size, progress)
        ranking = Ranking(found, found.signal(ranked_by))
        return Scoring(pair, methods, ranked_by, ranking, None, split)

    contest = Contest(pair, methods, methods, size, progress)
    networks = networks_for(pair.source.lexicon.resource, pair.target.lexicon.resource)
    with progress.task("Ranking"):
        final = contest.final(networks.first).refined(networks.second)
        uses = at(pair.parallel, contest.candidates.columns)
        shipped = final.ranking().weighted(1 + uses)
        if not gold.teaches:
            return Scoring(pair, methods, COMBINED, shipped, None, split)
        taught = final.taught(gold, split).ranking().weighted(1 + uses)
    return Scoring(pair, methods, COMBINED, taught, shipped, split)
