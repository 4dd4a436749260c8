"""Choose the bands of a Sankey diagram.

A band is one of a source frame's `top` matches that reaches the threshold. Picks only filter
these, so a band is the same whichever of its ends was picked.
"""

from dataclasses import dataclass, replace
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from framebridge.dashboard.gold import gold_of
from framebridge.dashboard.pairs import ranked_by
from framebridge.dashboard.picks import picked_frames
from framebridge.dashboard.site import Site
from framebridge.graph.browsing import read_glosses
from framebridge.graph.connection import Row
from framebridge.graph.matches import best_matches, strongest_matches
from framebridge.jobs.explain import neighbour_scores
from framebridge.model import frame_id, frame_name

MAX_BANDS = 40  # between two columns; more cannot be read
_MAX_SOURCES = 200  # looked at for each picked target frame
_BATCH = 100


@dataclass(frozen=True)
class Choices:
    run: Row
    onward: Row | None  # aligns the target with a third resource, in either direction
    method: str
    threshold: float
    top: int
    k: int
    t: float
    left: list[str]
    right: list[str]
    only_picked: bool


class Band(NamedTuple):
    source: str
    target: str
    score: float
    gold: str
    column: int = 0  # of its left end
    turned: bool = False  # whether the target is drawn on the left

    @property
    def left(self) -> str:
        return self.target if self.turned else self.source

    @property
    def right(self) -> str:
        return self.source if self.turned else self.target


class Diagram(NamedTuple):
    resources: list[str]
    bands: list[Band]
    picked: set[str]
    cut: bool
    glosses: dict[str, str]  # by the id of a frame


def diagram(site: Site, choices: Choices) -> Diagram:
    run = choices.run
    left = picked_frames(site.graph, run["source"], choices.left)
    right = picked_frames(site.graph, run["target"], choices.right)
    found = [_bands(site, choices, _between(site, choices, left, right))]
    resources = [run["source"], run["target"]]
    if choices.onward:
        resources.append(far_end(choices.onward, run["target"]))
        middle = list(dict.fromkeys(band.target for band in found[0][:MAX_BANDS]))
        found.append(_onward(site, choices, choices.onward, middle))
    bands = [band for column in found for band in column[:MAX_BANDS]]
    glosses = read_glosses(site.graph, list({frame for band in bands for frame in band[:2]}))
    cut = any(len(column) > MAX_BANDS for column in found)
    return Diagram(resources, bands, {*left, *right}, cut, glosses)


def far_end(run: Row, resource: str) -> str:
    return run["target"] if run["source"] == resource else run["source"]


def _between(site: Site, choices: Choices, left: list[str], right: list[str]) -> list[Row]:
    graph, run, method = site.graph, choices.run, choices.method
    if not (choices.left or choices.right):
        strongest = site.remember(
            ("strongest", run["id"], method),
            lambda: strongest_matches(graph, run, method, _MAX_SOURCES),
        )
        return _best(site, choices, [row["source"] for row in strongest])
    if choices.only_picked and choices.left and choices.right:
        return [row for row in _best(site, choices, left) if row["target"] in right]
    if not right:
        return _best(site, choices, left)
    incoming = best_matches(graph, run, right, method, _MAX_SOURCES, of_targets=True)
    incoming.sort(key=itemgetter("score"), reverse=True)
    strong = (row["source"] for row in incoming if row["score"] >= choices.threshold)
    sources = [source for source in dict.fromkeys(strong) if source not in left]
    found: list[Row] = []
    # A source may have better matches elsewhere. The strongest are asked until there are enough.
    for start in range(0, len(sources), _BATCH):
        rows = _best(site, choices, sources[start : start + _BATCH])
        found += [r for r in rows if r["target"] in right and r["score"] >= choices.threshold]
        if len(found) > MAX_BANDS:
            break
    return _best(site, choices, left) + found


def _best(site: Site, choices: Choices, sources: list[str]) -> list[Row]:
    """The best matches of source frames. Neighbourhoods are computed, since k and t vary."""
    run, sources = choices.run, list(dict.fromkeys(sources))
    if choices.method != "lu_neighbours":
        return best_matches(site.graph, run, sources, choices.method, choices.top, of_targets=False)
    here, there, names = run["source"], run["target"], list(map(frame_name, sources))
    scores = neighbour_scores(site.workspace, here, there, names, choices.k, choices.t)
    return [
        {"source": frame_id(here, source), "target": frame_id(there, target), "score": score}
        for source, targets in scores.items()
        for target, score in nlargest(choices.top, targets.items(), itemgetter(1))
        if score > 0
    ]


def _onward(site: Site, choices: Choices, run: Row, middle: list[str]) -> list[Band]:
    turned = run["source"] != choices.run["target"]
    method = choices.method if choices.method in run["methods"] else ranked_by(run)
    choices = replace(choices, run=run, method=method)
    if turned:
        rows = best_matches(site.graph, run, middle, method, choices.top, of_targets=True)
    else:
        rows = _best(site, choices, middle)
    return [band._replace(column=1, turned=turned) for band in _bands(site, choices, rows)]


def _bands(site: Site, choices: Choices, rows: list[Row]) -> list[Band]:
    """The rows that reach the threshold, strongest first."""
    gold = gold_of(site, choices.run)
    bands = (Band(**row, gold=gold.opinion(row["source"], row["target"])) for row in rows)
    kept = (band for band in bands if band.score >= choices.threshold)
    return sorted(kept, key=lambda band: (-band.score, band.source, band.target))
