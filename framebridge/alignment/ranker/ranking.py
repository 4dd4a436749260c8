"""Rank every source frame's candidates, and give each a probability."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from framebridge.alignment.cores import on_all_cores
from framebridge.alignment.families import related
from framebridge.alignment.gold import Gold
from framebridge.alignment.lessons import learn
from framebridge.alignment.matrices import Rows, Scores, blocks
from framebridge.alignment.network import (
    ABSENT,
    FEATURE,
    Network,
    probabilities,
    side_by_side,
)
from framebridge.alignment.pair import Pair
from framebridge.alignment.ranker.context import Context
from framebridge.alignment.ranker.features import Features
from framebridge.alignment.ranker.precedents import Precedents
from framebridge.alignment.ranker.shortlist import CANDIDATES, Shortlist, shortlist
from framebridge.alignment.ranker.signals import gather, votes
from framebridge.progress import SILENT, Progress

FINALISTS = 16


@dataclass(frozen=True)
class Ranking:
    """A score for each candidate of a shortlist. It is NaN where there is no evidence."""

    candidates: Shortlist
    scores: np.ndarray

    def ordered(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each frame's places on the shortlist, its targets and their scores, the best first."""
        order = np.argsort(-self.scores, axis=1, kind="stable")
        columns = np.take_along_axis(self.candidates.columns, order, 1)
        return order, columns, np.take_along_axis(self.scores, order, 1)

    def weighted(self, factors: np.ndarray) -> Self:
        """The probabilities after each candidate's odds are multiplied by its factor."""
        total = 1 + np.nansum(self.scores * (factors - 1), axis=1, keepdims=True)
        return replace(self, scores=self.scores * factors / total)

    def matrix(self) -> Scores:
        def scores(rows: Rows) -> np.ndarray:
            columns = self.candidates.columns[rows]
            block = np.full((len(columns), len(self.candidates.column_mean)), np.nan)
            np.put_along_axis(block, columns, self.scores[rows], axis=1)
            return block

        return scores


class Contest:
    """A pair's candidates, ready for the networks."""

    def __init__(
        self,
        pair: Pair,
        methods: Mapping[str, Scores],
        shown: Collection[str] = (),
        size: int = CANDIDATES,
        progress: Progress = SILENT,
    ) -> None:
        signals, self.facts = gather(pair, methods)
        scores = {**signals, **methods}
        self.candidates = shortlist(scores, pair.shape, votes(signals), shown, size, progress)
        self._signals = list(signals)
        self.features = Features(self._signals, self.facts, self.candidates)
        self._context = Context(self.facts, related(pair.target.lexicon))
        self.absent = np.isnan(self.candidates.values).all(axis=2)

    def alone(self, x: int, first: Network) -> list[tuple[int, float]]:
        """One frame's targets and their probabilities, the best first, as if it had no rivals."""
        rows = slice(x, x + 1)
        facts = replace(self.facts, source_traits=self.facts.source_traits[rows])
        features = Features(self._signals, facts, self.candidates.of(rows)).of(slice(None))
        scores = probabilities(np.where(self.absent[rows], ABSENT, first(features)))[0]
        order = np.argsort(-scores, kind="stable")
        return [(int(self.candidates.columns[x, n]), float(scores[n])) for n in order if scores[n]]

    def final(self, first: Network) -> "Final":
        """Each frame's best candidates by the first network, described for the next."""
        height, size = self.absent.shape
        places, ranked = np.empty((height, size), int), np.empty((height, size), np.float32)
        own = self.features.of(slice(0, 1)).shape[-1]
        features = np.empty((height, min(size, FINALISTS), own + Context.FEATURES), FEATURE)

        def rank(rows: slice) -> None:
            block = self.features.of(rows)
            odds = np.where(self.absent[rows], ABSENT, first(block))
            places[rows] = order = np.argsort(-odds, axis=1, kind="stable")
            ranked[rows] = np.take_along_axis(odds, order, 1)
            features[rows, :, :own] = block[np.arange(len(block))[:, None], order[:, :FINALISTS]]

        on_all_cores(rank, blocks(height, size * 256))
        columns = np.take_along_axis(self.candidates.columns, places[:, :FINALISTS], 1)
        features[:, :, own:] = self._context.features(columns, ranked[:, :FINALISTS])
        return Final(
            self, columns, features, ranked[:, :FINALISTS], ranked[:, FINALISTS - 1 :], places
        )


@dataclass(frozen=True)
class Final:
    """The finalists, and the other candidates, which keep their order behind them."""

    contest: Contest
    columns: np.ndarray
    features: np.ndarray
    odds: np.ndarray
    _rest: np.ndarray  # the first network's log odds from the last finalist on
    _places: np.ndarray  # on the shortlist

    def refined(self, second: Network) -> Self:
        return replace(self, odds=self.odds + second(self.features))

    def taught(self, gold: Gold, folds: np.ndarray) -> Self:
        facts = self.contest.facts
        width = len(facts.target_traits)
        precedents = Precedents(gold, facts.likeness, self.columns, self.odds, width)

        def describe(rows: np.ndarray, known: np.ndarray) -> np.ndarray:
            return side_by_side(self.features[rows], precedents(rows, known))

        allowed = gold.allowed(self.columns, stated_only=True)
        return replace(self, odds=learn(describe, self.odds, allowed, folds))

    def ranking(self) -> Ranking:
        behind = self._rest[:, 1:] - self._rest[:, :1] + self.odds.min(axis=1, keepdims=True) - 0.01
        scores = np.empty(self._places.shape)
        odds = np.hstack([self.odds, behind], dtype=float)
        np.put_along_axis(scores, self._places, probabilities(odds), axis=1)
        return Ranking(self.contest.candidates, np.where(self.contest.absent, np.nan, scores))
