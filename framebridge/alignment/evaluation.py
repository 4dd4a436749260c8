"""Measure a scoring against gold. docs/evaluation.md has the protocol and the result's keys."""

from typing import Any

import numpy as np

from framebridge.alignment import measures
from framebridge.alignment.baseline import TUTORIAL, baseline
from framebridge.alignment.families import families
from framebridge.alignment.gold import Gold
from framebridge.alignment.matrices import Scores, Sparse, blocks, counts
from framebridge.alignment.measures import accuracy, gold_ranks, share
from framebridge.alignment.methods import COMBINED
from framebridge.alignment.scoring import Scoring

Result = dict[str, Any]

MAX_ERRORS = 1000
_EDGES = np.linspace(0, 1, 21)


def evaluate(scoring: Scoring, gold: Gold) -> Result:
    """Every source frame with gold counts, against every target frame."""
    targets, pair = gold.targets(), scoring.pair
    judged = np.array(list(targets))
    right = counts(targets.values(), pair.shape[1])
    family = right @ families(pair.target.lexicon)
    named_alike = np.isin(judged, list(gold.named_alike))
    tallies = {
        name: _Tally(scores, judged, right, family)
        for name, scores in _contenders(scoring, gold).items()
    }
    listed = [np.isin(targets[x], scoring.ranking.candidates.columns[x]).any() for x in judged]
    return {
        "n": len(judged),
        "ranked_by": scoring.ranked_by,
        "methods": {name: tally.summary(named_alike) for name, tally in tallies.items()},
        "candidate_recall": share(np.array(listed)),
        "correlation": _correlation(scoring, judged),
        **_first_choices(scoring, gold, tallies[scoring.ranked_by].ranks),
    }


def _contenders(scoring: Scoring, gold: Gold) -> dict[str, Scores]:
    found = {}
    if scoring.ranked_by == COMBINED:
        found[COMBINED] = scoring.ranking.matrix()
    if scoring.shipped:
        found["shipped"] = scoring.shipped.matrix()
    if scoring.methods.keys() & TUTORIAL:
        width = scoring.pair.shape[1]
        found["baseline"] = baseline(scoring.methods, gold.targets(), scoring.folds, width)
    return found | scoring.methods


class _Tally:
    """One method's ranks and scores. `right` and `family` have a row for each judged frame."""

    def __init__(self, scores: Scores, judged: np.ndarray, right: Sparse, family: Sparse) -> None:
        self.ranks, self.family_ranks = np.empty((2, len(judged)))
        self.gold, self.all = np.zeros((2, len(_EDGES) - 1), int)
        for rows in blocks(*right.shape):
            block, is_right = scores(judged[rows]), right[rows].toarray() > 0
            self.ranks[rows] = gold_ranks(block, is_right)
            self.family_ranks[rows] = gold_ranks(block, family[rows].toarray() > 0)
            self.gold += _histogram(block[is_right])
            self.all += _histogram(block)

    def summary(self, named_alike: np.ndarray) -> Result:
        ranks, n = self.ranks, len(self.ranks)
        return {
            "accuracy": accuracy(ranks),
            "interval": {str(k): measures.wilson(int((ranks <= k).sum()), n) for k in measures.KS},
            "mrr": share(1 / ranks),
            "family_accuracy": accuracy(self.family_ranks),
            **{
                group: {"n": int(some.sum()), "accuracy": accuracy(ranks[some])}
                for group, some in (("equal_names", named_alike), ("other_names", ~named_alike))
            },
            "distribution": {
                "edges": _EDGES.round(2).tolist(),
                "gold": self.gold.tolist(),
                "other": (self.all - self.gold).tolist(),
            },
        }


def _histogram(scores: np.ndarray) -> np.ndarray:
    """A negative cosine counts as 0, and a missing score not at all."""
    bins = len(_EDGES) - 1
    places = (scores[~np.isnan(scores)] * bins).clip(0, bins - 1).astype(np.uint8)
    return np.bincount(places, minlength=bins)


def _correlation(scoring: Scoring, judged: np.ndarray) -> Result:
    """Pearson's r over the judged frames' candidates, with 0 for a missing score."""
    candidates = scoring.ranking.candidates
    scores = {scoring.ranked_by: scoring.ranking.scores}
    scores |= {name: candidates.signal(name) for name in scoring.methods}
    values = {name: np.nan_to_num(array[judged]).ravel() for name, array in scores.items()}
    varied = {name: array for name, array in values.items() if np.ptp(array)}
    matrix = np.atleast_2d(np.corrcoef(list(varied.values()))).round(3).tolist() if varied else []
    return {"methods": list(varied), "matrix": matrix}


def _first_choices(scoring: Scoring, gold: Gold, ranks: np.ndarray) -> Result:
    """How far the best candidates can be trusted. Frames judged to have no match count too."""
    pair, targets = scoring.pair, gold.targets()
    _, columns, scores = scoring.ranking.ordered()
    judged = [*targets, *sorted(gold.unmatched - targets.keys())]
    best = np.nan_to_num(scores[judged, 0])
    right = np.pad(ranks == 1, (0, len(judged) - len(ranks)))
    wrong = sorted(np.flatnonzero(ranks > 1), key=lambda place: -best[place])[:MAX_ERRORS]
    errors = [
        {
            "source": pair.source.names[x],
            "gold": [pair.target.names[y] for y in targets[x]],
            "predicted": pair.target.names[columns[x, 0]] if best[place] else None,
            "score": float(best[place]) or None,
            "rank": int(ranks[place]) if ranks[place] < np.inf else None,
        }
        for place, x in ((place, judged[place]) for place in wrong)
    ]
    return {
        "thresholds": measures.by_threshold(best, right, len(ranks), _EDGES[:-1].round(2).tolist()),
        "calibration": measures.calibration(best, right),
        "errors": errors,
    }
