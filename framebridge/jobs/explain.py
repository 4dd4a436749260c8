"""Why two frames match, or do not."""

import math
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from framebridge.alignment.evidence import KINDS
from framebridge.alignment.gold import Gold
from framebridge.alignment.methods import COMBINED, DEFAULTS, METHODS, readable
from framebridge.alignment.methods.vectors import lu_neighbours
from framebridge.alignment.pair import Pair
from framebridge.alignment.roles import match_roles
from framebridge.graph import alignments, browsing, lexicons
from framebridge.graph.connection import Row
from framebridge.jobs.frames import find_frame
from framebridge.jobs.lexicons import loaded, pair_of
from framebridge.jobs.workspace import Workspace
from framebridge.matches import RoleMatch
from framebridge.model import Frame, LexicalUnit, Lexicon, Synset, frame_name

WIDE = {name for name, method in METHODS.items() if method.wide}

_KEPT = 3  # pairs of resources that stay in memory, at about 100 MB each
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


def explain(workspace: Workspace, source: str, target: str, *, wide: bool = True) -> Explanation:
    """The evidence on two frames, each given by its id or by a name that only it has.

    The methods are those of the stored alignment, or the usual ones if there is none. The `wide`
    ones take some seconds the first time that two resources are compared.
    """
    (source, mine), (target, theirs) = (find_frame(workspace, text) for text in (source, target))
    ready = _ready(workspace, source.partition(":")[0], target.partition(":")[0])
    run, close = ready.run, ready.close_up(workspace, mine, theirs)
    methods = [
        ready.evidence(name, mine.name, theirs.name) if name in WIDE else _evidence(name, close)
        for name in ready.methods
        if name != COMBINED and (wide or name not in WIDE)
    ]
    roles = []
    if run:
        stored = alignments.read_role_matches(workspace.graph, run, mine.name)
        roles = [match for match in stored if match.target == theirs.name]
        if COMBINED in ready.methods:
            methods.insert(0, _combined(workspace, run, mine.name, theirs.name))
    roles = roles or match_roles(close, [(0, 0)], Gold())[0]
    return Explanation(source, target, mine, theirs, methods, roles)


def wide_evidence(workspace: Workspace, source: str, target: str) -> list[Evidence]:
    """What `explain` leaves out without `wide`, for the frames of these ids."""
    ready = _ready(workspace, source.partition(":")[0], target.partition(":")[0])
    frames = frame_name(source), frame_name(target)
    return [ready.evidence(name, *frames) for name in ready.methods if name in WIDE]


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
    """The words of two resources, as their stored alignment saw them."""

    def __init__(self, workspace: Workspace, source: str, target: str, run: Row | None) -> None:
        self.run = run
        using = tuple(run["using"]) if run else KINDS
        self.methods = readable(run["methods"] if run else DEFAULTS, using)
        here, there = (self._words(workspace, name) for name in (source, target))
        models = not run or bool(run["encoder"])
        self.pair: Pair = pair_of(workspace, here, there, using, models)

    def evidence(self, name: str, source: str, target: str) -> Evidence:
        x, y = self.pair.source.names.index(source), self.pair.target.names.index(target)
        return _evidence(name, self.pair, x, y)

    def close_up(self, workspace: Workspace, source: Frame, target: Frame) -> Pair:
        """The pair with only these two frames, and all that is known of them."""
        pair = self.pair
        ids = {sense.synset for unit in source.units + target.units for sense in unit.senses}
        stored = browsing.read_synsets(workspace.graph, list(ids))
        synsets = {id: Synset(id, row["gloss"] or "") for id, row in stored.items()}
        here = Lexicon(pair.source.lexicon.resource, [source], synsets=synsets)
        there = Lexicon(pair.target.lexicon.resource, [target], synsets=synsets)
        return Pair(here, there, pair.encoder, pair.english, using=pair.using)

    def _words(self, workspace: Workspace, name: str) -> Lexicon:
        lexicon = loaded(workspace, name, self.methods, names_only=True).lexicon
        lemmas = browsing.read_lemmas(workspace.graph, name)
        for frame in lexicon.frames:
            frame.units = list(map(LexicalUnit, lemmas.get(frame.name, ())))
        return lexicon


def _evidence(name: str, pair: Pair, x: int = 0, y: int = 0) -> Evidence:
    method = METHODS[name]
    score = float(method.on(pair)(np.array([x]))[0, y])
    if math.isnan(score):
        return Evidence(name, None, "no score: a frame lacks what this method compares")
    working = method.explain(pair, x, y)
    return Evidence(name, score, working.arithmetic, working.columns, working.rows)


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
