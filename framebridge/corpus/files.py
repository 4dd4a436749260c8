"""Text files, a line at a time, so that their size does not matter."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import webencodings

from framebridge.errors import FramebridgeError, InputError
from framebridge.etl.saving import replacing

File = Path | str
Line = tuple[int, str]


def lines(path: Path, trimmed: bool = True) -> Iterator[Line]:
    """Each line with its number. If `trimmed`, blank lines at the end of the file are not lines."""
    try:
        with path.open("rb") as start:
            _, encoding = webencodings.decode(start.read(3), "utf-8")  # by any byte-order mark
        with path.open(encoding=encoding.name) as file:
            last = 0
            for number, marked in enumerate(file, 1):
                line = marked.removeprefix("\ufeff")
                if line.strip() or not trimmed:
                    yield from ((blank, "") for blank in range(last + 1, number))
                    yield number, unicodedata.normalize("NFC", line.rstrip())
                    last = number
    except UnicodeDecodeError as error:
        raise InputError(path, "is not UTF-8 text; save it as UTF-8") from error
    except OSError as error:
        raise InputError(path, f"cannot be read ({error.strerror})") from error


def blocks(numbered: Iterable[Line]) -> Iterator[list[Line]]:
    """The runs of lines between blank ones."""
    return (list(run) for filled, run in groupby(numbered, lambda line: bool(line[1])) if filled)


def save(path: File, texts: Iterable[str]) -> None:
    """Write texts as they come. The file appears whole or not at all."""
    with replacing(Path(path)) as file:
        file.writelines(text.encode() for text in texts)


def protect(output: File | None, inputs: Iterable[File | None]) -> None:
    """Refuse to write over a file that is being read, or into a folder that is."""
    taken = [Path(output).resolve(), Path(output).resolve().parent] if output else []
    for path in filter(None, inputs):
        if Path(path).resolve() in taken:
            raise FramebridgeError(f"{path} is an input. Write the result somewhere else.")
