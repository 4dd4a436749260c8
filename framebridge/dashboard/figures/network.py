"""Nodes and edges, drawn by Cytoscape. It paints labels on a canvas, so they are never markup."""

from collections import defaultdict
from collections.abc import Iterable

import dash_cytoscape as cytoscape

from framebridge.dashboard.page import frame_href
from framebridge.dashboard.palette import BLUE, GREY, INK, ORANGE, SKY
from framebridge.graph.connection import Row
from framebridge.model import frame_name

_FONT = {"font-family": "Helvetica, Arial, sans-serif", "color": INK, "label": "data(label)"}
_STYLE = [
    {
        "selector": "node",
        "style": _FONT
        | {
            "shape": "round-rectangle",
            "width": "data(width)",
            "height": 26,
            "font-size": 13,
            "text-valign": "center",
            "background-color": "data(colour)",
            "background-opacity": 0.35,
        },
    },
    {
        "selector": ".dot",
        "style": {
            "shape": "ellipse",
            "width": 26,
            "text-valign": "bottom",
            "text-margin-y": 3,
            "text-outline-color": "white",
            "text-outline-width": 2,
        },
    },
    {
        "selector": "edge",
        "style": _FONT
        | {
            "curve-style": "bezier",
            "width": 1.5,
            "line-color": GREY,
            "target-arrow-shape": "triangle",
            "target-arrow-color": GREY,
            "font-size": 11,
            "text-background-color": "white",
            "text-background-opacity": 1,
            "text-background-padding": 2,
        },
    },
    {
        "selector": 'edge[label *= "Inheritance"]',
        "style": {"line-color": BLUE, "target-arrow-color": BLUE, "width": 2.5},
    },
    # A family's edges fork like a tree's, and each has its label on its own branch.
    *(
        {
            "selector": f".{name}",
            "style": {
                "curve-style": "taxi",
                "taxi-direction": "horizontal",
                "taxi-turn": turn,
                "label": "",
                f"{end}-label": "data(label)",
                f"{end}-text-offset": 105,
            },
        }
        for name, end, turn in (("to-child", "target", 24), ("to-frame", "source", -24))
    ),
]
_COLUMN, _ROW = 450, 34  # pixels between neighbours in a family


def node(id: str, label: str, colour: str, address: str = "") -> Row:
    width = 20 + sum(7.5 if letter < "\u1100" else 13 for letter in label)  # CJK is wide
    return {
        "data": {"id": id, "label": label, "colour": colour, "width": width, "address": address}
    }


def edge(source: str, target: str, label: str) -> Row:
    return {"data": {"source": source, "target": target, "label": label}}


def network(id: str, elements: Iterable[Row], layout: Row, height: int) -> cytoscape.Cytoscape:
    return cytoscape.Cytoscape(
        id=id,
        elements=list(elements),
        layout=layout | {"padding": 12},
        stylesheet=_STYLE,
        style={"width": "100%", "height": height},
        maxZoom=1.1,
        minZoom=0.15,
        userZoomingEnabled=layout["name"] != "preset",
    )


def family(id: str, frame: str, relations: list[Row]) -> cytoscape.Cytoscape:
    """A frame between its parents, on the left, and its children."""
    parents = dict.fromkeys(r["parent"] for r in relations if r["parent"] != frame)
    children = {r["child"]: None for r in relations if r["child"] not in {frame, *parents}}
    nodes = [
        node(kin, frame_name(kin), SKY if side else ORANGE, frame_href(kin) if side else "")
        | {"position": {"x": side * _COLUMN, "y": (index - (len(group) - 1) / 2) * _ROW}}
        for side, group in ((-1, parents), (0, {frame: None}), (1, children))
        for index, kin in enumerate(group)
    ]
    types = defaultdict(list)
    for relation in relations:
        types[relation["parent"], relation["child"]].append(relation["type"])
    edges = [
        edge(*ends, ", ".join(names)) | {"classes": "to-child" if ends[0] == frame else "to-frame"}
        for ends, names in types.items()
    ]
    height = _ROW * max(len(parents), len(children)) + 30
    return network(id, nodes + edges, {"name": "preset"}, height)
