"""A console for read-only Cypher."""

from typing import Any

import dash_mantine_components as dmc
from dash import ClientsideFunction, Dash, Input, Output, State, html

from framebridge.dashboard import answers, widgets
from framebridge.dashboard.cookbook import RECIPES, SCHEMA
from framebridge.dashboard.downloads import download_csv
from framebridge.dashboard.page import Page, Query, href, setting
from framebridge.dashboard.site import Site
from framebridge.graph.guard import QueryError, run_read_only

PATH = "/cypher"
_SECONDS = 10
_ROWS_SHOWN = 1000
_ROWS_SAVED = 100_000
_VIEWS = ["table", "graph"]


def layout(site: Site, query: Query) -> list[Any]:
    text = query.text("query", RECIPES[0].query)
    examples = [
        html.A(
            recipe.question,
            href=href(PATH, query=recipe.query, view="graph" if "path" in recipe.query else None),
            className="row",
            **widgets.current(recipe.query == text),
        )
        for recipe in RECIPES
    ]
    editor = dmc.Textarea(
        id="cypher-text",
        label="A query that only reads",
        value=text,
        autosize=True,
        minRows=5,
        maxRows=18,
        spellCheck=False,
        className="editor",
    )
    view = dmc.SegmentedControl(
        id=setting("cypher", "view"),
        data=[{"value": view, "label": view.title()} for view in _VIEWS],
        value=query.choice("view", _VIEWS),
    )
    run = widgets.button("Run", "cypher-run", "Ctrl+Enter", variant="filled")
    work = [
        widgets.card(
            None,
            editor,
            widgets.spread(run, widgets.tools(view, widgets.button("Save as CSV", "cypher-csv"))),
        ),
        html.Section(widgets.muted("Running…"), id="cypher-answer", className="card"),
        widgets.card("Schema", html.Pre(SCHEMA)),
    ]
    side = widgets.card("Examples", html.Div(examples, className="list"))
    return [
        html.H1("Cypher", className="unseen"),
        widgets.keeping_input([side, html.Div(work, className="stack")], "sided"),
        widgets.fixed_setting("cypher", "query", text),
    ]


def connect(app: Dash, site: Site) -> None:
    @app.callback(
        Output("cypher-answer", "children"),
        Output(setting("cypher", "query"), "value"),
        Input("cypher-run", "n_clicks"),
        Input(setting("cypher", "view"), "value"),
        State("cypher-text", "value"),
        prevent_initial_call=False,
    )
    def run(_: int, view: str, text: str) -> tuple[Any, str]:
        return _answer(site, text, view), text

    @app.callback(Input("cypher-csv", "n_clicks"), State("cypher-text", "value"))
    def save(_: int, text: str) -> None:
        answer = run_read_only(site.graph, text, max_rows=_ROWS_SAVED, seconds=_SECONDS)
        if answer.cut:
            raise QueryError(
                f"There are more than {_ROWS_SAVED:,} rows. Add a LIMIT, or use framebridge cypher."
            )
        rows = (list(map(answers.cell, record)) for record in answer.records)
        download_csv("query.csv", [answer.columns, *rows])

    app.clientside_callback(
        ClientsideFunction("navigation", "followPoint"), Input("cypher-graph", "tapNodeData")
    )


def _answer(site: Site, text: str, view: str) -> Any:
    if not text.strip():
        return widgets.empty_state("There is no query", "Write one, or choose an example.")
    try:
        answer = run_read_only(site.graph, text, max_rows=_ROWS_SHOWN, seconds=_SECONDS)
    except QueryError as error:
        return html.Pre(str(error), className="refusal", role="alert")
    if not (count := len(answer.records)):
        advice = "Names are case-sensitive, and the Overview lists what is loaded and aligned."
        return widgets.empty_state("No rows", advice)
    said = widgets.muted(f"{count:,} row{'s' * (count > 1)}")
    if answer.cut:
        said = widgets.notice(f"These are the first {count:,} rows. Save as CSV for more.")
    return [said, answers.as_graph(answer) if view == "graph" else answers.as_table(answer)]


PAGE = Page(PATH, "Cypher", layout, connect)
