"""Files as text, and text as the model wants it."""

import json
import unicodedata
from pathlib import Path
from typing import Any

import webencodings

from framebridge.errors import InputError

MAX_FILE_BYTES = 256 * 2**20  # the largest published file, a wordnet, has about 100 MB


def clean(text: str | None) -> str:
    """NFC, with single spaces.

    >>> clean(" cafe\\u0301\\n  au lait ")
    'café au lait'
    """
    return unicodedata.normalize("NFC", " ".join(text.split())) if text else ""


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(path, f"is larger than the limit of {MAX_FILE_BYTES // 2**20} MB")
        return path.read_bytes()
    except OSError as error:
        raise InputError(path, f"cannot be read ({error.strerror})") from error


def read_text(path: Path) -> str:
    """UTF-8, or what the byte-order mark says."""
    try:
        text: str = webencodings.decode(read_bytes(path), "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(path, "is not UTF-8 text; save it as UTF-8", line) from error
    if (nul := text.find("\0")) >= 0:
        line = text.count("\n", 0, nul) + 1
        raise InputError(path, "holds a NUL character; save it as UTF-8 text", line)
    return text


def read_start(path: Path) -> str:
    """Enough of a file to tell its format by."""
    try:
        with path.open("rb") as stream:
            return str(webencodings.decode(stream.read(4096), "utf-8")[0])
    except OSError as error:
        raise InputError(path, f"cannot be read ({error.strerror})") from error


def read_fields(path: Path) -> list[tuple[int, list[str]]]:
    """The numbered lines of a published file that has tabs between fields and no quoting."""
    return [
        (number, [field.strip() for field in line.split("\t")])
        for number, line in enumerate(read_text(path).split("\n"), 1)
        if line.strip()
    ]


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(path, f"is not valid JSON ({error.msg})", error.lineno) from error
    except (RecursionError, ValueError) as error:
        raise InputError(path, "is JSON that is nested too deeply, or has huge numbers") from error
