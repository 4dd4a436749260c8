"""Gold alignments: a table of source and target frames, or SSSOM."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from framebridge.errors import InputError
from framebridge.etl.rows import Row, Table, heading, read_sheets, read_tables
from framebridge.etl.saving import as_typed
from framebridge.etl.sssom import COMPUTED, TOOL
from framebridge.etl.text import clean
from framebridge.model import Link, Match

_HEADINGS = {
    "source": "source source_frame src from",
    "target": "target target_frame tgt to",
    "relation": "relation match predicate_id",
    "source_role": "source_role",
    "target_role": "target_role",
    "rank": "rank",
    "score": "score",
    "verdict": "verdict",
    "subject": "subject_id",
    "object": "object_id",
    "modifier": "predicate_modifier",
    "justification": "mapping_justification",
    "tool": "mapping_tool",
}
_NAMES = {word: name for name, words in _HEADINGS.items() for word in words.split()}
_MATCHES: dict[Match, str] = {
    "exact": "exact exactmatch exact_match equivalent equivalentclass sameas same "
    "accept accepted yes y x 1 true",
    "close": "close closematch close_match related relatedmatch",
    "broader": "broader broad broadmatch broad_match",
    "narrower": "narrower narrow narrowmatch narrow_match",
}
_RELATIONS = {word: match for match, words in _MATCHES.items() for word in words.split()}
_DENIALS = {"reject", "rejected", "no_match", "no", "n", "0", "false"}
_POSITIONS = ["source", "target", "relation"]  # of a file without a header


def read_gold(path: Path | str) -> list[Link]:
    """Each stated pair of frames once, with any pairs of its roles.

    Resources are "" unless the file is SSSOM, which names them.
    """
    path = Path(path)
    sssom = read_tables(path, _NAMES, {"subject", "object"})
    tables = sssom or read_tables(path, _NAMES, {"source", "target"}) or _without_header(path)
    links: list[Link] = []
    for table in tables:
        rows = [row for row in table.rows if not row.cells[0].startswith("#")]
        links += (_mappings if sssom else _pairs)(table._replace(rows=rows), path)
    if not links:
        raise InputError(path, "has no row that matches a source frame with a target frame")
    return _merged(links)


def _merged(links: Iterable[Link]) -> list[Link]:
    """A row about two frames says how they relate. A row about their roles only implies it."""
    merged: dict[tuple[str, ...], Link] = {}
    for link in sorted(links, key=lambda link: (link.computed, bool(link.roles))):
        key = (link.source_resource, link.source, link.target_resource, link.target)
        known = merged.setdefault(key, link)
        if known is not link and known.computed == link.computed:
            known.roles += link.roles
    for link in merged.values():
        link.roles = list(dict.fromkeys(link.roles))
    return list(merged.values())


def _pairs(table: Table, path: Path) -> Iterator[Link]:
    columns = table.columns.keys()
    computed = "score" in columns and bool(columns & {"rank", "source_role"})
    if computed and not columns & {"verdict", "relation"}:
        cause = (
            "holds scored candidates, as `framebridge export` writes them, and not gold. Add a "
            "column 'verdict' with 'accept' on the right rows, or keep only those rows and "
            "delete the column 'score'"
        )
        raise InputError(path, cause, table.header.line)
    for line, record in table.records(path):
        source, target = as_typed(record["source"]), as_typed(record["target"])
        if target and not source:
            raise InputError(path, f"the target '{target}' has no source frame", line)
        verdict, stated = record.get("verdict", ""), record.get("relation", "")
        undecided = not verdict if "verdict" in columns else computed and not stated
        # A source alone is one whose match is not known.
        if not target or undecided or {heading(verdict), heading(stated)} & _DENIALS:
            continue
        relation = _relation(verdict, path, line)
        relation = _relation(stated, path, line) if stated else relation
        pair = as_typed(record.get("source_role", "")), as_typed(record.get("target_role", ""))
        # In an export a verdict is on the frames, and their roles are still only candidates.
        yield Link("", source, "", target, relation, [pair] if all(pair) and not computed else [])


def _mappings(table: Table, path: Path) -> Iterator[Link]:
    for line, record in table.records(path):
        ends = (record["subject"], record["object"])
        denied = record.get("modifier", "")
        if denied.casefold() not in ("", "not"):
            raise InputError(path, f"the modifier '{denied}' is neither 'Not' nor empty", line)
        if not all(ends) or denied or "sssom:notermfound" in map(str.casefold, ends):
            continue
        (here, source, mine), (there, target, theirs) = map(_parts, ends)
        if bool(mine) != bool(theirs):
            raise InputError(path, f"'{ends[0]}' and '{ends[1]}' are a frame and a role", line)
        relation = _relation(record.get("relation", ""), path, line)
        made = record.get("tool", "").casefold(), record.get("justification", "").casefold()
        computed = made == (TOOL, COMPUTED.casefold())
        yield Link(here, source, there, target, relation, [(mine, theirs)] * bool(mine), computed)


def _parts(curie: str) -> tuple[str, str, str]:
    """The resource, the frame and the role.

    >>> _parts("framenet-pt:Abertura%20%5Bestado%5D"), _parts("framenet:Commerce_buy#Buyer")
    (('framenet-pt', 'Abertura [estado]', ''), ('framenet', 'Commerce_buy', 'Buyer'))
    """
    resource, _, name = curie.partition(":") if ":" in curie else ("", "", curie)
    frame, _, role = name.partition("#")
    return resource, clean(unquote(frame)), clean(unquote(role))


def _relation(written: str, path: Path, line: int) -> Match:
    word = heading(written.rpartition(":")[2]) if written not in ("", "=") else "exact"
    if word not in _RELATIONS:
        raise InputError(path, f"'{written}' is not one of {', '.join(_MATCHES)}, reject", line)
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
    # "Danish, English, Match" is a header, but FrameNet has a frame called Relation.
    named = [_NAMES.get(heading(cell)) for cell in rows[0].cells]
    if {"subject", "object"} & set(named):
        raise InputError(path, "needs both columns subject_id and object_id", rows[0].line)
    if {"source", "target"} & set(named) or named[2:3] == ["relation"]:
        if any(name not in (None, right) for name, right in zip(named, _POSITIONS, strict=False)):
            raise InputError(path, "needs both columns source and target", rows[0].line)
        rows = rows[1:]
    columns = {name: index for index, name in enumerate(_POSITIONS)}
    return [Table(Row(0, _POSITIONS), columns, rows)]
