"""Commands that end in the dashboard."""

from typing import Annotated

import typer

from framebridge.cli.terminal import open_workspace

app = typer.Typer()
