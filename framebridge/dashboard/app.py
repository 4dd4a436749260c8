"""The Dash app: the shell, the pages of the registry, and the way between them."""

import logging
from typing import Any

from dash import ALL, ClientsideFunction, Dash, Input, Output, _dash_renderer, html, no_update

from framebridge.dashboard import shell
from framebridge.dashboard.page import NothingToShowError, Query, setting
from framebridge.dashboard.pages import PAGES
from framebridge.dashboard.security import protect
from framebridge.dashboard.site import Site
from framebridge.dashboard.widgets import empty_state, notify
from framebridge.errors import DatabaseError, FramebridgeError
from framebridge.jobs.workspace import Workspace


def create_app(workspace: Workspace) -> Dash:
    _dash_renderer._set_react_version("19.2.4")  # Dash's default is too old for Mantine
    site = Site(workspace)
    app = Dash(
        __name__,
        title="framebridge",
        update_title=None,
        index_string=shell.INDEX,
        suppress_callback_exceptions=True,
        prevent_initial_callbacks=True,
        on_error=_report,
        enable_mcp=False,
        shared_storage=None,
        add_log_handler=False,
    )
    app.layout = shell.layout(PAGES)
    _connect_shell(app, site)
    for page in PAGES:
        page.connect(app, site)
    protect(app.server, workspace.settings.password, app.csp_hashes())
    return app


def draw(site: Site, path: str, search: str) -> html.Div:
    """The view at an address, marked with the state of the graph that it shows."""
    page = next((page for page in PAGES if page.path == (path.rstrip("/") or "/")), None)
    state = "down"
    try:
        state = site.state()
        if page is None:
            raise NothingToShowError("There is no such page", "Choose one from the menu.")
        content = page.layout(site, Query.of_address(search))
    except NothingToShowError as error:
        content = empty_state(error.title, str(error), error.link)
    except DatabaseError as error:
        state = "down"
        advice = f"{error} This page comes back by itself when the database does."
        content = empty_state("The database is down", advice)
    except FramebridgeError as error:
        content = empty_state("This cannot be shown", str(error), ("Overview", "/"))
    marks: dict[str, Any] = {"data-state": state, "data-title": page.title if page else "Not found"}
    return html.Div(content, id="view", **marks)


def _connect_shell(app: Dash, site: Site) -> None:
    app.clientside_callback(
        ClientsideFunction("navigation", "start"), Input("main", "id"), prevent_initial_call=False
    )
    app.clientside_callback(
        ClientsideFunction("navigation", "keepSettings"),
        Input(setting(ALL, ALL), "value"),  # type: ignore[arg-type]
    )
    app.clientside_callback(
        ClientsideFunction("navigation", "followChoice"), Input({"leads_to": ALL}, "value")
    )

    @app.callback(Output("main", "children"), Input("address", "data"))
    def show(address: dict[str, Any]) -> html.Div:
        view = draw(site, address["path"], address["search"])
        view.key = str(address["visit"])  # type: ignore[attr-defined]
        return view

    @app.server.get("/status")
    def status() -> tuple[dict[str, Any], dict[str, str]]:
        try:
            state = site.state()
        except DatabaseError:
            state = "down"
        return {"state": state, "job": site.activity.report._asdict()}, {
            "Cache-Control": "no-store"
        }


def _report(error: Exception) -> Any:
    """A failed callback leaves the page as it is, and says why."""
    if isinstance(error, FramebridgeError):
        notify(str(error), failed=True)
    else:
        logging.getLogger(__name__).error("A callback failed", exc_info=error)
        notify("Something went wrong. The dashboard's terminal has the cause.", failed=True)
    return no_update
