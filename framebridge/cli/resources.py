"""Commands that list, load, check and remove resources."""

import typer

app = typer.Typer()
