"""Errors that a user can act on. The command line prints them without a traceback."""

from pathlib import Path


class FramebridgeError(Exception):
    """Something the user can put right. The message says what and how."""


class InputError(FramebridgeError):
    """A file that cannot be read, with the place and the cause.

    >>> print(InputError("lexicon.tsv", "no column is called 'frame'", line=1))
    lexicon.tsv, line 1: no column is called 'frame'
    """

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")


class UnavailableError(FramebridgeError):
    """A resource or model that no source could supply."""


class DatabaseError(FramebridgeError):
    """The database cannot be started, reached or used."""
