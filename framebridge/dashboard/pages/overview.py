"""What is loaded and aligned, and how to add to it."""

from typing import Any

from dash import ALL, Dash, Input, Output, ctx, dcc, html

from framebridge.alignment.evidence import KINDS
from framebridge.dashboard import forms, widgets
from framebridge.dashboard.page import Page, Query
from framebridge.dashboard.pairs import align_again, pair_href, pair_name, ranked_by
from framebridge.dashboard.site import Site
from framebridge.dashboard.static import Static
from framebridge.graph.alignments import list_runs, read_run
from framebridge.graph.connection import Row
from framebridge.jobs.resources import resources

_COUNTS = ("frames", "roles", "units", "examples", "links")


def layout(site: Site, query: Query) -> list[Any]:
    listed = resources(site.workspace)
    return [
        html.H1("Overview", className="unseen"),
        html.Div(_holdings(site, listed), id="overview-holdings", className="stack"),
        forms.layout(listed, query),
        html.Div(_resources(listed), id="overview-resources"),
        dcc.Store(id="overview-changed"),
    ]


def connect(app: Dash, site: Site) -> None:
    forms.connect(app, site)

    @app.callback(
        Output("overview-holdings", "children"),
        Output("overview-resources", "children"),
        *(Output(menu, "data") for menu in forms.MENUS),
        Input("overview-changed", "data"),
    )
    def catch_up(_: str) -> tuple:
        listed = resources(site.workspace)
        return _holdings(site, listed), _resources(listed), *forms.menu_options(listed)

    @app.callback(Input({"stale_source": ALL, "stale_target": ALL}, "n_clicks"))
    def renew(clicks: list[int | None]) -> None:
        if any(clicks) and (id := ctx.triggered_id):
            align_again(site, read_run(site.graph, id["stale_source"], id["stale_target"]))


def _holdings(site: Site, listed: list[Row]) -> list[Any]:
    loaded, runs = [r for r in listed if r["loaded"]], list_runs(site.graph)
    if not loaded:
        advice = "Run `framebridge up` for the default resources, or add one below."
        return [widgets.empty_state("Nothing is loaded yet", advice)]
    totals = (
        (len(loaded), "resources"),
        (len({resource["language"] for resource in loaded}), "languages"),
        (sum(resource["frames"] for resource in loaded), "frames"),
        (sum(resource["units"] for resource in loaded), "lexical units"),
        (len(runs), "aligned pairs"),
    )
    return [
        widgets.figures(*((f"{count:,}", label) for count, label in totals)),
        widgets.card("Alignments", _alignments(runs)),
    ]


def _alignments(runs: list[Row]) -> Any:
    if not runs:
        return widgets.muted("None yet. They appear here as they finish. Start one below.")
    rows = [
        (
            html.A(pair_name(run), href=pair_href("/sankey", run)),
            _accuracy(run),
            f"{run['n']:,}" if run.get("n") else "",
            _evidence(run),
            _freshness(run),
            html.A("Review", href=pair_href("/review", run)),
        )
        for run in runs
    ]
    head = "Pair", "Right at once", "Gold frames", "Evidence", "Aligned", ""
    return widgets.table(head, rows, "alignments")


def _accuracy(run: Row) -> Any:
    if run.get("accuracy") is None:
        return widgets.muted("no gold")
    bar = widgets.score_bar(run["accuracy"], widgets.percent(run["accuracy"]))
    return html.A(bar, href=pair_href("/accuracy", run), title="Accuracy")


def _evidence(run: Row) -> str:
    if ranked_by(run) != "combined":
        return f"ranked by {ranked_by(run)}"
    text = "all" if tuple(run["using"]) == KINDS else ", ".join(run["using"])
    if run.get("judged_by") not in (None, run["using"]):
        text += f"; measured on {' and '.join(run['judged_by'])} alone"
    return text


def _freshness(run: Row) -> Any:
    if not run["stale"]:
        return run["created"][:10]
    id = {"stale_source": run["source"], "stale_target": run["target"]}
    again = widgets.button("Align again", id, size="compact-xs")
    return [widgets.badge("stale", "warning"), " ", again]


def _resources(listed: list[Row]) -> Static:
    rows = [
        (
            html.Span(
                [
                    html.B(r["name"]),
                    widgets.muted(f"{r['title'].removesuffix(r['version'])} {r['version']}"),
                ],
                title=r["citation"],
            ),
            r["language"],
            *(f"{r[count]:,}" if r[count] else "–" for count in _COUNTS),
            "–" if r.get("coverage") is None else f"{r['coverage']:.0%}",
            r["licence"],
        )
        for r in listed
        if r["loaded"]
    ]
    head = "Resource", "Language", *map(str.title, _COUNTS), "Units with a synset", "Licence"
    return Static(rows and widgets.card("Resources", widgets.table(head, rows, "resources")))


PAGE = Page("/", "Overview", layout, connect)
