"""The parts that pages are made of. Every text given to them is shown as text."""

from collections.abc import Iterable, Sequence
from typing import Any

import dash_ag_grid as dag
import dash_mantine_components as dmc
from dash import dcc, html, set_props

from framebridge.dashboard.page import frame_href, href, setting
from framebridge.graph.connection import Row
from framebridge.model import frame_name

_ROW_HEIGHT = 34


def heading(title: Any, subtitle: Any = None, *controls: Any) -> html.Div:
    return spread(html.Div([html.H1(title), muted(subtitle)]), tools(*controls))


def spread(left: Any, right: Any) -> html.Div:
    return html.Div([left, right], className="spread")


def tools(*controls: Any) -> html.Div:
    return html.Div(controls, className="tools")


def muted(text: Any) -> html.P:
    return html.P(text, className="muted")


def notice(*content: Any) -> html.P:
    return html.P(content, className="notice")


def stale_notice(run: Row) -> html.P | None:
    if not run["stale"]:
        return None
    again = html.A("Align them again", href=href("/", source=run["source"], target=run["target"]))
    return notice("A resource has changed since this pair was aligned. ", again)


def facts(*items: tuple[str, Any]) -> html.Dl:
    """Labelled values, less the empty ones."""
    parts = [part for label, value in items if value for part in (html.Dt(label), html.Dd(value))]
    return html.Dl(parts, className="facts", hidden=not parts)


def legend(colours: dict[str, str]) -> html.Div:
    keys = [html.Span(name, style={"--colour": colour}) for name, colour in colours.items()]
    return html.Div(keys, className="legend")


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def card(title: Any, *content: Any, note: Any = None) -> html.Section:
    top = [html.H2(title)] if title else []
    notes = [muted(note)] if note else []
    return html.Section([*top, *notes, *content], className="card")


def columns(*content: Any) -> html.Div:
    """Parts of equal width side by side, or stacked in a narrow window."""
    return html.Div(content, className="columns")


def empty_state(title: str, advice: str, link: tuple[str, str] | None = None) -> html.Div:
    """Say what is missing and what to do next. Backticks in `advice` mark a command."""
    action = [button_link(*link)] if link else []
    return html.Div([html.H2(title), html.P(with_commands(advice)), *action], className="empty")


def with_commands(text: str) -> list[Any]:
    return [html.Code(part) if odd % 2 else part for odd, part in enumerate(text.split("`"))]


def shortened(text: str, length: int = 170) -> str:
    """
    >>> shortened("The Buyer wants the Goods", 12)
    'The Buyer w…'
    """
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def current(chosen: bool) -> Row:
    """The properties that mark the chosen row of a list."""
    return {"aria-current": str(chosen).lower()}


def button(label: str, id: Any, key: str = "", **properties: Any) -> dmc.Button:
    """`key` presses it from the keyboard. It is plain unless another `variant` is given."""
    shortcut: Row = {"rightSection": html.Kbd(key), "data-key": key.lower()} if key else {}
    return dmc.Button(label, id=id, **{"variant": "default"} | shortcut | properties)


def button_link(label: str, address: str) -> html.A:
    return html.A(label, href=address, className="button")


def frame_link(frame: str) -> html.A:
    """A link to the frame of this id, under its name."""
    return html.A(frame_name(frame), href=frame_href(frame))


def badge(text: str, tone: str = "") -> html.Span:
    """`tone` is good, bad, warning or nothing."""
    return html.Span(text, className=f"badge {tone}")


def score_bar(score: float | None, label: str = "") -> html.Span:
    if score is None:
        return html.Span("missing", className="muted")
    style = {"--share": f"{max(score, 0):.0%}"}
    return html.Span(label or f"{score:.2f}", className="score", style=style)


def figures(*items: tuple[str, str]) -> html.Div:
    """A row of headline figures, each a value and what it measures."""
    tiles = [html.Div([html.Strong(value), html.Span(label)]) for value, label in items]
    return html.Div(tiles, className="figures")


def keeping_input(content: Any, look: str, told_by: str = "") -> html.Div:
    """A part that holds what the user types, so that its page must not be drawn again unasked.

    When a resource or an alignment changes, the page's store `told_by` changes instead.
    """
    marks: Row = {"data-told-by": told_by}
    return html.Div(content, className=look, **marks)


def fixed_setting(page: str, name: str, value: str) -> dcc.Input:
    """A setting that stays in the address and has no control."""
    return dcc.Input(id=setting(page, name), value=value, type="hidden", className="fixed")


def plot(figure: Row, **properties: Any) -> dcc.Graph:
    config: Any = {"displayModeBar": False, "responsive": True}
    return dcc.Graph(figure=figure, config=config, style=plot_size(figure), **properties)


def plot_size(figure: Row) -> Row:
    return {"height": figure["layout"]["height"]}


def table(head: Sequence[str], rows: Iterable[Sequence[Any]], kind: str = "") -> html.Table:
    """A few rows whose cells may be components. For many rows, use `grid`."""
    body = [html.Tr([html.Td(cell) for cell in row]) for row in rows]
    top = html.Thead(html.Tr([html.Th(name) for name in head])) if head else None
    return html.Table([top, html.Tbody(body)], className=f"plain {kind}")


def column(field: str, title: str, kind: str = "text", link: str = "", **more: Any) -> Row:
    """A column of a grid. `kind` is text, prose, count, share or score.

    `link` names the field that holds the address to which a cell leads.
    """
    number = {"type": "rightAligned", "flex": 0, "width": 105, "filter": False}
    kinds: dict[str, Row] = {
        "text": {"tooltipField": field},
        "prose": {"wrapText": True, "autoHeight": True, "flex": 3, "cellClass": "prose"},
        "count": number | {"valueFormatter": {"function": "count(params.value)"}},
        "share": number | {"valueFormatter": {"function": "share(params.value)"}},
        "score": number | {"cellRenderer": "Score"},
    }
    leads = {"cellRenderer": "Link", "cellRendererParams": {"address": link}} if link else {}
    return {"field": field, "headerName": title} | kinds[kind] | leads | more


def filled(columns: list[Row], rows: list[Row]) -> list[Row]:
    """The columns in which some row has a value."""
    return [c for c in columns if any(row[c["field"]] not in (None, "") for row in rows)]


def grid(definitions: list[Row], rows: list[Row], shown: int = 12, **properties: Any) -> dag.AgGrid:
    """Rows to sort, which scroll and can be filtered if there are more than `shown`."""
    scrolls = len(rows) > shown
    return dag.AgGrid(
        columnDefs=definitions,
        rowData=rows,
        defaultColDef={"flex": 1, "minWidth": 70, "filter": scrolls, "cellDataType": False},
        dashGridOptions={
            "domLayout": "normal" if scrolls else "autoHeight",
            "rowHeight": _ROW_HEIGHT,
            "headerHeight": _ROW_HEIGHT + 2,
            "animateRows": False,
            "enableCellTextSelection": True,
            "tooltipShowMode": "whenTruncated",
            "tooltipShowDelay": 300,
        },
        style={"height": _ROW_HEIGHT * (shown + 1.5) if scrolls else None},
        **properties,
    )


def menu(
    id: Any, label: str, choices: list[str] | dict[str, str], value: str | None, width: Any = None
) -> dmc.Select:
    """One of some values, or of the keys of a dictionary that holds their labels."""
    labels = choices if isinstance(choices, dict) else {choice: choice for choice in choices}
    return dmc.Select(
        id=id,
        label=label,
        data=[{"value": choice, "label": name} for choice, name in labels.items()],
        value=value,
        allowDeselect=False,
        maxDropdownHeight=420,
        w=width,
    )


def choice_of_views(label: str, current: str, views: dict[str, str], width: Any) -> dmc.Select:
    """A menu that leads to another view. `views` maps addresses to their names."""
    return menu({"leads_to": label}, label, views, current, width)


def notify(message: str, failed: bool = False) -> None:
    """From a callback, show a message in the corner."""
    notice = {"action": "show", "message": message, "color": "orange" if failed else "blue"}
    set_props("notifications", {"sendNotifications": [notice | {"autoClose": 8000}]})
