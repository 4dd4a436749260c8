"""A study of divergences: frames that translate frames, and the sentences behind each band."""

from collections import Counter
from functools import partial
from typing import Any

from dash import html

from framebridge.corpus.divergences import CLASSES, DIRECTIONS
from framebridge.dashboard import widgets
from framebridge.dashboard.figures.divergences import COLOURS, Band, sankey
from framebridge.dashboard.page import Query, href
from framebridge.dashboard.parallel.reports import table
from framebridge.dashboard.parallel.sentences import finding_in_pair
from framebridge.dashboard.sentences import colours_of
from framebridge.graph import corpus
from framebridge.graph.connection import Graph, Row

PATH = "/corpus"
DIAGRAM = "corpus-diagram"
_MAX_BANDS = 24
_PAIRS_A_PAGE = 4
_SHOWN = {"both": "Both annotated", "all": "All", **{c: c.capitalize() for c in CLASSES}}


def view(graph: Graph, name: str, report: Row, query: Query) -> list[Any]:
    summary = report["summary"]
    direction = query.choice("direction", list(DIRECTIONS))
    shown, frame = query.choice("show", list(_SHOWN)), query.text("frame")
    settings = {"kind": "divergences", "name": name, "direction": direction, "show": shown}
    address = partial(href, PATH, **settings, frame=frame or None)

    def rows(title: str) -> list[Row]:
        found = (row for row in report[title] if row["direction"] == direction)
        return [{key: row[key] for key in row if key != "direction"} for row in found]

    counts: Counter[Band] = Counter()
    for row in rows("frame_pairs"):
        wanted = shown in ("all", row["class"]) or (shown == "both" and row["counterpart"])
        if wanted and frame in ("", row["frame"]):
            counts[Band(row["frame"], row["counterpart"], row["class"])] += row["count"]
    drawn = _commonest(counts)
    chosen = next(
        (band for band in counts if list(filter(None, band)) == query.texts("band")), None
    )
    chosen = chosen or min(drawn, key=lambda band: band.category != "divergence", default=None)

    ways = " → ".join(languages := [summary["source_language"], summary["target_language"]])
    directions = dict(zip(DIRECTIONS, (ways, " → ".join(languages[::-1])), strict=True))
    frames = sorted({row["frame"] for row in rows("frame_pairs")})
    menus = widgets.tools(
        _menu("Direction", direction, directions, lambda x: address(direction=x, frame=None), 110),
        _menu("Show", shown, _SHOWN, lambda x: address(show=x), 160),
        _menu(
            "Frame",
            frame,
            {"": "Most divergent"} | dict(zip(frames, frames, strict=True)),
            lambda x: address(frame=x or None),
            200,
        ),
    )
    figure = sankey(drawn, chosen, lambda x: address(band=list(x)), lambda x: address(frame=x))
    note = f"{len(drawn)} of {len(counts):,} bands. Click one for its sentences."
    diagram = [widgets.legend(COLOURS), widgets.muted(note), widgets.plot(figure, id=DIAGRAM)]
    if not chosen:
        diagram = [widgets.empty_state("No predicate is of this class", "Show another.")]
    return [
        widgets.figures(
            (f"{summary[f'{direction}_predicates']:,}", f"predicates, {directions[direction]}"),
            *((widgets.percent(summary[f"{direction}_{c}"]), c) for c in CLASSES),
        ),
        html.Div(
            [
                widgets.card(None, menus, *diagram),
                chosen and _behind(graph, name, direction, chosen, query, address),
            ],
            className="behind",
        ),
        widgets.columns(
            table("Classes", rows("classes"), "For a divergence, how the frames are related."),
            table("Frames in one language only", report["one_language_only"]),
            table("Predicates in a sentence pair", report["predicates_per_pair"]),
        ),
        table("Frame pairs", rows("frame_pairs"), "Every band, by its detail."),
        table("Roles under a shared frame", rows("roles")),
    ]


def _commonest(counts: Counter[Band]) -> dict[Band, int]:
    """The bands of the frames that part ways most often, and then of the commonest frames."""
    weights: dict[str, list[int]] = {}
    for band, count in counts.items():
        weight = weights.setdefault(band.frame, [0, 0])
        weight[band.category != "divergence"] -= count
    ordered = sorted(counts, key=lambda band: (weights[band.frame], band.frame, -counts[band]))
    return {band: counts[band] for band in ordered[:_MAX_BANDS]}


def _menu(label: str, current: str, choices: dict[str, str], address: Any, width: int) -> Any:
    views = {address(choice): title for choice, title in choices.items()}
    return widgets.choice_of_views(label, address(current), views, width)


def _behind(
    graph: Graph, name: str, direction: str, band: Band, query: Query, address: Any
) -> html.Section:
    key, skip = corpus.band(direction, *band), query.number("skip", 0, 0, 10**9)
    total, pairs = corpus.read_pairs(graph, name, key, skip, _PAIRS_A_PAGE)
    found = [(pair, f) for pair in pairs for f in pair["findings"] if corpus.band_of(f) == key]
    details = ", ".join(dict.fromkeys(f["detail"] for _, f in found if f["detail"]))
    sides = (f[side] for _, f in found for side in ("predicate", "counterpart") if f[side])
    colours = colours_of(dict.fromkeys(label["role"] for side in sides for label in side["labels"]))
    shown = [finding_in_pair(pair, finding, colours) for pair, finding in found]
    steps = [
        widgets.button_link(label, address(band=list(band), skip=max(start, 0)))
        for label, start, exists in (
            ("Previous", skip - _PAIRS_A_PAGE, skip > 0),
            ("Next", skip + _PAIRS_A_PAGE, skip + _PAIRS_A_PAGE < total),
        )
        if exists
    ]
    return widgets.card(
        f"{band.frame} → {band.end}",
        html.Ul(shown, className="pairs", id="corpus-pairs"),
        widgets.tools(*steps),
        note=f"{band.category.capitalize()}{details and f' ({details})'}. "
        f"Sentence pairs {min(skip + 1, total)} to {skip + len(pairs)} of {total:,}.",
    )
