"""What commands share: results go to standard output, and progress to standard error."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from framebridge.progress import Progress

if TYPE_CHECKING:
    from framebridge.jobs.workspace import Workspace

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Source = Annotated[str, typer.Argument(metavar="SOURCE", help="A loaded resource.")]
Target = Annotated[str, typer.Argument(metavar="TARGET", help="Another loaded resource.")]

_LOG_INTERVAL = 20  # seconds between lines about one step, where there is no terminal


class TerminalProgress(Progress):
    """Bars on a terminal. In a log, a line for each step and now and then its share."""

    def say(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        if sys.stderr.isatty():
            from rich import console, markup, progress

            screen = console.Console(stderr=True)
            with progress.Progress(console=screen, transient=True, redirect_stdout=False) as bar:
                step = bar.add_task(markup.escape(description), total=total)
                yield lambda amount: bar.advance(step, amount)
            return
        self.say(f"{description}...")
        done, said = 0, time.monotonic()

        def advance(amount: int) -> None:
            nonlocal done, said
            done += amount
            if total and time.monotonic() - said > _LOG_INTERVAL:
                said = time.monotonic()
                self.say(f"{description}: {done / total:.0%}")

        yield advance


def open_workspace() -> "Workspace":
    from framebridge.jobs.workspace import Workspace

    return Workspace(progress=TerminalProgress())


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Aligned columns. Nothing is cut or wrapped, so the output can be searched and piped."""
    from rich.cells import cell_len

    lines = [list(map(_cell, row)) for row in (columns, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (c + " " * (width - cell_len(c)) for c, width in zip(line, widths, strict=True))
        print("  ".join(cells).rstrip())


def _cell(value: Any) -> str:
    """A value on one line, without the control characters that a terminal would obey."""
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    text = "" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
