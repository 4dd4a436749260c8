"""How long jobs report on themselves. Library code never prints: it is handed a Progress."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Reports nothing. The command line and the dashboard subclass it."""

    def say(self, message: str) -> None:
        """Tell the user one line."""

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        """Show a step while it runs. Call the yielded function with each amount done."""
        yield lambda amount: None


SILENT = Progress()
