"""Tell a resource's format from its files, and find it in a folder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from framebridge.errors import FramebridgeError, InputError
from framebridge.etl.archives import MAX_FILES
from framebridge.etl.formats import FORMATS
from framebridge.etl.text import read_start

_ENOUGH = 40  # files of one ending and one folder that are looked at
_PROLOGUE = re.compile(r"<!--.*?(-->|$)", re.DOTALL)
_NOT_A_TABLE = re.compile("readme|licen[cs]e|notes|change")


def recognise(path: Path, format: str | None = None) -> tuple[str, Path]:
    """The format, and the path to give its reader."""
    if format is not None and format not in FORMATS:
        raise FramebridgeError(f"There is no format '{format}'. Choose from {', '.join(FORMATS)}.")
    if not path.is_dir():
        name = format or _format_of(path, list(FORMATS)) or _plain_table(path)
        return name, path.absolute().parent if FORMATS[name].takes == "folder" else path

    found: dict[tuple[str, Path], None] = {}
    for file in _sample(path):
        if fitting := _format_of(file, [format] if format else list(FORMATS)):
            found[fitting, file if FORMATS[fitting].takes == "file" else file.parent] = None
    # Releases come with tables of all kinds, so a table counts only where there is nothing else.
    candidates = [each for each in found if each[0] != "table"] or [
        each for each in found if not _NOT_A_TABLE.match(each[1].name.lower())
    ]
    if not candidates:
        wanted = f"the format '{format}'" if format else "a format that framebridge reads"
        raise InputError(path, f"has no file in {wanted}")
    if len(candidates) > 1:
        listed = ", ".join(f"{place.relative_to(path)} ({name})" for name, place in candidates[:5])
        raise InputError(path, f"holds several resources: {listed}. Load one of them")
    return candidates[0]


def _format_of(file: Path, names: list[str]) -> str | None:
    ending = file.name.lower()
    names = [name for name in names if re.search(f"({FORMATS[name].files})$", ending)]
    start = _PROLOGUE.sub("", read_start(file)) if names else ""
    return next((name for name in names if re.search(FORMATS[name].signature, start)), None)


def _plain_table(file: Path) -> str:
    if file.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(file, "is a kind of spreadsheet that is not read; save it as xlsx or CSV")
    if read_start(file).lstrip().startswith(("<", "{", "[")):
        raise InputError(file, f"its format is not recognised; name one of {', '.join(FORMATS)}")
    return "table"


def _sample(folder: Path) -> Iterator[Path]:
    seen = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        seen += len(names) + len(folders)
        if seen > MAX_FILES:
            raise InputError(folder, f"holds more than {MAX_FILES:,} files")
        endings: dict[str, list[str]] = {}
        for name in sorted(names):
            if not name.startswith((".", "~$")):  # hidden files, and Excel's locks
                endings.setdefault(name.rpartition(".")[2], []).append(name)
        files = (Path(parent, name) for alike in endings.values() for name in alike[:_ENOUGH])
        yield from filter(Path.is_file, files)
