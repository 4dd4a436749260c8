"""Why two frames match, or do not."""

import math
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from framebridge.alignment.evidence import KINDS
from framebridge.alignment.gold import Gold
from framebridge.alignment.matrices import Scores
from framebridge.alignment.methods import COMBINED, DEFAULTS, METHODS, readable
from framebridge.alignment.methods.vectors import lu_neighbours
from framebridge.alignment.pair import Pair
from framebridge.alignment.roles import match_roles
from framebridge.graph import alignments, lexicons
from framebridge.graph.connection import Row
from framebridge.jobs.frames import find_frame
from framebridge.jobs.lexicons import loaded, pair_of
from framebridge.jobs.workspace import Workspace
from framebridge.matches import RoleMatch
from framebridge.model import Frame, frame_name

_KEPT = 3  # pairs of resources that stay in memory, at a few hundred MB each
_RIVALS = 5


@dataclass(frozen=True)
class Evidence:
    """One method's score, how it came about, and a table of what it rests on."""

    method: str
    score: float | None
    arithmetic: str
    columns: Sequence[str] = ()
    rows: Sequence[tuple[Any, ...]] = ()


@dataclass(frozen=True)
class Explanation:
    source_id: str
    target_id: str
    source: Frame
    target: Frame
    methods: list[Evidence]
    roles: list[RoleMatch]


def explain(workspace: Workspace, source: str, target: str) -> Explanation:
    """The evidence on two frames, each given by its id or by a name that only it has.

    The methods are those of the stored alignment, or the usual ones if there is none.
    """
    (source, mine), (target, theirs) = (find_frame(workspace, text) for text in (source, target))
    ready = _ready(workspace, source.partition(":")[0], target.partition(":")[0])
    pair, run = ready.pair, ready.run
    x, y = pair.source.names.index(frame_name(source)), pair.target.names.index(frame_name(target))
    methods = [ready.evidence(name, x, y) for name in ready.methods if name != COMBINED]
    roles = []
    if run:
        stored = alignments.read_role_matches(workspace.graph, run, mine.name)
        roles = [match for match in stored if match.target == theirs.name]
        if COMBINED in ready.methods:
            methods.insert(0, _combined(workspace, run, mine.name, theirs.name))
    roles = roles or match_roles(pair, [(x, y)], Gold())[0]
    return Explanation(source, target, mine, theirs, methods, roles)


def neighbour_scores(
    workspace: Workspace, source: str, target: str, frames: Iterable[str], k: int, t: float
) -> dict[str, dict[str, float]]:
    """`lu_neighbours` with another k and t, for some source frames. Zeros are left out."""
    pair, wanted = _ready(workspace, source, target).pair, set(frames)
    rows = np.flatnonzero([name in wanted for name in pair.source.names])
    return {
        pair.source.names[x]: {pair.target.names[y]: float(row[y]) for y in np.flatnonzero(row > 0)}
        for x, row in zip(rows, lu_neighbours(pair, k, t)(rows), strict=True)
    }


class _Ready:
    """A pair of resources as its stored alignment saw it."""

    def __init__(self, workspace: Workspace, source: str, target: str, run: Row | None) -> None:
        self.run = run
        using = tuple(run["using"]) if run else KINDS
        self.methods = readable(run["methods"] if run else DEFAULTS, using)
        here, there = (loaded(workspace, name, self.methods).lexicon for name in (source, target))
        models = not run or bool(run["encoder"])
        self.pair: Pair = pair_of(workspace, here, there, models=models).showing(using)
        self._scores = cache(self._set_up)

    def evidence(self, name: str, x: int, y: int) -> Evidence:
        score = float(self._scores(name)(np.array([x]))[0, y])
        if math.isnan(score):
            lacking = " or ".join(METHODS[name].reads)
            return Evidence(name, None, f"no score: the frames have no {lacking} that it compares")
        working = METHODS[name].explain(self.pair, x, y)
        return Evidence(name, score, working.arithmetic, working.columns, working.rows)

    def _set_up(self, name: str) -> Scores:
        return METHODS[name].score(self.pair)


_kept: dict[tuple, _Ready] = {}
_keeping = threading.Lock()


def _ready(workspace: Workspace, source: str, target: str) -> _Ready:
    graph = workspace.graph
    run = alignments.find_run(graph, source, target)
    digests = [lexicons.read_resource(graph, name)["digest"] for name in (source, target)]
    key = (workspace.settings, source, target, run and run["id"], *digests)
    if found := _kept.get(key):
        return found
    with _keeping:
        found = _kept[key] = _kept.get(key) or _Ready(workspace, source, target, run)
        for old in list(_kept)[:-_KEPT]:
            del _kept[old]
    return found


def _combined(workspace: Workspace, run: Row, source: str, target: str) -> Evidence:
    stored = alignments.read_frame_matches(workspace.graph, run, source)
    match = next((match for match in stored if match.target == target), None)
    return Evidence(
        COMBINED,
        match.score if match else None,
        f"the ranker's probability, at rank {match.rank}" if match else "not a stored candidate",
        ("rank", "candidate", "probability"),
        [(rival.rank, rival.target, rival.score) for rival in stored[:_RIVALS]],
    )
