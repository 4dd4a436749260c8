"""How often each method finds the gold frame."""

from typing import Any

from dash import Dash, Input, Output, ctx, html

from framebridge.dashboard import widgets
from framebridge.dashboard.figures import accuracy as figures
from framebridge.dashboard.page import Page, Query, every_setting, evidence_href, setting
from framebridge.dashboard.pairs import chosen_run, pair_href, pair_menu, pair_name
from framebridge.dashboard.site import Site
from framebridge.dashboard.widgets import card, column, columns, percent, plot
from framebridge.errors import FramebridgeError
from framebridge.graph.alignments import list_runs, read_evaluation
from framebridge.graph.connection import Row
from framebridge.model import frame_id

PATH = "/accuracy"
_RANKERS = {
    "combined": "combined is the learned ranker, and never saw the frame that it is judged on.",
    "shipped": "shipped is that ranker without this pair's gold.",
    "baseline": "baseline is a logistic regression over ViToXF's methods.",
}
_METHOD_COLUMNS = [
    column("method", "Method", minWidth=190),
    column("1", "k = 1", "share"),
    column("interval", "95% interval", type="rightAligned", flex=0, width=135, sortable=False),
    column("5", "k = 5", "share"),
    column("20", "k = 20", "share"),
    column("mrr", "MRR", "score"),
    column("family", "Family", "share"),
    column("equal_names", "Equal names", "share", width=125),
    column("other_names", "Other names", "share", width=125),
]
_ERROR_COLUMNS = [
    column("source", "Source frame"),
    column("predicted", "Put first", link="predicted_evidence"),
    column("score", "Score", "score"),
    column("gold", "Gold", link="gold_evidence"),
    column("rank", "Gold's rank", "count", width=120),
]


def layout(site: Site, query: Query) -> list[Any]:
    runs = list_runs(site.graph)
    run = chosen_run(runs, query)
    top = widgets.heading(f"Accuracy of {pair_name(run)}", None, pair_menu(PATH, runs, run))
    if not (evaluation := _evaluation(site, run)):
        advice = (
            "Nobody has linked these two resources. Judge some matches and retrain, or align "
            "them again with a gold file on the Overview."
        )
        review = "Review matches", pair_href("/review", run)
        return [top, widgets.empty_state("There is no gold to measure against", advice, review)]
    methods, correlation = evaluation["methods"], evaluation["correlation"]
    compared = _compared(methods, query)
    curves, histogram = _comparison(methods, compared)
    return [
        top,
        widgets.stale_notice(run),
        _headline(evaluation),
        _protocol(evaluation),
        card(
            None,
            widgets.spread(
                html.H2("k-best accuracy, with 95% intervals"),
                widgets.tools(
                    widgets.fixed_setting("accuracy", "source", run["source"]),
                    widgets.fixed_setting("accuracy", "target", run["target"]),
                    widgets.menu(
                        setting("accuracy", "method"), "Highlight", list(methods), compared, 220
                    ),
                ),
            ),
            plot(curves, id="accuracy-curves"),
        ),
        _methods(methods),
        columns(
            card("Scores of the highlighted method", plot(histogram, id="accuracy-scores")),
            card("How methods correlate", plot(figures.correlations(**correlation)))
            if len(correlation["methods"]) > 1
            else None,
        ),
        columns(
            card(
                "Keeping the best matches above a threshold",
                plot(figures.thresholds(evaluation["thresholds"])),
            ),
            card(
                "Is a score a probability?",
                plot(figures.calibration(evaluation["calibration"], evaluation["ranked_by"])),
            ),
        ),
        _errors(run, evaluation),
    ]


def connect(app: Dash, site: Site) -> None:
    @app.callback(
        Output("accuracy-curves", "figure"),
        Output("accuracy-scores", "figure"),
        Input(every_setting("accuracy"), "value"),
    )
    def highlight(_: list) -> tuple[Row, Row]:
        query = Query.of_controls(ctx.inputs_list[0])
        evaluation = _evaluation(site, chosen_run(list_runs(site.graph), query))
        if not evaluation:
            raise FramebridgeError("This pair has no gold any more.")
        return _comparison(evaluation["methods"], _compared(evaluation["methods"], query))


def _evaluation(site: Site, run: Row) -> Row | None:
    """A run's evaluation, with the best method first."""
    found = site.remember(
        ("evaluation", site.state(), run["id"]), lambda: read_evaluation(site.graph, run["id"])
    )
    if not found or not found["n"]:
        return None
    ranked = sorted(found["methods"].items(), key=lambda item: -item[1]["accuracy"]["1"])
    return found | {"methods": dict(ranked)}


def _single_methods(methods: dict[str, Row]) -> list[str]:
    return [name for name in methods if name not in _RANKERS]


def _compared(methods: dict[str, Row], query: Query) -> str:
    return query.choice("method", [*_single_methods(methods), *methods])


def _comparison(methods: dict[str, Row], compared: str) -> tuple[Row, Row]:
    curves = figures.k_best_curves(methods, compared)
    return curves, figures.distribution(methods[compared]["distribution"])


def _headline(evaluation: Row) -> html.Div:
    methods = evaluation["methods"]
    combined = methods[evaluation["ranked_by"]]
    shown = [
        (combined["accuracy"]["1"], f"right at once ({_interval(combined)})"),
        (combined["accuracy"]["5"], "right within five"),
        (combined["family_accuracy"]["1"], "right or a close relative"),
    ]
    if evaluation["ranked_by"] == "combined":
        shown += [
            (methods[m]["accuracy"]["1"], f"by {m} alone") for m in _single_methods(methods)[:1]
        ]
    if roles := evaluation["roles"]:
        shown.append((roles["accuracy"], f"of {roles['n']:,} roles right"))
    return widgets.figures(*((percent(share), label) for share, label in shown))


def _protocol(evaluation: Row) -> html.Section:
    hidden = ", ".join(evaluation["hidden"]) or "nothing"
    return card(
        None,
        widgets.facts(
            ("Gold", f"{evaluation['n']:,} source frames, by {evaluation['gold']}"),
            ("Methods read", ", ".join(evaluation["using"])),
            ("Hidden from them", ". ".join(filter(None, (hidden, evaluation["why_hidden"])))),
        ),
    )


def _interval(result: Row) -> str:
    return "{:.1%}–{:.1%}".format(*result["interval"]["1"])


def _methods(methods: dict[str, Row]) -> html.Section:
    groups = ("equal_names", "other_names")
    rows = [
        result["accuracy"]
        | {group: result[group]["accuracy"]["1"] for group in groups}
        | {"method": name, "interval": _interval(result), "mrr": result["mrr"]}
        | {"family": result["family_accuracy"]["1"]}
        for name, result in methods.items()
    ]
    equal, other = (next(iter(methods.values()))[group]["n"] for group in groups)
    notes = [
        "Family also counts a relative of the gold frame, at k = 1.",
        f"Of the gold pairs, {equal:,} have equal names and {other:,} do not.",
        *(text for name, text in _RANKERS.items() if name in methods),
    ]
    table = widgets.grid(widgets.filled(_METHOD_COLUMNS, rows), rows, shown=len(rows))
    return card("Every method", table, note=" ".join(notes))


def _errors(run: Row, evaluation: Row) -> html.Section:
    def evidence(source: str, target: str | None) -> str | None:
        ids = frame_id(run["source"], source), frame_id(run["target"], target or "")
        return evidence_href(*ids) if target else None

    rows = [
        error
        | {
            "gold": ", ".join(error["gold"]),
            "predicted_evidence": evidence(error["source"], error["predicted"]),
            "gold_evidence": evidence(error["source"], error["gold"][0]),
        }
        for error in evaluation["errors"]
    ]
    if not rows:
        return card("Errors", widgets.muted("Every gold frame was put first."))
    note = (
        f"Frames for which {evaluation['ranked_by']} put a wrong frame first, the surest first. "
        "Click a target for the evidence. Gold without a rank had no score."
    )
    if evaluation["using"] != run["using"] and evaluation["ranked_by"] == "combined":
        note += " The evidence shows the stored alignment, from which less was hidden."
    return card("Errors", widgets.grid(_ERROR_COLUMNS, rows, id="accuracy-errors"), note=note)


PAGE = Page(PATH, "Accuracy", layout, connect)
