"""Why two frames match, or do not."""

from typing import Any

from dash import Dash, Input, Output, dcc, html

from framebridge.dashboard import widgets
from framebridge.dashboard.comparison import existing_frame, roles_and_examples, summary
from framebridge.dashboard.gold import AGREES, DISAGREES, gold_of
from framebridge.dashboard.page import NothingToShowError, Page, Query, evidence_href
from framebridge.dashboard.pairs import pair_href
from framebridge.dashboard.site import Site
from framebridge.errors import FramebridgeError
from framebridge.graph.alignments import find_run, read_frame_matches
from framebridge.graph.connection import Row
from framebridge.jobs.explain import Evidence, explain
from framebridge.matches import NO_MATCH
from framebridge.model import frame_name

_ROWS_SHOWN = 25
_OPEN_AT_FIRST = ("lu_translation", "lu_neighbours")
_TONES = {AGREES: "good", DISAGREES: "bad"}


def layout(site: Site, query: Query) -> list[Any]:
    left, right = query.text("left"), query.text("right")
    source, target = existing_frame(site.graph, left), existing_frame(site.graph, right)
    if left == right:
        raise NothingToShowError("These are the same frame", "Choose two different frames.")
    run = find_run(site.graph, left.partition(":")[0], right.partition(":")[0])
    title = f"{source.name} → {target.name}"
    waiting = widgets.muted("Working out the evidence. The first of a pair takes a few seconds.")
    return [
        _heading(site, run, title, left, right) if run else widgets.heading(title),
        run and widgets.stale_notice(run),
        widgets.columns(summary(left, source), summary(right, target)),
        dcc.Store(id="evidence-frames", data=[left, right]),
        html.Div(waiting, id="evidence-working", className="stack"),
    ]


def connect(app: Dash, site: Site) -> None:
    @app.callback(
        Output("evidence-working", "children"),
        Input("evidence-frames", "data"),
        prevent_initial_call=False,
    )
    def work_out(ids: list[str]) -> Any:
        try:
            found = explain(site.workspace, *ids)
        except FramebridgeError as error:
            return widgets.empty_state("The evidence cannot be worked out", str(error))
        frames = {ids[0]: found.source, ids[1]: found.target}
        return [
            *roles_and_examples(site.graph, frames, found.roles, sentences=3),
            widgets.card(
                "Methods", html.Div(list(map(_method, found.methods)), className="methods")
            ),
        ]


def _heading(site: Site, run: Row, title: str, left: str, right: str) -> html.Div:
    source, target, gold = frame_name(left), frame_name(right), gold_of(site, run)
    stored = {match.target: match for match in read_frame_matches(site.graph, run, source)}
    standing: list[Any] = ["Not among the stored candidates"]
    if match := stored.get(target):
        standing = [widgets.score_bar(match.score), f"Rank {match.rank}"]
        if match.rank == 1 and match.score < NO_MATCH:
            standing.append(widgets.badge("no good match", "warning"))
        elif match.relation:
            standing.append(widgets.badge(f"proposed as {match.relation}"))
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
