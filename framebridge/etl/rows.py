"""Tables as people save them: TSV, CSV with any usual separator, or a workbook."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from framebridge.errors import InputError
from framebridge.etl import archives
from framebridge.etl.text import MAX_FILE_BYTES, clean, read_bytes, read_text

WORKBOOKS = (".xlsx", ".xlsm")
MAX_CELLS = 50_000_000  # in the rectangle from A1 to a sheet's last cell
_SEPARATORS = "\t;,|"
_FENCE = "```"  # around a table that was copied from a chat or a README
_HEADER_DEPTH = 1000  # rows in which a header is looked for; SSSOM's metadata can be long


class Row(NamedTuple):
    line: int
    cells: list[str]  # cleaned, without empty ones at the end


class Table(NamedTuple):
    header: Row
    columns: dict[str, int]  # by their standard names
    rows: list[Row]

    def records(self, path: Path) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's line, and a text for every column. A repeated header is not a row."""
        width = len(self.header.cells)
        for line, cells in self.rows:
            if cells == self.header.cells:
                continue
            if len(cells) > width:
                cause = (
                    f"'{cells[-1][:40]}' is in a column without a header; name the column, "
                    "or put quotes around text that holds the separator"
                )
                raise InputError(path, cause, line)
            yield line, {n: cells[i] if i < len(cells) else "" for n, i in self.columns.items()}


def heading(cell: str) -> str:
    """
    >>> heading(" Part-of speech: ")
    'part_of_speech'
    """
    return re.sub(r"[\W_]+", "_", cell.casefold()).strip("_")


def read_tables(path: Path, names: Mapping[str, str], required: set[str]) -> list[Table]:
    """Every sheet that has a header with the required columns, from that header on.

    `names` maps each heading that is understood to its standard name.
    """

    def fit(row: Row) -> int:
        found = {names.get(heading(cell)) for cell in row.cells} - {None}
        return min(len(found), 2) if required <= found else 0

    tables = []
    for rows in read_sheets(path, lambda rows: max(map(fit, rows), default=0)):
        # Of the rows that fit best, max takes the first: a title may hold one heading, not two.
        header = max(rows[:_HEADER_DEPTH], key=fit)
        if not fit(header):
            continue
        columns: dict[str, int] = {}
        for index, cell in enumerate(header.cells):
            name = names.get(heading(cell))
            if name and columns.setdefault(name, index) != index:
                raise InputError(path, f"two columns give the {name}; rename one", header.line)
        tables.append(Table(header, columns, rows[rows.index(header) + 1 :]))
    return tables


def read_sheets(path: Path, fit: Callable[[list[Row]], float]) -> list[list[Row]]:
    """The rows that are not empty, of each sheet that is not. A text file is one sheet.

    Its separator is the one whose first rows have the best `fit`.
    """
    if path.suffix.lower() in WORKBOOKS:
        return [rows for rows in _workbook(path) if rows]
    text = read_text(path)
    start = "".join(islice(io.StringIO(text, newline=""), _HEADER_DEPTH))

    def trial(separator: str) -> float:
        lines = enumerate(start.splitlines(), 1)
        return fit([_row(n, line.replace('"', "").split(separator)) for n, line in lines])

    rows = _delimited(path, text, max(_SEPARATORS, key=trial))
    return [rows] if rows else []


def _row(line: int, cells: list[str]) -> Row:
    cleaned = [clean(cell) for cell in cells]
    while cleaned and not cleaned[-1]:
        cleaned.pop()
    return Row(line, cleaned)


def _delimited(path: Path, text: str, separator: str) -> list[Row]:
    lines = io.StringIO(text, newline="").readlines()
    rows, at = [], 0
    while at < len(lines):
        cells, taken = lines[at].split(separator), 1
        if '"' in lines[at]:
            try:
                cells, taken = _quoted(lines, at, separator)
            except csv.Error as error:
                # Spreadsheets quote cells in tab-separated text, but scripts and comments do not.
                if separator != "\t" and not lines[at].startswith("#"):
                    cause = f"a quoted cell is not closed properly ({error})"
                    raise InputError(path, cause, at + 1) from error
        if (row := _row(at + 1, cells)).cells and not lines[at].startswith(_FENCE):
            rows.append(row)
        at += taken
    return rows


def _quoted(lines: list[str], at: int, separator: str) -> tuple[list[str], int]:
    """The cells of the row that starts at a line, and how many lines it takes."""

    def following() -> Iterator[str]:
        yield lines[at]
        for index in range(at + 1, len(lines)):
            # A tab before the closing quote shows that this line is a row of its own.
            if separator == "\t" and "\t" in lines[index].replace('""', "").partition('"')[0]:
                return
            yield lines[index]

    reader = csv.reader(following(), delimiter=separator, skipinitialspace=True, strict=True)
    return next(reader), reader.line_num


def _workbook(path: Path) -> list[list[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook

    data = read_bytes(path)
    try:
        _check_extent(path, data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            _cells(book.get_sheet_by_name(name, load_merged_cells=True))
            for name in book.sheet_names
        ]
    except (CalamineError, *archives.DAMAGED) as error:
        raise InputError(path, f"is not a readable workbook ({error})") from error
    return [
        [
            row
            for n, cells in enumerate(sheet, 1)
            if (row := _row(n, list(map(_shown, cells)))).cells
        ]
        for sheet in sheets
    ]


def _cells(sheet: Any) -> list[list[object]]:
    """A cell that is merged over several rows, such as a frame beside its units, is in each."""
    rows: list[list[object]] = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _check_extent(path: Path, data: bytes) -> None:
    """A sheet is read as a full rectangle, so one stray far cell would take all memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        archives.check_size(path, book.infolist(), 2 * MAX_FILE_BYTES)
        for name in book.namelist():
            xml = book.read(name)
            letters = set(re.findall(rb"\sr=[\"']([A-Za-z]+)\d", xml)) or {b"A"}
            height = max(map(int, re.findall(rb"\sr=[\"'][A-Za-z]*(\d+)", xml)), default=0)
            if height * max(map(_column_number, letters)) > MAX_CELLS:
                raise InputError(path, f"has a sheet that spans over {MAX_CELLS:,} cells")


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


def _shown(cell: object) -> str:
    """A whole number is a float to the workbook, but 7 to its author."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
