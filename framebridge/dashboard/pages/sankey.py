"""The Sankey diagram of an aligned pair."""

from typing import Any

import dash_mantine_components as dmc
from dash import ClientsideFunction, Dash, Input, Output, State, ctx, html, no_update

from framebridge.dashboard import picks, widgets
from framebridge.dashboard.bands import MAX_BANDS, Choices, Diagram, diagram, far_end
from framebridge.dashboard.downloads import download_csv
from framebridge.dashboard.figures.sankey import COLOURS, sankey
from framebridge.dashboard.gold import gold_of
from framebridge.dashboard.page import Page, Query, every_setting, evidence_href, href, setting
from framebridge.dashboard.pairs import chosen_run, pair_menu
from framebridge.dashboard.site import Site
from framebridge.dashboard.static import Static
from framebridge.graph.alignments import list_runs
from framebridge.graph.browsing import find_polysemous_lemma
from framebridge.graph.connection import Row
from framebridge.model import frame_name

PATH = "/sankey"
_EXAMPLE_SENSES = 7
_FAIR = "centroid"  # opens a pair whose equal names would give a row of parallel bands


def layout(site: Site, query: Query) -> list[Any]:
    runs = list_runs(site.graph)
    choices = _choices(site, runs, query)
    figure, note, rows = _drawn(site, choices, query)
    saving = [
        widgets.button(label, f"sankey-{label.lower()}", size="compact-sm")
        for label in ("PNG", "SVG", "CSV")
    ]
    return [
        html.H1("Sankey diagram", className="unseen"),
        widgets.stale_notice(choices.run),
        widgets.card(None, _scoring(runs, choices), _picking(choices)),
        widgets.card(
            None,
            widgets.spread(widgets.legend(COLOURS), widgets.tools("Save as", *saving)),
            html.Div(note, id="sankey-note", role="status"),
            widgets.plot(figure, id="sankey-diagram"),
        ),
        html.Div(rows, id="sankey-rows"),
    ]


def connect(app: Dash, site: Site) -> None:
    @app.callback(
        Output("sankey-diagram", "figure"),
        Output("sankey-note", "children"),
        Output("sankey-rows", "children"),
        Output("sankey-diagram", "style"),
        Output("sankey-neighbourhood", "hidden"),
        Input(every_setting("sankey"), "value"),
    )
    def redraw(_: list) -> tuple:
        query = Query.of_controls(ctx.inputs_list[0])
        choices = _choices(site, list_runs(site.graph), query)
        figure, note, rows = _drawn(site, choices, query)
        return figure, note, rows, widgets.plot_size(figure), choices.method != "lu_neighbours"

    @app.callback(Input("sankey-csv", "n_clicks"), State(every_setting("sankey"), "value"))
    def save_rows(*_: Any) -> None:
        choices = _choices(site, list_runs(site.graph), Query.of_controls(ctx.states_list[0]))
        rows = [band[:4] for band in diagram(site, choices).bands]
        download_csv("sankey.csv", [("source", "target", "score", "gold"), *rows])

    def suggest(typed: str | None, picked: list[str], resource: str) -> Any:
        # A pick empties the text before it is in `picked`, and a menu drops what is no option.
        return picks.suggestions(site.graph, resource, typed, picked) if typed else no_update

    for side, resource in (("left", "source"), ("right", "target")):
        app.callback(
            Output(setting("sankey", side), "data"),
            Input(setting("sankey", side), "searchValue"),
            State(setting("sankey", side), "value"),
            State(setting("sankey", resource), "value"),
        )(suggest)
    app.clientside_callback(
        ClientsideFunction("navigation", "followPoint"), Input("sankey-diagram", "clickData")
    )
    app.clientside_callback(
        ClientsideFunction("sankey", "savePicture"),
        Input("sankey-png", "n_clicks"),
        Input("sankey-svg", "n_clicks"),
    )


def _choices(site: Site, runs: list[Row], query: Query) -> Choices:
    run = chosen_run(runs, query)
    left, right = (query.texts(side)[: picks.MAX_PICKS] for side in ("left", "right"))
    opening = "left" not in query and "right" not in query
    fair = opening and _matched_by_name(site, run)
    methods = sorted(run["methods"], key=lambda method: not (fair and method == _FAIR))
    return Choices(
        run=run,
        onward=_onward_runs(runs, run).get(query.text("then")),
        method=query.choice("method", methods),
        threshold=query.number("threshold", 0.05, 0, 1),
        top=query.number("top", 2 if fair else 3, 1, 20),
        k=query.number("k", 5, 1, 20),
        t=query.number("t", 0.3, 0, 1),
        left=_example(site, run) if opening else left,
        right=right,
        only_picked=query.text("show") == "between",
    )


def _onward_runs(runs: list[Row], run: Row) -> dict[str, Row]:
    """The runs that can continue a diagram, by their third resource. Forward ones prevail."""
    middle = run["target"]
    touching = [r for end in ("target", "source") for r in runs if r[end] == middle]
    return {far: r for r in touching if (far := far_end(r, middle)) != run["source"]}


def _matched_by_name(site: Site, run: Row) -> bool:
    return (
        {"combined", _FAIR} <= set(run["methods"])
        and "names" in run["using"]
        and gold_of(site, run).by_names
    )


def _example(site: Site, run: Row) -> list[str]:
    """A word with several frames shows at a glance how its senses part ways."""
    lemma = site.remember(
        ("example", run["id"]), lambda: find_polysemous_lemma(site.graph, run, _EXAMPLE_SENSES)
    )
    return [f"word:{lemma}"] if lemma else []


def _scoring(runs: list[Row], choices: Choices) -> html.Div:
    run = choices.run
    neighbourhood = [
        _number("k", "Neighbours k", choices.k, 1, 20),
        _number("t", "Cosine t", choices.t, 0, 1),
    ]
    return widgets.tools(
        widgets.fixed_setting("sankey", "source", run["source"]),
        widgets.fixed_setting("sankey", "target", run["target"]),
        pair_menu(PATH, runs, run),
        dmc.Select(
            id=setting("sankey", "then"),
            label="Then",
            placeholder="A third resource",
            data=sorted(_onward_runs(runs, run)),
            value=choices.onward and far_end(choices.onward, run["target"]),
            clearable=True,
            w=175,
        ),
        widgets.menu(setting("sankey", "method"), "Method", run["methods"], choices.method, 210),
        _number("threshold", "Threshold", choices.threshold, 0, 1),
        _number("top", "Top k", choices.top, 1, 20),
        html.Div(
            neighbourhood,
            id="sankey-neighbourhood",
            className="tools",
            hidden=choices.method != "lu_neighbours",
        ),
    )


def _number(name: str, label: str, value: float, low: int, high: int) -> dmc.NumberInput:
    return dmc.NumberInput(
        id=setting("sankey", name),
        label=label,
        value=value,
        min=low,
        max=high,
        step=0.05 if high == 1 else 1,
        allowDecimal=high == 1,
        allowNegative=False,
        decimalScale=3,
        w=100,
    )


def _picking(choices: Choices) -> html.Div:
    def picker(side: str, resource: str, picked: list[str]) -> html.Div:
        menu = dmc.MultiSelect(
            id=setting("sankey", side),
            label=f"Frames of {resource}",
            placeholder="Name, word or family",
            data=picks.options(picked),
            value=picked,
            searchable=True,
            clearable=True,
            hidePickedOptions=True,
            selectFirstOptionOnChange=True,
            filter={"function": "keepAll"},
            maxValues=picks.MAX_PICKS,
            maxDropdownHeight=420,
            nothingFoundMessage="Type the start of a word, or part of a frame's name",
        )
        return html.Div(menu, className="picker")

    shown = {"touching": "All their bands", "between": "Only between them"}
    show = "between" if choices.only_picked else "touching"
    return widgets.tools(
        picker("left", choices.run["source"], choices.left),
        picker("right", choices.run["target"], choices.right),
        widgets.menu(setting("sankey", "show"), "Show", shown, show, 190),
    )


def _drawn(site: Site, choices: Choices, query: Query) -> tuple[Row, Any, Static]:
    """The figure, the words above it, and the rows below it."""
    pair = {"source": choices.run["source"], "target": choices.run["target"]}

    def isolate(place: int, frame: str) -> str:
        pick = f"frame:{frame_name(frame)}"
        if place == 2 and (run := choices.onward):
            side = "left" if frame.startswith(run["source"] + ":") else "right"
            return href(PATH, source=run["source"], target=run["target"], **{side: pick})
        left, right = ([], pick) if place else (pick, [])
        return query.address(PATH, **pair, left=left, right=right)

    drawn = diagram(site, choices)
    return sankey(drawn, isolate), _note(site, drawn, choices), Static(drawn.bands and _rows(drawn))


def _rows(drawn: Diagram) -> html.Section:
    rows = [
        (
            widgets.frame_link(band.source),
            widgets.frame_link(band.target),
            widgets.score_bar(band.score),
            band.gold.removeprefix("gold "),
            html.A("Evidence", href=evidence_href(band.source, band.target)),
        )
        for band in drawn.bands
    ]
    return widgets.card("Rows", widgets.table(("Source", "Target", "Score", "Gold", ""), rows))


def _note(site: Site, drawn: Diagram, choices: Choices) -> Any:
    if not drawn.bands:
        advice = "Lower the threshold, raise top k, or pick other frames."
        return widgets.empty_state(f"No match reaches {choices.threshold:g} here", advice)
    if drawn.cut:
        return widgets.notice(
            f"The diagram is cut to the {MAX_BANDS} strongest bands between two columns. "
            f"Pick {'fewer ' * bool(drawn.picked)}frames or raise the threshold to see the rest."
        )
    hint = "Click a band for its evidence, or a frame to see it alone."
    if _matched_by_name(site, choices.run) and choices.method in ("combined", _FAIR):
        hint += f" These two share frame names, which combined reads. {_FAIR} reads only words."
    return widgets.muted(hint)


PAGE = Page(PATH, "Sankey", layout, connect)
