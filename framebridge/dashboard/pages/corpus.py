"""The stored results on parallel text, a tab for each kind."""

from typing import Any, NamedTuple

from dash import ClientsideFunction, Dash, Input, html

from framebridge.dashboard import widgets
from framebridge.dashboard.page import Page, Query, href
from framebridge.dashboard.parallel import divergences, reports
from framebridge.dashboard.site import Site
from framebridge.graph.corpus import list_studies, read_report

PATH = divergences.PATH


class _Part(NamedTuple):
    title: str
    purpose: str
    command: str


_PARTS = {
    "divergences": _Part(
        "Divergences",
        "Where two languages frame the same event differently.",
        "divergences SOURCE TARGET --target-lang CODE",
    ),
    "sentences": _Part(
        "Sentences", "Which sentences translate each other.", "sentences SOURCE TARGET"
    ),
    "words": _Part("Words", "Which words translate each other.", "words SOURCE TARGET"),
    "projection": _Part(
        "Projection",
        "Predicates and roles carried onto a translation.",
        "project SOURCE TARGET --target-lang CODE -o FILE",
    ),
    "score": _Part("Scores", "A projection against its gold.", "score GOLD PREDICTED"),
    "agreement": _Part(
        "Agreement", "Two annotations of one text, compared by F1.", "agree FIRST SECOND"
    ),
    "translations": _Part(
        "Translations",
        "Which predicates and roles survive translation.",
        "check SOURCE TRANSLATION...",
    ),
    "reranking": _Part(
        "Reranking", "The candidate translations that keep the roles best.", "rerank SOURCE NBEST"
    ),
    "amr": _Part("AMR", "Graphs in another resource's frames and roles.", "amr GRAPHS"),
    "smatch": _Part("Smatch", "How alike two files of graphs are.", "smatch GRAPHS GOLD"),
}


def layout(site: Site, query: Query) -> list[Any]:
    studies = list_studies(site.graph)
    stored = {study["kind"] for study in studies}
    kind = query.choice("kind", sorted(_PARTS, key=lambda kind: kind not in stored))
    part, names = _PARTS[kind], [study["name"] for study in studies if study["kind"] == kind]
    tabs = html.Nav([_tab(other, kind, other in stored) for other in _PARTS], className="parts")
    if not names:
        advice = f"{part.purpose} Run `framebridge corpus {part.command} --name NAME` to see it."
        return [
            widgets.heading("Parallel text"),
            tabs,
            widgets.empty_state("Nothing is stored here yet", advice),
        ]
    name = query.choice("name", names)
    views = {href(PATH, kind=kind, name=other): other for other in names}
    choice = widgets.choice_of_views("Result", href(PATH, kind=kind, name=name), views, 280)
    report = read_report(site.graph, name, kind)
    if kind == "divergences":
        content = divergences.view(site.graph, name, report, query)
    else:
        content = reports.view(report)
    return [widgets.heading("Parallel text", part.purpose, choice), tabs, *content]


def connect(app: Dash, site: Site) -> None:
    app.clientside_callback(
        ClientsideFunction("navigation", "followPoint"), Input(divergences.DIAGRAM, "clickData")
    )


def _tab(kind: str, current: str, stored: bool) -> html.A:
    address, state = href(PATH, kind=kind), widgets.current(kind == current)
    return html.A(_PARTS[kind].title, href=address, className="" if stored else "unused", **state)


PAGE = Page(PATH, "Corpus", layout, connect)
