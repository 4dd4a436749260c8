"""Frames in columns, one a resource, joined by bands as wide as their scores."""

from collections import Counter
from collections.abc import Callable

from framebridge.dashboard.bands import Band, Diagram
from framebridge.dashboard.figures.canvas import figure, literal, sankey_trace
from framebridge.dashboard.gold import AGREES, DISAGREES, SILENT
from framebridge.dashboard.page import evidence_href
from framebridge.dashboard.palette import BLUE, GREY, INK, ORANGE, tint
from framebridge.dashboard.widgets import shortened
from framebridge.graph.connection import Row
from framebridge.model import frame_name

COLOURS = {AGREES: tint(BLUE, 0.38), DISAGREES: tint(ORANGE, 0.45), SILENT: tint(GREY, 0.3)}

_THINNEST = 0.03  # a band that can still be clicked
_PIXELS_A_FRAME = 26
_LETTERS_A_LINE, _GLOSS_LETTERS = 150, 44


def sankey(diagram: Diagram, isolate: Callable[[int, str], str]) -> Row:
    """`isolate` gives the address to which the frame of an id in a column leads."""
    bands = diagram.bands
    nodes = list(dict.fromkeys(end for band in bands for end in _ends(band)))
    place = {node: index for index, node in enumerate(nodes)}
    node = {
        "label": [_label(frame, diagram) for _, frame in nodes],
        "customdata": [isolate(*node) for node in nodes],
        "color": [INK if frame in diagram.picked else GREY for _, frame in nodes],
        "align": "left",
        "pad": 14,
        "thickness": 16,
        "hovertemplate": "%{label}<br>Click to see it alone<extra></extra>",
    }
    link = {
        "source": [place[_ends(band)[0]] for band in bands],
        "target": [place[_ends(band)[1]] for band in bands],
        "value": [max(band.score, _THINNEST) for band in bands],
        "color": [COLOURS[band.gold] for band in bands],
        "label": list(map(_described, bands)),
        "customdata": [evidence_href(band.source, band.target) for band in bands],
        "hovertemplate": "%{label}<br>Click for the evidence<extra></extra>",
    }
    trace = sankey_trace(node, link, 14, ".2f")
    heights = Counter(column for column, _ in nodes)
    tallest = max(heights.values(), default=0)
    return figure(
        [trace] if bands else [],
        min(max(_PIXELS_A_FRAME * tallest, 470), 70 * tallest + 130),
        margin={"l": 4, "r": 4, "t": 30, "b": 10},
        annotations=_column_titles(diagram.resources[: len(heights)]),
        xaxis={"visible": False},
        yaxis={"visible": False},
    )


def _label(frame: str, diagram: Diagram) -> str:
    """The name, and as much of the gloss as fits between two columns."""
    name = frame_name(frame)
    room = _LETTERS_A_LINE // (2 * len(diagram.resources) - 2) - len(name)
    gloss = shortened(diagram.glosses.get(frame, ""), min(room, _GLOSS_LETTERS)) if room > 8 else ""
    return f"<b>{literal(name)}</b>  {literal(gloss)}".rstrip()


def _described(band: Band) -> str:
    pair = literal(f"{frame_name(band.source)} → {frame_name(band.target)}")
    return f"<b>{pair}</b><br>{band.score:.2f}, {band.gold}"


def _ends(band: Band) -> tuple[tuple[int, str], tuple[int, str]]:
    return (band.column, band.left), (band.column + 1, band.right)


def _column_titles(resources: list[str]) -> list[Row]:
    return [
        {
            "text": f"<b>{literal(name)}</b>",
            "x": index / max(len(resources) - 1, 1),
            "y": 1,
            "xref": "paper",
            "yref": "paper",
            "yanchor": "bottom",
            "yshift": 4,
            "showarrow": False,
            "font": {"size": 14},
        }
        for index, name in enumerate(resources)
    ]
