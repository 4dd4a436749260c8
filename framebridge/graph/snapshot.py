"""All of framebridge's nodes and edges as lines of JSON, and back.

The first line holds the format version. Then come nodes, `[labels, properties]`, and then edges,
`[type, properties, start, end]`, whose ends are places in the list of nodes.
"""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from framebridge.graph.connection import Graph
from framebridge.graph.schema import FORMAT_VERSION, check_format
from framebridge.graph.writer import Writer

_CONTENT = "MATCH (n:Framebridge) WHERE NOT (n:FramebridgeStore OR n:Leftover)"
_line = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def dump(writer: Writer) -> Iterator[str]:
    """The writer's lock keeps the graph still meanwhile."""
    graph, places = writer.graph, dict[str, int]()
    yield _line({"format": FORMAT_VERSION})
    for labels in _kinds(graph):
        query = f"{_CONTENT} AND labels(n) = $labels RETURN elementId(n) AS id, n {{.*}} AS node"
        for row in graph.rows(query, {"labels": labels}):
            places[row["id"]] = len(places)
            yield _line([_own(labels), row["node"]])
    types = "MATCH (:Framebridge)-[e]->(:Framebridge) RETURN collect(DISTINCT type(e)) AS types"
    for kind in map(_name, graph.read(types)[0]["types"]):
        # A row for each node. To group by it instead, the server would hold every edge at once.
        query = f"""MATCH (a:Framebridge) WHERE COUNT {{ (a)-[:{kind}]->() }} > 0
            RETURN elementId(a) AS a,
                [(a)-[edge:{kind}]->(b:Framebridge) | [properties(edge), elementId(b)]] AS edges"""
        for row in graph.rows(query, {}):
            for edge, b in row["edges"]:
                yield _line([kind, edge, places[row["a"]], places[b]])


def replace_graph(writer: Writer, lines: Iterable[bytes]) -> None:
    """Put a dump in place of all that framebridge has stored."""
    items = map(json.loads, lines)
    check_format(next(items)["format"], "backup")
    ids: list[str] = []
    for kind, group in groupby(items, itemgetter(0)):
        if isinstance(kind, list):
            staged = "".join(f":Staged{_name(label)}" for label in kind)
            query = (
                f"CREATE (n:Framebridge{staged}) SET n = row RETURN collect(elementId(n)) AS ids"
            )
            for batch in writer.stage(query, map(itemgetter(1), group), size=500):
                ids += batch["ids"]
        else:
            writer.stage(
                f"""MATCH (a) WHERE elementId(a) = row[1] MATCH (b) WHERE elementId(b) = row[2]
                CREATE (a)-[edge:{_name(kind)}]->(b) SET edge = row[0]""",
                ((edge, ids[a], ids[b]) for _, edge, a, b in group),
            )
    writer.commit_everything()


def _kinds(graph: Graph) -> list[list[str]]:
    return [row["labels"] for row in graph.read(f"{_CONTENT} RETURN DISTINCT labels(n) AS labels")]


def _own(labels: list[str]) -> list[str]:
    return [label for label in labels if label != "Framebridge"]


def _name(text: str) -> str:
    """A label or a type, which Cypher cannot take as a parameter."""
    if not re.fullmatch(r"\w+", text, re.ASCII):
        raise ValueError(f"{text!r} is not a label or type that framebridge can keep")
    return text
