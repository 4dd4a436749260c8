"""Look a word or a frame up in every resource."""

from collections import defaultdict
from contextlib import suppress
from itertools import groupby
from operator import attrgetter
from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, ctx, html

from framebridge.dashboard import widgets
from framebridge.dashboard.page import Page, Query, every_setting, setting
from framebridge.dashboard.site import Site
from framebridge.dashboard.static import Static
from framebridge.errors import FramebridgeError
from framebridge.graph.lexicons import list_resources
from framebridge.jobs.search import MAX_TEXT_LENGTH, Hit, search

_SHOWN = 8  # frames of a resource


def layout(site: Site, query: Query) -> list[Any]:
    languages = sorted({resource["language"] for resource in list_resources(site.graph)})
    box = dmc.TextInput(
        id=setting("search", "q"),
        label="A word in any language, or the name of a frame",
        value=query.text("q"),
        debounce=50,
        inputProps={
            "autoFocus": True,
            "maxLength": MAX_TEXT_LENGTH,
            "autoComplete": "off",
            "type": "search",
        },
        flex=1,
    )
    language = dmc.Select(
        id=setting("search", "language"),
        label="Language",
        placeholder="Any",
        data=languages,
        value=query.text("language") or None,
        clearable=True,
        w=130,
    )
    return [
        html.H1("Search", className="unseen"),
        widgets.card(None, widgets.tools(box, language)),
        html.Div(_results(site, query), id="search-results", className="stack"),
    ]


def connect(app: Dash, site: Site) -> None:
    @app.callback(Output("search-results", "children"), Input(every_setting("search"), "value"))
    def look_up(_: list) -> Any:
        return _results(site, Query.of_controls(ctx.inputs_list[0]))

    @app.server.post("/search/prepare")
    def prepare() -> tuple[str, int]:
        """The first search indexes every resource. This does that while the user still types."""
        with suppress(FramebridgeError):
            search(site.workspace, "a")
        return "", 204


def _results(site: Site, query: Query) -> Any:
    text = query.text("q").strip()
    hits = search(site.workspace, text, query.text("language") or None)
    if not text:
        advice = "Type a word or a frame's name. Case, accents and small typos do not matter."
        return widgets.empty_state("Search every resource at once", advice)
    if not hits:
        advice = "Try the dictionary form or its first letters, in any language."
        return widgets.empty_state(f"Nothing is like “{text}”", advice)
    exact = any(hit.match == "exact" for hit in hits)
    groups = [list(group) for _, group in groupby(hits, attrgetter("resource"))]
    groups.sort(key=lambda group: (group[0].match != hits[0].match, group[0].resource))
    return Static(
        None if exact else widgets.notice(f"Nothing is spelt “{text}”. These come close."),
        *map(_group, groups),
    )


def _group(hits: list[Hit]) -> html.Section:
    """A row for each frame of one resource, the first few in sight."""
    by_frame = defaultdict(list)
    for hit in hits:
        by_frame[hit.frame_id].append(hit)
    rows = [
        (widgets.frame_link(id), _units(found), widgets.shortened(found[0].definition, 130))
        for id, found in by_frame.items()
    ]
    shown = len(rows) if len(rows) <= _SHOWN + 2 else _SHOWN
    more = [html.Summary(f"{len(rows) - shown} more"), widgets.table((), rows[shown:], "hits")]
    return widgets.card(
        [hits[0].resource, " ", widgets.badge(hits[0].language)],
        widgets.table((), rows[:shown], "hits"),
        html.Details(more) if rows[shown:] else None,
    )


def _units(hits: list[Hit]) -> Any:
    """Those that are as close as the closest."""
    closest = (hit for hit in hits if hit.lemma and hit.match == hits[0].match)
    names = ", ".join(dict.fromkeys(".".join(filter(None, (h.lemma, h.pos))) for h in closest))
    return html.B(names) if hits[0].match == "exact" else names


PAGE = Page("/search", "Search", layout, connect)
