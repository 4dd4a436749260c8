"""Methods that compare the definitions of roles. x is the source frame, y the target.

Each is a mean of cosines between sentence vectors, and they differ in which pairs of roles they
count. A role without a definition takes no part.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np
from scipy.optimize import linear_sum_assignment

from framebridge.alignment.matrices import Scores, blocks, counts, product, shares
from framebridge.alignment.methods.method import Method, Working
from framebridge.alignment.pair import Pair, Side
from framebridge.names import fold

_FEW_ROLES = 5  # up to here, trying every subset for all frames at once beats a solver for each


class _Roles:
    """The defined roles of some frames, numbered through."""

    def __init__(self, side: Side, frames: Iterable[int], core: bool) -> None:
        listed = (side.frames[frame].roles for frame in frames)
        chosen = [[r for r in roles if r.definition and (r.core or not core)] for roles in listed]
        self.roles = [role for roles in chosen for role in roles]
        self.vectors = side.vectors([role.definition for role in self.roles])
        self.sizes = np.array([len(roles) for roles in chosen], int)
        self.owners = np.repeat(np.arange(len(chosen)), self.sizes)
        self._starts = self.sizes.cumsum() - self.sizes

    @cached_property
    def means(self) -> np.ndarray:
        rows = map(range, self._starts, self._starts + self.sizes)
        return shares(counts(rows, len(self.roles))) @ self.vectors

    @cached_property
    def by_name(self) -> dict[str, list[int]]:
        named = defaultdict(list)
        for number, role in enumerate(self.roles):
            named[fold(role.name)].append(number)
        return dict(named)

    @cached_property
    def by_size(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Frames with equally many roles, and their vectors by role, frame and dimension."""
        alike = {size: np.flatnonzero(self.sizes == size) for size in set(self.sizes) - {0}}
        return [
            (frames, self.vectors[self._starts[frames] + np.arange(size)[:, None]])
            for size, frames in alike.items()
        ]


def _same_name(source: _Roles, target: _Roles) -> np.ndarray:
    """The mean cosine of x's and y's roles of the same name. Missing if they share no name."""
    total, count = np.zeros((2, len(source.sizes), len(target.sizes)), np.float32)
    for name in sorted(source.by_name.keys() & target.by_name.keys()):
        mine, theirs = source.by_name[name], target.by_name[name]
        cells = np.ix_(source.owners[mine], target.owners[theirs])
        np.add.at(total, cells, source.vectors[mine] @ target.vectors[theirs].T)
        np.add.at(count, cells, np.float32(1))
    return total / np.where(count, count, np.nan)


def _all_pairs(source: _Roles, target: _Roles) -> np.ndarray:
    """The mean cosine of each role of x with each role of y."""
    return product(source.means, target.means)(slice(None))


def _best_match(source: _Roles, target: _Roles) -> np.ndarray:
    """The highest mean cosine that any one-to-one match of the smaller frame's roles has."""
    scores = np.full((len(source.sizes), len(target.sizes)), np.nan, np.float32)
    for (xs, mine), (ys, theirs) in itertools.product(source.by_size, target.by_size):
        for part in blocks(len(xs), len(mine) * len(theirs) * len(ys)):
            cosines = np.einsum("ixd,jyd->ijxy", mine[:, part], theirs, optimize=True)
            scores[np.ix_(xs[part], ys)] = _best_means(cosines)
    return scores


def _best_means(cosines: np.ndarray) -> np.ndarray:
    """The best match's mean for each x and y. The axes are x's role, y's role, x and y."""
    if cosines.shape[0] > cosines.shape[1]:
        cosines = cosines.swapaxes(0, 1)
    few, many, *frames = cosines.shape
    if few > _FEW_ROLES:
        tables = np.moveaxis(cosines.reshape(few, many, -1), -1, 0)
        sums = [table[linear_sum_assignment(table, maximize=True)].sum() for table in tables]
        return np.reshape(sums, frames) / few
    # best[subset] is the best sum that matches these of the few roles to the others seen so far.
    best = np.full((2**few, *frames), -np.inf, np.float32)
    best[0] = 0
    for other, subset, role in itertools.product(range(many), reversed(range(2**few)), range(few)):
        if subset >> role & 1:
            extended = best[subset ^ (1 << role)] + cosines[role, other]
            np.maximum(best[subset], extended, out=best[subset])
    return best[-1] / few


Counted = Callable[[_Roles, _Roles, np.ndarray], list[tuple[int, int]]]
"""The pairs of roles that a method counts, given two frames' roles and all their cosines."""


def _named_alike(source: _Roles, target: _Roles, cosines: np.ndarray) -> list[tuple[int, int]]:
    return [
        (i, j)
        for i, j in np.ndindex(cosines.shape)
        if fold(source.roles[i].name) == fold(target.roles[j].name)
    ]


def _every(source: _Roles, target: _Roles, cosines: np.ndarray) -> list[tuple[int, int]]:
    return list(itertools.product(range(len(source.roles)), range(len(target.roles))))


def _matched(source: _Roles, target: _Roles, cosines: np.ndarray) -> list[tuple[int, int]]:
    return list(zip(*linear_sum_assignment(cosines, maximize=True), strict=True))


def _method(
    scores: Callable[[_Roles, _Roles], np.ndarray], counted: Counted, which: str, core: bool
) -> Method:
    def score(pair: Pair) -> Scores:
        xs, ys = map(np.arange, pair.shape)
        _Roles(pair.source, xs, core)  # encodes all at once, so that each block finds them cached
        target = _Roles(pair.target, ys, core)
        return lambda rows: scores(_Roles(pair.source, xs[rows], core), target)

    def explain(pair: Pair, x: int, y: int) -> Working:
        source = _Roles(pair.source, [x], core)
        target = _Roles(pair.target, [y], core)
        cosines = source.vectors @ target.vectors.T
        rows = [
            (source.roles[i].name, float(cosines[i, j]), target.roles[j].name)
            for i, j in counted(source, target, cosines)
        ]
        return Working(
            f"{sum(row[1] for row in rows):.3f} in cosines of definitions / {len(rows)} "
            f"{which.format('core roles' if core else 'roles')}",
            ("source role", "cosine", "target role"),
            sorted(rows, key=lambda row: -row[1]),
        )

    return Method(("roles",), score, explain, default=False)


METHODS = {
    f"{prefix}role_definition{suffix}": _method(*way, core=bool(prefix))
    for prefix in ("", "core_")
    for suffix, way in {
        "": (_same_name, _named_alike, "pairs of {} of the same name"),
        "_all_pairs": (_all_pairs, _every, "pairs of {}"),
        "_best_match": (_best_match, _matched, "pairs of {}, matched one to one"),
    }.items()
}
