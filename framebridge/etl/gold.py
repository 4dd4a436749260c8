"""Gold alignments: a table of source and target frames, or SSSOM."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from framebridge.errors import InputError
from framebridge.etl.rows import Row, Table, heading, read_sheets, read_tables
from framebridge.etl.text import clean
from framebridge.model import Link, Match

_HEADINGS = {
    "source": "source source_frame src from",
    "target": "target target_frame tgt to",
    "relation": "relation match predicate_id",
    "subject": "subject_id",
    "object": "object_id",
    "modifier": "predicate_modifier",
}
_NAMES = {word: name for name, words in _HEADINGS.items() for word in words.split()}
_MATCHES: dict[Match, str] = {
    "exact": "exact exactmatch exact_match equivalent equivalentclass sameas same",
    "close": "close closematch close_match related relatedmatch",
    "broader": "broader broad broadmatch broad_match",
    "narrower": "narrower narrow narrowmatch narrow_match",
}
_RELATIONS = {word: match for match, words in _MATCHES.items() for word in words.split()}


def read_gold(path: Path | str) -> list[Link]:
    """Each stated pair once. Resources are "" unless the file is SSSOM, which names them."""
    path = Path(path)
    sssom = read_tables(path, _NAMES, {"subject", "object"})
    tables = sssom or read_tables(path, _NAMES, {"source", "target"}) or _without_header(path)
    links: dict[tuple[str, ...], Link] = {}
    for table in tables:
        rows = [row for row in table.rows if not row.cells[0].startswith("#")]
        for link in (_mappings if sssom else _pairs)(table._replace(rows=rows), path):
            key = (link.source_resource, link.source, link.target_resource, link.target)
            links.setdefault(key, link)
    if not links:
        raise InputError(path, "has no row with a source frame and a target frame")
    return list(links.values())


def _pairs(table: Table, path: Path) -> Iterator[Link]:
    for line, record in table.records(path):
        source, target = record["source"], record["target"]
        if target and not source:
            raise InputError(path, f"the target '{target}' has no source frame", line)
        if target:  # A source alone is one whose match is not known.
            yield Link("", source, "", target, _relation(record, path, line))


def _mappings(table: Table, path: Path) -> Iterator[Link]:
    for line, record in table.records(path):
        ends = (record["subject"], record["object"])
        denied = record.get("modifier", "").casefold() == "not"
        if all(ends) and not denied and "sssom:notermfound" not in map(str.casefold, ends):
            yield Link(*_frame(ends[0]), *_frame(ends[1]), _relation(record, path, line))


def _frame(curie: str) -> tuple[str, str]:
    """
    >>> _frame("framenet-pt:Abertura%20%5Bestado%5D")
    ('framenet-pt', 'Abertura [estado]')
    """
    resource, _, name = curie.partition(":") if ":" in curie else ("", "", curie)
    return resource, clean(unquote(name))


def _relation(record: dict[str, str], path: Path, line: int) -> Match:
    written = record.get("relation", "")
    word = heading(written.rpartition(":")[2]) or "exact"
    if word not in _RELATIONS:
        raise InputError(path, f"'{written}' is not one of {', '.join(_MATCHES)}", line)
    return _RELATIONS[word]


def _without_header(path: Path) -> list[Table]:
    """The first sheet, with its columns in the order source, target, relation."""

    def pairs(rows: list[Row]) -> list[Row]:
        return [r for r in rows if sum(map(bool, r.cells)) > 1 and not r.cells[0].startswith("#")]

    sheets = read_sheets(path, lambda rows: len(pairs(rows)))
    if not sheets or not (full := pairs(sheets[0])):
        return []
    margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in full)
    rows = [Row(line, cells[margin:]) for line, cells in sheets[0] if cells[margin:]]
    rows = [row for row in rows if row.line >= full[0].line]
    if any(heading(cell) in _NAMES for cell in rows[0].cells):  # such as "Danish, English, Match"
        rows = rows[1:]
    names = ["source", "target", "relation"]
    return [Table(Row(0, names), {name: index for index, name in enumerate(names)}, rows)]
