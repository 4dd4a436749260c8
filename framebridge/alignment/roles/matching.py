"""Choose a role of the target frame for each role of the source frame."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from framebridge.alignment.lessons import learn
from framebridge.alignment.matrices import Index, Rows, by_blocks
from framebridge.alignment.neighbours import best_columns
from framebridge.alignment.network import (
    ABSENT,
    FEATURE,
    Network,
    probabilities,
    side_by_side,
)
from framebridge.alignment.pair import Pair
from framebridge.alignment.roles.precedents import RolePrecedents
from framebridge.alignment.roles.table import RoleTable
from framebridge.model import Link
from framebridge.names import fold

FramePair = tuple[int, int]
_OPTIONS = 12
_LEAST = 0.1  # the probability under which a role stays unmatched


class Matched(NamedTuple):
    frames: FramePair
    source: str
    target: str
    score: float


class RoleContest:
    """An item is a source role in one pair of frames, and its options are target roles."""

    def __init__(self, pair: Pair, frames: Sequence[FramePair]) -> None:
        self.source = source = RoleTable(pair, pair.source, (x for x, _ in frames))
        self.target = target = RoleTable(pair, pair.target, (y for _, y in frames))
        self.frames = [
            (x, y) for x, y in frames if pair.source.frames[x].roles and pair.target.frames[y].roles
        ]
        index = Index()
        self._names = [np.array([index[fold(r.name)] for r in t.roles]) for t in (source, target)]
        rows = np.arange(len(source.roles))
        own = [rows[source.rows[x]] for x, _ in self.frames]
        sizes = list(map(len, own))
        ends = np.cumsum(sizes, dtype=int)
        self._items = [slice(end - size, end) for end, size in zip(ends, sizes, strict=True)]
        self.roles = np.concatenate([rows[:0], *own])
        self._owners = np.repeat([x for x, _ in self.frames], sizes)
        self.options = np.full((len(self.roles), _OPTIONS), -1, np.int32)
        self._compared = np.zeros((*self.options.shape, 21), FEATURE)
        for (x, y), items in zip(self.frames, self._items, strict=True):
            self._compare(source.rows[x], target.rows[y], items)

    def features(self, items: Rows) -> np.ndarray:
        """Made for some items at a time: for all of a large pair they would take gigabytes."""
        theirs = self.target.traits[self.options[items]]
        mine = np.broadcast_to(self.source.traits[self.roles[items], None], theirs.shape)
        return side_by_side(self._compared[items], mine, theirs)

    def odds(self, network: Network | None = None) -> np.ndarray:
        """Without a network, every option that exists is as likely as none."""
        odds = np.float32(ABSENT) * (self.options < 0)
        if network:
            odds += by_blocks(lambda items: network(self.features(items)), *odds.shape)
        return odds

    def allowed(self, links: Mapping[FramePair, Link]) -> np.ndarray:
        """What agrees with the gold. A pair of frames has gold if its link names any roles."""
        allowed = np.ones((len(self.roles), _OPTIONS + 1), bool)
        for frames, items in zip(self.frames, self._items, strict=True):
            if frames in links and (stated := set(links[frames].roles)):
                for item in range(items.start, items.stop):
                    right = [self._named(item, option) in stated for option in range(_OPTIONS)]
                    allowed[item] = [*right, not any(right)]
        return allowed

    def taught(self, odds: np.ndarray, allowed: np.ndarray, folds: np.ndarray) -> np.ndarray:
        """The log odds, improved out of fold by the roles that have gold."""
        if allowed.all():
            return odds
        precedents = RolePrecedents(self.source, self.target, self.roles, self.options, allowed)

        def describe(items: np.ndarray, known: np.ndarray) -> np.ndarray:
            return side_by_side(self.features(items), precedents(items, known))

        return learn(describe, odds, allowed, folds[self._owners])

    def cosines(self, only: Collection[FramePair]) -> Iterator[Matched]:
        """Each role with the core role whose definition is nearest, as in the tutorial."""
        for x, y in filter(only.__contains__, self.frames):
            mine, theirs = self.source.rows[x], self.target.rows[y]
            cosines = self.source.glosses[mine] @ self.target.glosses[theirs].T
            roles, others = self.source.roles[mine], self.target.roles[theirs]
            for row, best in enumerate((cosines + 2 * self.target.core[theirs]).argmax(axis=1)):
                names = roles[row].name, others[best].name
                yield Matched((x, y), *names, float(cosines[row, best]))

    def assign(
        self, odds: np.ndarray, only: Collection[FramePair] | None = None
    ) -> Iterator[Matched]:
        """In each pair of frames, the one-to-one match with the most probability."""
        likely = probabilities(odds)
        for frames, items in zip(self.frames, self._items, strict=True):
            if only is not None and frames not in only:
                continue
            theirs = self.target.rows[frames[1]]
            grid = np.zeros((items.stop - items.start, theirs.stop - theirs.start + 1))
            columns = (self.options[items] - theirs.start).clip(-1)
            np.put_along_axis(grid, columns, likely[items], axis=1)
            for row, column in zip(
                *linear_sum_assignment(grid[:, :-1], maximize=True), strict=True
            ):
                if grid[row, column] >= _LEAST:
                    mine = self.source.roles[self.roles[items.start + row]]
                    other = self.target.roles[theirs.start + column]
                    yield Matched(frames, mine.name, other.name, float(grid[row, column]))

    def _named(self, item: int, option: int) -> tuple[str, str]:
        row = self.options[item, option]
        name = self.target.roles[row].name if row >= 0 else ""
        return self.source.roles[self.roles[item]].name, name

    def _compare(self, a: slice, b: slice, items: slice) -> None:
        source, target = self.source, self.target
        mine, theirs = (source.glosses[a], source.names[a]), (target.glosses[b], target.names[b])
        scores = np.dstack(
            [
                self._names[0][a, None] == self._names[1][b],
                source.meanings(a) @ target.meanings(b).T,
                *(left @ right.T for left in mine for right in theirs),
                source.translated[a] @ target.translated[b].T,
            ]
        )
        views = [scores, scores - scores.max(axis=1, keepdims=True), scores - scores.max(axis=0)]
        core = target.core[b]
        kept = best_columns(scores[:, :, [0, 1, 6]].sum(axis=2) + core / 2, _OPTIONS)
        self.options[items, : kept.shape[1]] = kept + b.start
        self._compared[items, : kept.shape[1]] = np.dstack(views)[
            np.arange(len(kept))[:, None], kept
        ]
