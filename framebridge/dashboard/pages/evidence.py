"""Why two frames match, or do not."""

from typing import Any

from dash import Dash, Input, Output, dcc, html

from framebridge.dashboard import widgets
from framebridge.dashboard.comparison import existing_frame, roles_and_examples, summary
from framebridge.dashboard.gold import AGREES, DISAGREES, gold_of
from framebridge.dashboard.page import NothingToShowError, Page, Query, evidence_href
from framebridge.dashboard.pairs import pair_href, ranked_by
from framebridge.dashboard.site import Site
from framebridge.dashboard.static import Static
from framebridge.errors import FramebridgeError
from framebridge.graph.alignments import find_run, read_frame_matches
from framebridge.graph.connection import Row
from framebridge.jobs.explain import Evidence, explain, wide_evidence
from framebridge.matches import NO_MATCH
from framebridge.model import frame_name

_ROWS_SHOWN = 25
_OPEN_AT_FIRST = ("lu_translation", "lu_neighbours")
_RELATIONS = {
    "exact": "looks exact",
    "broader": "{} looks broader",
    "narrower": "{} looks narrower",
}
_TONES = {AGREES: "good", DISAGREES: "bad"}


def layout(site: Site, query: Query) -> list[Any]:
    left, right = query.text("left"), query.text("right")
    source, target = existing_frame(site.graph, left), existing_frame(site.graph, right)
    if left == right:
        raise NothingToShowError("These are the same frame", "Choose two different frames.")
    run = find_run(site.graph, left.partition(":")[0], right.partition(":")[0])
    title = f"{source.name} → {target.name}"
    return [
        _heading(site, run, title, left, right) if run else widgets.heading(title),
        run and widgets.stale_notice(run),
        Static(widgets.columns(summary(left, source), summary(right, target))),
        dcc.Store(id="evidence-frames", data=[left, right]),
        html.Div(widgets.muted("Working out the evidence…"), id="evidence-near", className="stack"),
        html.Div(widgets.muted("Comparing word vectors…"), id="evidence-wide", className="stack"),
    ]


def connect(app: Dash, site: Site) -> None:
    def filling(part: str) -> Any:
        asked = Output(part, "children"), Input("evidence-frames", "data")
        return app.callback(*asked, prevent_initial_call=False, on_error=_failed)

    @filling("evidence-near")
    def compare_frames(ids: list[str]) -> Static:
        found = explain(site.workspace, *ids, wide=False)
        frames = {ids[0]: found.source, ids[1]: found.target}
        return Static(
            *roles_and_examples(site.graph, frames, found.roles, sentences=3),
            _methods("Methods", found.methods),
        )

    @filling("evidence-wide")
    def compare_vocabularies(ids: list[str]) -> Static:
        found = wide_evidence(site.workspace, *ids)
        return Static(_methods("Methods that weigh all words of both resources", found))


def _failed(error: Exception) -> html.Div:
    if not isinstance(error, FramebridgeError):
        raise error
    return widgets.empty_state("This evidence cannot be worked out", str(error))


def _methods(title: str, found: list[Evidence]) -> html.Section | None:
    listed = html.Div(list(map(_method, found)), className="methods")
    return widgets.card(title, listed) if found else None


def _heading(site: Site, run: Row, title: str, left: str, right: str) -> html.Div:
    source, target, gold = frame_name(left), frame_name(right), gold_of(site, run)
    stored = {match.target: match for match in read_frame_matches(site.graph, run, source)}
    standing: list[Any] = ["Not among the stored candidates"]
    if match := stored.get(target):
        standing = [widgets.score_bar(match.score), f"Rank {match.rank} by {ranked_by(run)}"]
        if match.rank == 1 and match.score < NO_MATCH and ranked_by(run) == "combined":
            standing.append(widgets.badge("no good match", "warning"))
        elif match.relation in _RELATIONS:
            standing.append(widgets.badge(_RELATIONS[match.relation].format(target)))
    opinion = gold.opinion(left, right)
    standing.append(widgets.badge(opinion, _TONES.get(opinion, "")))
    standing += [
        html.A(f"Gold: {frame_name(other)}", href=evidence_href(left, other))
        for other in sorted(gold.targets(left) - {right})
    ]
    return widgets.heading(
        title,
        html.Span(standing, className="standing"),
        widgets.button_link("Other candidates", pair_href("/sankey", run, left=f"frame:{source}")),
        widgets.button_link("Judge", pair_href("/review", run, frame=source, candidate=target)),
    )


def _method(evidence: Evidence) -> Any:
    line = [
        html.B(evidence.method),
        widgets.score_bar(evidence.score),
        html.Span(evidence.arithmetic),
    ]
    if not evidence.rows:
        return html.Div(line)
    rows = [
        [f"{cell:.2f}" if isinstance(cell, float) else cell for cell in row]
        for row in evidence.rows[:_ROWS_SHOWN]
    ]
    cut = len(evidence.rows) > _ROWS_SHOWN
    return html.Details(
        [
            html.Summary(line),
            widgets.table(evidence.columns, rows),
            widgets.muted(f"The first {len(rows)} of {len(evidence.rows)} rows.") if cut else None,
        ],
        open=evidence.method in _OPEN_AT_FIRST,
    )


PAGE = Page("/evidence", "Evidence", layout, connect, in_menu=False)
