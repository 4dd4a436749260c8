"""Hand a file to the browser, from a callback."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from dash import set_props

from framebridge.etl.saving import spreadsheet_safe


def download(name: str, text: str) -> None:
    set_props("download", {"data": {"filename": name, "content": text}})


def download_csv(name: str, rows: Iterable[Sequence[Any]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(spreadsheet_safe, row) for row in rows)
    download(name, "\N{BYTE ORDER MARK}" + text.getvalue())  # by which Excel knows UTF-8
