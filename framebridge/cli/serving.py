"""Commands that end in the dashboard."""

import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from framebridge.cli.terminal import open_workspace, print_table

if TYPE_CHECKING:
    from framebridge.jobs.workspace import Workspace

app = typer.Typer()

Port = Annotated[
    int | None,
    typer.Option(min=1, max=65535, metavar="N", help="By default 8050, or any that is free."),
]
Host = Annotated[str, typer.Option(help="Any other than loopback needs FRAMEBRIDGE_PASSWORD.")]
_LOOPBACK = "127.0.0.1"


@app.command()
def up(
    serve: Annotated[
        bool, typer.Option(help="Serve the dashboard meanwhile and afterwards.")
    ] = True,
    port: Port = None,
    host: Host = _LOOPBACK,
) -> None:
    """Start the database, load and align the default resources, and serve the dashboard.

    Run again, it does only what is missing.
    """
    from framebridge.jobs import up as steps

    with open_workspace() as workspace:
        if not serve:
            _print_runs(steps.up(workspace))
            return
        from framebridge.dashboard.server import listen

        listener = listen(workspace.settings, host, port)  # A mistake shows before the long work.
        steps.load_defaults(workspace)
        with _serving(workspace, listener):
            _print_runs(steps.finish(workspace))


@app.command()
def serve(port: Port = None, host: Host = _LOOPBACK) -> None:
    """Serve the dashboard on what is loaded."""
    from framebridge.dashboard.server import listen

    with open_workspace() as workspace:
        listener = listen(workspace.settings, host, port)
        workspace.graph.read("RETURN 1")
        with _serving(workspace, listener):
            pass


@contextmanager
def _serving(workspace: "Workspace", listener: socket.socket) -> Iterator[None]:
    """Serve during the block, and after it until Ctrl-C."""
    import webbrowser

    from framebridge.dashboard.server import Dashboard

    dashboard = Dashboard(workspace, listener)
    print(f"The dashboard is at {dashboard.url}", flush=True)
    if sys.stdout.isatty() and _has_screen():
        webbrowser.open(dashboard.url)
    try:
        yield
        workspace.progress.say(f"Ready at {dashboard.url}. Ctrl-C stops the dashboard.")
        with suppress(KeyboardInterrupt):
            dashboard.wait()
    finally:
        dashboard.stop()


def _has_screen() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    return sys.platform != "linux" or bool(os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))


def _print_runs(runs: list[dict]) -> None:
    print_table(
        ("source", "target", "gold frames", "accuracy"),
        ([run.get(key) for key in ("source", "target", "n", "accuracy")] for run in runs),
    )
    sys.stdout.flush()
