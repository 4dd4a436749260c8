"""All that is known of one frame."""

from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any

from dash import ClientsideFunction, Dash, Input, html

from framebridge.dashboard import widgets
from framebridge.dashboard.comparison import existing_frame, lemmas
from framebridge.dashboard.figures.network import family
from framebridge.dashboard.page import Page, Query, evidence_href, href
from framebridge.dashboard.sentences import Colours, colours_of, examples, role_mark
from framebridge.dashboard.site import Site
from framebridge.dashboard.static import Static
from framebridge.dashboard.widgets import card, column, frame_link
from framebridge.graph import browsing
from framebridge.graph.connection import Graph, Row
from framebridge.graph.examples import read_valences
from framebridge.matches import NO_MATCH
from framebridge.model import Frame, frame_name

_rank = attrgetter("rank")
_UNIT_COLUMNS = [
    column("lemma", "Lemma", link="search"),
    column("pos", "POS", flex=0, width=80),
    column("definition", "Definition", flex=3),
    column("synsets", "Synsets", flex=3),
]
_VALENCE_COLUMNS = [
    column("lemma", "Lemma"),
    column("valence", "Pattern", flex=5),
    column("count", "Sentences", "count"),
]
_FILLER_COLUMNS = [
    column("role", "Role"),
    column("kind", "Kind"),
    column("verb", "With the verb sense", flex=3),
    column("concepts", "BabelNet concepts", flex=2),
]


def layout(site: Site, query: Query) -> list[Any]:
    graph, id = site.graph, query.text("id")
    frame = existing_frame(graph, id)
    colours = colours_of(role.name for role in frame.roles if role.core)
    valences = read_valences(graph, id)
    return [
        widgets.heading([frame.name, " ", widgets.badge(id.partition(":")[0])]),
        Static(widgets.columns(_meaning(frame, colours), _matches(graph, id))),
        _relations(graph, id),
        Static(_roles(frame, colours)),
        *_units_and_fillers(graph, frame),
        Static(card("Examples", examples(graph, id, colours, 8))),
        card("Valence patterns", widgets.grid(_VALENCE_COLUMNS, valences)) if valences else None,
    ]


def connect(app: Dash, site: Site) -> None:
    app.clientside_callback(
        ClientsideFunction("navigation", "followPoint"), Input("frame-family", "tapNodeData")
    )


def _meaning(frame: Frame, colours: Colours) -> html.Section:
    return card(
        "Definition",
        html.P(frame.definition or "This resource gives none.", className="lines"),
        widgets.facts(
            ("In English", frame.english_name),
            ("Units", lemmas(frame)),
            ("Core roles", [role_mark(name, name, colours) for name in colours]),
            ("Core sets", "; ".join(", ".join(roles) for roles in frame.core_sets)),
            ("Semantic types", ", ".join(frame.semantic_types)),
            ("Note", frame.note),
        ),
    )


def _matches(graph: Graph, id: str) -> html.Section:
    rows = [
        (resource * (place == 0), frame_link(match["id"]), _score(match), _how(match))
        for resource, group in groupby(_counterparts(graph, id), itemgetter("resource"))
        for place, match in enumerate(group)
    ]
    if not rows:
        again = html.A("Align its resource", href=href("/", source=id.partition(":")[0]))
        return card("Best matches", widgets.muted(["No good one is stored. ", again]))
    table = widgets.table(("Resource", "Frame", "Score", ""), rows)
    return card("Best matches", table, note="Click a score for its evidence.")


def _counterparts(graph: Graph, id: str) -> list[Row]:
    """For each resource: good matches, else linked frames, else those of the surest match."""

    def good(frame: str, top: int) -> list[Row]:
        found = browsing.read_counterparts(graph, frame, top)
        return [m for m in found if m["score"] >= NO_MATCH or m["rank"] == 1 or m["linked"]]

    found = good(id, 3)
    offers = [browsing.read_linked(graph, id, 3)]
    pivot = max(found, key=itemgetter("score"), default=None)
    if pivot and pivot["score"] >= NO_MATCH:
        offers.append([match | {"through": pivot["id"]} for match in good(pivot["id"], 1)])
    for offer in offers:
        reached = {id.partition(":")[0], *(match["resource"] for match in found)}
        found += [match for match in offer if match["resource"] not in reached]
    return found


def _score(match: Row) -> html.A:
    shown = "Compare" if match["score"] is None else widgets.score_bar(match["score"])
    return html.A(shown, href=evidence_href(match["source"], match["target"]), title="Evidence")


def _how(match: Row) -> Any:
    if "through" in match:
        return widgets.muted(f"through {frame_name(match['through'])}")
    return widgets.badge("linked", "good") if match["linked"] else None


def _relations(graph: Graph, id: str) -> html.Section | None:
    if not (relations := browsing.read_relations(graph, id)):
        return None
    rows = [(frame_link(r["parent"]), r["type"], frame_link(r["child"])) for r in relations]
    listed = widgets.table(("Parent", "Relation", "Child"), rows)
    return card(
        "Relations",
        family("frame-family", id, relations),
        Static(html.Details([html.Summary("As a list"), listed])),
        note="Arrows lead from parent to child. Click a frame to walk to it.",
    )


def _roles(frame: Frame, colours: Colours) -> html.Section | None:
    rows = [
        (
            role_mark(role.name, role.name, colours) if role.core else role.name,
            "core" * role.core,
            role.definition,
            ", ".join(filter(None, [role.function, *role.semantic_types, *role.preferences])),
        )
        for role in sorted(frame.roles, key=lambda role: not role.core)
    ]
    table = widgets.table(("Role", "", "Definition", "Types and preferences"), rows, "roles")
    return card(f"Roles ({len(rows)})", table) if rows else None


def _units_and_fillers(graph: Graph, frame: Frame) -> list[html.Section]:
    fillers = [(role, filler) for role in frame.roles for filler in role.fillers]
    ids = {sense.synset for unit in frame.units for sense in unit.senses}
    synsets = browsing.read_synsets(graph, [*ids, *(filler.synset for _, filler in fillers)])

    def described(id: str) -> str:
        return f"{', '.join(synsets[id]['lemmas'][:3])}: {synsets[id]['gloss']}"

    units = [
        {
            "lemma": unit.lemma,
            "search": href("/search", q=unit.lemma),
            "pos": unit.pos,
            "definition": unit.definition,
            "synsets": " · ".join(described(s.synset) for s in sorted(unit.senses, key=_rank)[:3]),
        }
        for unit in frame.units
    ]
    filled = [
        {"role": role.name, "kind": kind, "verb": described(synset), "concepts": ", ".join(ids)}
        for role, (kind, synset, ids) in fillers
    ]
    parts = (
        ("Lexical units", _UNIT_COLUMNS, units),
        ("Arguments of particular senses", _FILLER_COLUMNS, filled),
    )
    return [
        card(f"{title} ({len(rows):,})", widgets.grid(widgets.filled(columns, rows), rows))
        for title, columns, rows in parts
        if rows
    ]


PAGE = Page("/frame", "Frame", layout, connect, in_menu=False)
