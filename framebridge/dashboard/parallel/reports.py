"""Any report on parallel text: its summary as headline figures, and a grid for each table."""

from typing import Any

from dash import html

from framebridge.dashboard import widgets
from framebridge.dashboard.parallel.sentences import glossed
from framebridge.graph.connection import Row

_GLOSSED = 30
_MAX_ROWS = 5000  # more would only slow the browser down
_PROSE = 40  # characters from which a column wraps
_SPELLED = {"f1": "F1", "aer": "AER"}


def view(report: Row) -> list[Any]:
    tables = {name: rows for name, rows in report.items() if isinstance(rows, list) and rows}
    summary = [(_shown(value), _title(name)) for name, value in report["summary"].items()]
    if report["kind"] == "translations":
        summary = [(_shown(v), f"Consistency of {name}") for name, v in report["summary"].items()]
    cards = (
        _links(rows) if report["kind"] == "words" else table(_title(name), rows)
        for name, rows in tables.items()
    )
    return [widgets.figures(*summary), *cards]


def table(title: str, rows: list[Row], note: str = "") -> html.Section:
    if len(rows) > _MAX_ROWS:
        note += f" The first {_MAX_ROWS:,} of {len(rows):,} rows; `--json` prints all."
    rows = rows[:_MAX_ROWS]
    columns = [_column(name, [row[name] for row in rows]) for name in (rows[0] if rows else ())]
    return widgets.card(title, widgets.grid(columns, rows), note=note.strip())


def _column(name: str, values: list[Any]) -> Row:
    title = _title(name)
    if any(isinstance(value, str) for value in values):
        long = any(len(value or "") > _PROSE for value in values)
        return widgets.column(name, title, "prose" if long else "text")
    kind = "count" if all(isinstance(value, int) for value in values) else "share"
    return widgets.column(name, title, kind, width=max(85, 8 * len(title) + 30))


def _links(rows: list[Row]) -> html.Section:
    items = []
    for row in rows[:_GLOSSED]:
        links = [tuple(map(int, link.split("-"))) for link in row["links"].split()]
        gloss = glossed(row["source"].split(), row["target"].split(), links)
        items.append(html.Li([gloss, widgets.muted(row["target"])]))
    note = "Under each source word stand the words that it is linked to, and then the translation."
    return widgets.card(
        f"The first {len(items)} pairs", html.Ul(items, className="pairs"), note=note
    )


def _title(name: str) -> str:
    title = " ".join(_SPELLED.get(word, word) for word in name.split("_"))
    return title[:1].upper() + title[1:]


def _shown(value: Any) -> str:
    if isinstance(value, float) or value is None:
        return widgets.percent(value)
    return f"{value:,}" if isinstance(value, int) else value
