"""The command line: thin commands over the jobs.

Commands import their jobs when they run, so that `--help` loads no database driver or model.
"""

import gc
import os
import sys

import typer

from framebridge.cli import alignment, corpus, database, exchange, resources, serving, vectors
from framebridge.errors import FramebridgeError

app = typer.Typer(
    help="Align FrameNets, PropBanks and VerbAtlas across languages. Start with `framebridge up`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(serving.app)
app.add_typer(resources.app)
app.add_typer(alignment.app)
app.add_typer(exchange.app)
app.add_typer(corpus.app)
app.add_typer(vectors.app)
app.add_typer(database.app)


def main() -> None:
    gc.set_threshold(100_000)  # Lexicons are many small objects that last, with no cycles.
    try:
        app()
    except BrokenPipeError:  # the reader, such as `head`, has all it wants
        os._exit(0)
    except (FramebridgeError, OSError) as error:
        sys.exit(f"Error: {error}")
