"""Two tiny lexicons and an alignment, written straight to the graph: no reader and no model."""

from framebridge.graph import alignments, storing
from framebridge.graph.writer import writing
from framebridge.matches import FrameMatch, RoleMatch
from framebridge.model import Frame, LexicalUnit, Lexicon, Link, Resource, Role

ODD = "=Betaling [50%] #2"


def frame(name, roles, lemmas, definition=""):
    units = [LexicalUnit(lemma, "v") for lemma in lemmas]
    return Frame(name, definition, roles=[Role(role) for role in roles], units=units)


def english():
    return Lexicon(
        Resource("shop"),
        [
            frame("Commerce_buy", ["Buyer", "Goods"], ["buy", "purchase", "buy out"], "To buy."),
            frame("Commerce_sell", ["Seller", "Goods"], ["sell"]),
            frame("Commerce_pay", ["Buyer", "Money"], ["pay"]),
            frame("Getting", ["Recipient"], ["get", "but"]),
        ],
    )


def danish():
    return Lexicon(
        Resource("butik", language="da"),
        [
            frame("Køb", ["Køber", "Vare"], ["købe", "indkøbe"]),
            frame("Salg", ["Sælger"], ["sælge"]),
            frame(ODD, ["Køber"], ["betale"]),
            frame("Hygge", [], ["hygge"]),
        ],
        links=[
            Link("butik", "Køb", "shop", "commerce buy", "exact", [("Køber", "buyer")]),
            Link("butik", "Salg", "shop", "Getting", "broader"),
        ],
    )


FRAMES = [
    FrameMatch("Køb", "Commerce_buy", 0.9, 1, {"synset": 0.5, "centroid": 0.75}, "exact"),
    FrameMatch("Køb", "Getting", 0.06, 2, {"centroid": -0.25}),
    FrameMatch("Salg", "Commerce_sell", 0.85, 1, {"centroid": 0.7}, "exact"),
    FrameMatch("Salg", "Getting", 0.01, 2, {"centroid": 0.1}),
    FrameMatch(ODD, "Commerce_pay", 0.7, 1, {"centroid": 0.6}, "broader"),
    FrameMatch(ODD, "Commerce_buy", 0.02, 2, {"centroid": 0.3}),
    FrameMatch("Hygge", "Getting", 0.01, 1, {}, "exact"),
]
ROLES = [
    RoleMatch("Køb", "Commerce_buy", "Køber", "Buyer", 0.9),
    RoleMatch("Køb", "Commerce_buy", "Vare", "Goods", 0.8),
    RoleMatch("Køb", "Getting", "Køber", "Recipient", 0.6),
]


def store(graph, *given, digest="1"):
    for lexicon in given:
        with writing(graph) as writer:
            storing.replace_lexicon(writer, lexicon, {"digest": digest})


def remove(graph, name):
    with writing(graph) as writer:
        storing.remove_lexicon(writer, name)


def align(graph, frames=FRAMES, roles=ROLES, source="butik", target="shop"):
    run = {"source": source, "target": target, "methods": ["synset", "centroid"], "top": 20}
    with writing(graph) as writer:
        digests = {"source_digest": "1", "target_digest": "1"}
        alignments.replace_alignment(writer, run | digests, frames, roles, None)


def fill(workspace):
    store(workspace.graph, english(), danish())
    align(workspace.graph)
    return workspace


def links(graph, by):
    rows = graph.read(
        "MATCH (a)-[l:LINKED {by: $by}]->(b) RETURN [a.id, b.id, l.relation] AS link", by=by
    )
    return {tuple(row["link"]) for row in rows}
