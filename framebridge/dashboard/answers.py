"""The answer to a user's query, as a table or a graph."""

import json
from collections.abc import Iterator
from typing import Any

from dash import html
from neo4j.graph import Node, Path, Relationship

from framebridge.dashboard import widgets
from framebridge.dashboard.figures.network import edge, network, node
from framebridge.dashboard.page import frame_href
from framebridge.dashboard.palette import BLUE, GREEN, GREY, ORANGE, PURPLE, tint
from framebridge.graph.connection import Row
from framebridge.graph.guard import Answer, plain

_MAX_CELL_LENGTH = 500
_MAX_NODES = 150
_COLOURS = {"Frame": BLUE, "Role": GREEN, "LexicalUnit": ORANGE, "Synset": PURPLE}


def cell(value: Any) -> Any:
    """A value as one cell of a table or of a CSV file."""
    value = plain(value)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def as_table(answer: Answer) -> Any:
    # The grid would read a dot in a field's name as a path, so fields are numbered.
    columns = [
        widgets.column(f"c{index}", name, minWidth=140) for index, name in enumerate(answer.columns)
    ]
    rows = [{f"c{i}": _shown(value) for i, value in enumerate(row)} for row in answer.records]
    return widgets.grid(columns, rows, shown=14, id="cypher-rows")


def as_graph(answer: Answer) -> Any:
    found = list(_entities(answer.records))
    every_node = {item.element_id: item for item in found if isinstance(item, Node)}
    nodes = dict(list(every_node.items())[:_MAX_NODES])
    if not nodes:
        advice = "Return nodes, edges or paths, as in `MATCH path = … RETURN path`."
        return widgets.empty_state("There is nothing to draw", advice)
    arrows = dict.fromkeys(
        (source, target, str(item.get("type") or item.type))
        for item in found
        if isinstance(item, Relationship)
        for source, target in [[end.element_id for end in item.nodes if end is not None]]
        if source in nodes and target in nodes
    )
    edges = [edge(*arrow) for arrow in arrows]
    layout = {"name": "cose", "animate": False, "idealEdgeLength": 170, "nodeRepulsion": 1e6}
    cut = len(every_node) > len(nodes)
    drawing = [
        widgets.legend({label: tint(colour, 0.35) for label, colour in _COLOURS.items()}),
        widgets.notice(f"Only the first {_MAX_NODES} nodes are drawn.") if cut else None,
        network("cypher-graph", [*map(_node, nodes.values()), *edges], layout, 520),
    ]
    return html.Div(drawing, className="stack")


def _shown(value: Any) -> Any:
    if isinstance(value, Node | Relationship | Path):
        value = _pattern(value)
    value = cell(value)
    if isinstance(value, float):
        return float(f"{value:.4g}") if abs(value) < 1 else round(value, 4)
    if isinstance(value, int) and abs(value) >= 2**53:  # JavaScript would round it
        return str(value)
    return widgets.shortened(value, _MAX_CELL_LENGTH) if isinstance(value, str) else value


def _pattern(value: Node | Relationship | Path) -> str:
    if isinstance(value, Path):
        return " – ".join(map(_name, value.nodes))
    return f"{_name(value) if isinstance(value, Node) else value.type} {cell(value)}"


def _entities(value: Any) -> Iterator[Node | Relationship]:
    match value:
        case Node() | Relationship():
            yield value
        case Path():
            yield from value.nodes
            yield from value.relationships
        case list() | dict():
            for item in value.values() if isinstance(value, dict) else value:
                yield from _entities(item)


def _name(item: Node) -> str:
    keys = ("id",) if "Frame" in item.labels else ("lemma", "name", "id", "text")
    return str(next((item[key] for key in keys if key in item), ":".join(sorted(item.labels))))


def _node(item: Node) -> Row:
    colour = next((_COLOURS[label] for label in _COLOURS if label in item.labels), GREY)
    address = frame_href(_name(item)) if "Frame" in item.labels else ""
    label = widgets.shortened(_name(item), 50)
    return node(item.element_id, label, colour, address) | {"classes": "dot"}  # cose overlaps boxes
