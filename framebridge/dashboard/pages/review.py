"""Judge matches, one source frame at a time."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, State, ctx, dcc, html, set_props

from framebridge.dashboard import widgets
from framebridge.dashboard.desk import KINDS, Desk
from framebridge.dashboard.desk_view import action, parts
from framebridge.dashboard.downloads import download
from framebridge.dashboard.page import Page, Query, setting
from framebridge.dashboard.pairs import align_again, chosen_run, pair_href, pair_menu
from framebridge.dashboard.site import Site
from framebridge.dashboard.static import Static
from framebridge.errors import FramebridgeError
from framebridge.graph.alignments import list_runs, read_run
from framebridge.graph.browsing import read_frame_names
from framebridge.graph.connection import Row
from framebridge.jobs.export import export
from framebridge.jobs.verdicts import MAX_NOTE_LENGTH

PATH = "/review"
_DECISIONS = {
    "accept": ("Accept", "A", "The two frames match"),
    "reject": ("Reject", "R", "This candidate is wrong"),
    "broader": ("Broader", "B", "The candidate is the broader"),
    "narrower": ("Narrower", "N", "The candidate is the narrower"),
    "no_match": ("No match", "X", "No frame of the target resource matches"),
}
_PARTS = ("review-queue", "review-frame", "review-candidates", "review-detail")
_EXPORTS = {"review-tsv": "tsv", "review-sssom": "sssom.tsv"}


def layout(site: Site, query: Query) -> list[Any]:
    runs = list_runs(site.graph)
    run = chosen_run(runs, query)
    desk = Desk(site, run, query.choice("kind", list(KINDS)))
    desk.open(query.text("frame"), query.text("candidate"))
    queue, frame, candidates, detail = (
        html.Div(Static(part), id=id, className="stack")
        for id, part in zip(_PARTS, parts(desk), strict=True)
    )
    views = {pair_href(PATH, run, kind=kind): label for kind, label in KINDS.items()}
    side = widgets.card(
        None,
        pair_menu(PATH, runs, run, "100%"),
        widgets.choice_of_views("Queue", pair_href(PATH, run, kind=desk.kind), views, "100%"),
        queue,
        widgets.tools(action("Back", "step", -1, "K"), action("Skip", "step", 1, "J")),
        widgets.button("Retrain on the verdicts", "review-retrain"),
        widgets.tools(
            widgets.button("Export TSV", "review-tsv", size="compact-sm", flex="auto"),
            widgets.button("Export SSSOM", "review-sssom", size="compact-sm", flex="auto"),
        ),
    )
    work = [
        _verdict_bar(),
        widgets.columns(frame, widgets.card(None, candidates, _other(site, run))),
        detail,
    ]
    return [
        html.H1("Review", className="unseen"),
        widgets.stale_notice(run),
        widgets.keeping_input([side, html.Div(work, className="stack")], "sided", "review-action"),
        dcc.Store(id="review-desk", data=desk.saved()),
        dcc.Store(id="review-action"),
        *(widgets.fixed_setting("review", name, value) for name, value in _settings(desk).items()),
    ]


def connect(app: Dash, site: Site) -> None:
    @app.callback(
        Output("review-desk", "data"),
        Output(setting("review", "frame"), "value"),
        Output(setting("review", "candidate"), "value"),
        Output("review-other", "value"),
        *(Output(id, "children") for id in _PARTS),
        Input("review-action", "data"),
        Input("review-other", "value"),
        State("review-desk", "data"),
    )
    def act(chosen: Row, other: str | None, saved: Row) -> tuple:
        desk = Desk.restored(site, saved)
        if ctx.triggered_id == "review-other":
            chosen = {"action": "choose", "value": other or desk.candidate}
        try:
            _follow_run(desk)
            _carry_out(desk, chosen["action"], chosen.get("value", ""), chosen.get("note", ""))
        except FramebridgeError as error:
            widgets.notify(str(error), failed=True)
        settings = _settings(desk)
        return (
            desk.saved(),
            settings["frame"],
            settings["candidate"],
            None,
            *map(Static, parts(desk)),
        )

    @app.callback(Input("review-retrain", "n_clicks"), State("review-desk", "data"))
    def retrain(_: int, saved: Row) -> None:
        align_again(site, saved["run"])

    @app.callback(*(Input(id, "n_clicks") for id in _EXPORTS), State("review-desk", "data"))
    def save(*values: Any) -> None:
        source, target = values[-1]["run"]["source"], values[-1]["run"]["target"]
        ending = _EXPORTS[str(ctx.triggered_id)]
        with TemporaryDirectory() as folder:
            export(site.workspace, source, target, path := Path(folder, f"export.{ending}"))
            download(f"{source}-{target}.{ending}", path.read_text("utf-8"))


def _follow_run(desk: Desk) -> None:
    """After retraining, the queue is the new run's, and the frame on the desk stays."""
    run = read_run(desk.site.graph, desk.run["source"], desk.run["target"])
    if run["id"] != desk.run["id"]:
        desk.run = run
        desk.open(desk.item.frame if desk.item else "", desk.candidate)


def _carry_out(desk: Desk, name: str, value: Any, note: str) -> None:
    match name:
        case "judge":
            for old in desk.judge(value, note):
                said = " ".join(filter(None, (_DECISIONS[old.decision][0], old.note)))
                widgets.notify(f"This replaces the verdict “{said}”. Undo brings it back.")
            set_props("review-note", {"value": ""})
        case "choose":
            desk.candidate = value
        case "visit":
            desk.visit(value)
        case "step":
            desk.step(int(value))
        case "take back":
            desk.take_back(value)
        case "undo":
            desk.undo()


def _settings(desk: Desk) -> dict[str, str]:
    return {
        "source": desk.run["source"],
        "target": desk.run["target"],
        "kind": desk.kind,
        "frame": desk.item.frame if desk.item else "",
        "candidate": desk.candidate,
    }


def _verdict_bar() -> html.Div:
    buttons = [
        action(label, "judge", decision, key, title=meaning)
        for decision, (label, key, meaning) in _DECISIONS.items()
    ]
    note = dmc.TextInput(
        id="review-note",
        value="",
        placeholder="Note for the verdict",
        rightSection=html.Kbd("C"),
        inputProps={"aria-label": "Note", "maxLength": MAX_NOTE_LENGTH, "data-key": "c"},
        flex="1 1 150px",
    )
    bar = widgets.tools(*buttons, note, action("Undo", "undo", key="U"))
    return html.Div(bar, className="card verdicts")


def _other(site: Site, run: Row) -> dmc.Select:
    return dmc.Select(
        id="review-other",
        placeholder="Another frame, by name",
        data=read_frame_names(site.graph, run["target"]),
        searchable=True,
        selectFirstOptionOnChange=True,
        filter={"function": "namesHolding"},
        attributes={"input": {"aria-label": "Another frame", "data-key": "o"}},
        rightSection=html.Kbd("O"),
    )


PAGE = Page(PATH, "Review", layout, connect)
