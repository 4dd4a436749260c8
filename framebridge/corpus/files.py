"""Text files, a line at a time, so that their size does not matter."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from framebridge.errors import FramebridgeError, InputError
from framebridge.etl.saving import replacing

Line = tuple[int, str]


def lines(path: Path) -> Iterator[Line]:
    """Each line with its number. Blank lines at the end of the file are not lines."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            last = 0
            for number, line in enumerate(file, 1):
                if line.strip():
                    yield from ((blank, "") for blank in range(last + 1, number))
                    yield number, unicodedata.normalize("NFC", line.rstrip("\n"))
                    last = number
    except UnicodeDecodeError as error:
        raise InputError(path, "is not UTF-8 text; save it as UTF-8") from error
    except OSError as error:
        raise InputError(path, f"cannot be read ({error.strerror})") from error


def blocks(numbered: Iterable[Line]) -> Iterator[list[Line]]:
    """The runs of lines between blank ones."""
    return (list(run) for filled, run in groupby(numbered, lambda line: bool(line[1])) if filled)


def save(path: Path, texts: Iterable[str]) -> None:
    """Write texts as they come. The file appears whole or not at all."""
    with replacing(path) as file:
        file.writelines(text.encode() for text in texts)


def protect(output: Path | None, inputs: Iterable[Path | None]) -> None:
    """Refuse to write over a file that is being read, or into a folder that is."""
    for path in filter(None, inputs):
        if output and path.resolve() in (output.resolve(), output.resolve().parent):
            raise FramebridgeError(f"{path} is an input. Write the result somewhere else.")
