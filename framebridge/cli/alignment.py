"""Commands that align two resources, and read the result."""

import typer

app = typer.Typer()
