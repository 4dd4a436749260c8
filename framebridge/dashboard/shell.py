"""What surrounds every page: the menu, the search box and the banner."""

from collections.abc import Sequence
from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html

from framebridge.dashboard.page import Page
from framebridge.dashboard.palette import FONT

# The header and the banner are plain HTML, painted before any script has run.
INDEX = """<!DOCTYPE html>
<html lang="en">
<head>
{%metas%}<title>{%title%}</title>
<link rel="icon" href="/assets/logo.svg">
{%css%}
</head>
<body>
<a class="skip" href="#main">Skip to the page</a>
<header class="top">
  <a class="brand" href="/"><img src="/assets/logo.svg" alt="">framebridge</a>
  <form class="lookup" action="/search" role="search">
    <input id="lookup" name="q" type="search" placeholder="Word or frame ( / )"
      aria-label="Search for a word or a frame" autocomplete="off" data-key="/">
  </form>
</header>
<div id="banner" role="status" hidden>
  <span></span><progress aria-label="Progress"></progress><button type="button">Close</button>
</div>
{%app_entry%}
<footer>{%config%}{%scripts%}{%renderer%}</footer>
</body>
</html>"""

_THEME: Any = {
    "fontFamily": FONT,
    "headings": {"fontFamily": FONT},
    "primaryColor": "blue",
    "primaryShade": 9,
    "defaultRadius": "sm",
}


def layout(pages: Sequence[Page]) -> dmc.MantineProvider:
    menu = [html.A(page.title, href=page.path) for page in pages if page.in_menu]
    return dmc.MantineProvider(
        [
            html.Nav(menu, className="menu"),
            html.Main(id="main", tabIndex=-1),
            dcc.Store(id="address"),
            dcc.Download(id="download"),
            dmc.NotificationContainer(id="notifications", position="bottom-right"),
        ],
        theme=_THEME,
        forceColorScheme="light",
    )
