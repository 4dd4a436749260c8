"""Write files whole or not at all, and tables that a spreadsheet shows as they are."""

import csv
import io
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO
from uuid import uuid4

from framebridge.errors import InputError

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def spreadsheet_safe(value: Any) -> Any:
    """A cell that no spreadsheet runs as a formula. Numbers stay numbers.

    >>> [spreadsheet_safe(value) for value in ("=1+1", "-ing", -0.5, "buy")]
    ["'=1+1", "'-ing", -0.5, 'buy']
    """
    return f"'{value}" if isinstance(value, str) and _is_formula(value) else value


def as_typed(cell: str) -> str:
    """The text that `spreadsheet_safe` was given.

    >>> as_typed("'=1+1"), as_typed("'tis")
    ('=1+1', "'tis")
    """
    return cell.removeprefix("'") if _is_formula(cell) else cell


def _is_formula(text: str) -> bool:
    # Apostrophes are looked past so that "'=x" gets one more, and `as_typed` can undo it.
    return text.lstrip("'").lstrip().startswith(_FORMULA_STARTS)


def tab_separated(rows: Iterable[Sequence[Any]]) -> str:
    """Rows as TSV, with shares to four decimals and None as an empty cell."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        [round(cell, 4) if isinstance(cell, float) else spreadsheet_safe(cell) for cell in row]
        for row in rows
    )
    return text.getvalue()


def save_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole and on the disk."""
    try:
        if path.is_char_device() or path.is_fifo():  # such as /dev/stdout
            with path.open("wb") as file:
                yield file
            return
        real = path.resolve()
        partial = real.with_name(f".{real.name[:100]}.{uuid4().hex[:8]}.partial")
        try:
            with partial.open("xb") as file:
                with suppress(FileNotFoundError):
                    shutil.copymode(real, partial)
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(real)
        finally:
            partial.unlink(missing_ok=True)
        _sync(real.parent)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(path, f"cannot be written ({error.strerror})") from error


def _sync(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows and some network drives cannot sync a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
