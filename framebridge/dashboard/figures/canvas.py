"""The look that all figures share."""

from html import escape
from typing import Any

from framebridge.dashboard.palette import FONT, INK, RULE
from framebridge.graph.connection import Row


def figure(traces: list[Row], height: int, **layout: Any) -> Row:
    look = {
        "height": height,
        "font": {"family": FONT, "size": 13, "color": INK},
        "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "hoverlabel": {"bgcolor": "white", "font": {"family": FONT, "size": 13, "color": INK}},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "dragmode": False,
    }
    return {"data": traces, "layout": look | layout}


def axis(title: str, **more: Any) -> Row:
    look = {"gridcolor": RULE, "zeroline": False, "automargin": True, "fixedrange": True}
    return look | {"title": {"text": title, "standoff": 8}} | more


def sankey_trace(node: Row, link: Row, text_size: int, number_format: str) -> Row:
    return {
        "type": "sankey",
        "arrangement": "fixed",
        "valueformat": number_format,
        "textfont": {"size": text_size, "color": INK, "shadow": "none"},
        "node": {"line": {"width": 0}} | node,
        "link": link,
    }


def literal(text: str) -> str:
    """Plotly reads tags and entities in every label.

    >>> literal("<b>R&D</b>")
    '&lt;b&gt;R&amp;D&lt;/b&gt;'
    """
    return escape(text, quote=False)
