"""Write mappings as SSSOM/TSV, and keep people's verdicts in that form."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self, get_args
from urllib.parse import quote, unquote
from uuid import NAMESPACE_URL, uuid5

from framebridge.errors import InputError
from framebridge.etl.rows import heading, read_tables
from framebridge.etl.saving import as_typed, tab_separated
from framebridge.model import Match, frame_id, turned

Decision = Literal["accept", "reject", "broader", "narrower", "no_match"]
DECISIONS: tuple[Decision, ...] = get_args(Decision)

NO_TERM = "sssom:NoTermFound"
TOOL, COMPUTED = "framebridge", "semapv:CompositeMatching"  # mark the rows that nobody judged
PREDICATES: dict[Match, str] = {
    "exact": "skos:exactMatch",
    "close": "skos:closeMatch",
    "broader": "skos:broadMatch",
    "narrower": "skos:narrowMatch",
}
_RELATIONS: dict[Decision, Match] = {
    "accept": "exact",
    "broader": "broader",
    "narrower": "narrower",
}
_DECISIONS = {PREDICATES[match].lower(): decision for decision, match in _RELATIONS.items()}
_VERDICT_COLUMNS = (
    "subject_id",
    "predicate_id",
    "predicate_modifier",
    "object_id",
    "object_source",
    "mapping_justification",
    "mapping_date",
    "comment",
)


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a person decided about two frames. For "no_match" the target is a resource's name."""

    source_id: str
    target_id: str
    decision: Decision
    note: str = ""
    date: str = ""
    # Cells of columns that someone added to the file, which rewriting it must keep.
    others: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)

    @property
    def relation(self) -> Match | None:
        """The link that the verdict states, if it states one."""
        return _RELATIONS.get(self.decision)

    @property
    def resources(self) -> tuple[str, str]:
        return self.source_id.partition(":")[0], self.target_id.partition(":")[0]

    @property
    def frames(self) -> tuple[str, str]:
        """The two frames' names. The second is "" for "no_match"."""
        return self.source_id.partition(":")[2], self.target_id.partition(":")[2]

    def turned(self) -> Self:
        """The same verdict, read from its target to its source."""
        decision = turned(self.decision)
        return replace(self, source_id=self.target_id, target_id=self.source_id, decision=decision)


def curie(resource: str, frame: str, role: str = "") -> str:
    """
    >>> curie("mine", "Abertura [estado]"), curie("framenet", "Commerce_buy", "Buyer")
    ('mine:Abertura%20%5Bestado%5D', 'framenet:Commerce_buy#Buyer')
    """
    return f"{resource}:" + "#".join(quote(name, safe="") for name in (frame, role) if name)


def no_term(resource: str) -> dict[str, str]:
    """The cells that say that `resource` has nothing to map to."""
    return {"object_id": NO_TERM, "object_source": f"{resource}:"}


def verdict_mapping(verdict: Verdict) -> dict[str, str]:
    (here, there), (source, target) = verdict.resources, verdict.frames
    return {
        "subject_id": curie(here, source),
        "predicate_id": PREDICATES[verdict.relation or "exact"],
        "predicate_modifier": "Not" if verdict.decision == "reject" else "",
        **({"object_id": curie(there, target)} if target else no_term(there)),
        "mapping_justification": "semapv:ManualMappingCuration",
        "mapping_date": verdict.date,
        "comment": verdict.note,
    }


def sssom_text(
    title: str,
    resources: Iterable[str],
    columns: Sequence[str],
    mappings: Iterable[Mapping[str, Any]],
) -> str:
    """A whole file. Its id follows from its content, and JSON is the YAML of its metadata."""
    table = tab_separated([columns, *([row.get(key) for key in columns] for row in mappings)])
    metadata = [
        "curie_map:",
        *(
            f"  {json.dumps(name)}: urn:framebridge:{quote(name, safe='')}/"
            for name in sorted(set(resources))
        ),
        f"mapping_set_id: {uuid5(NAMESPACE_URL, table).urn}",
        f"mapping_set_title: {json.dumps(title)}",
        "license: https://w3id.org/sssom/license/unspecified",
    ]
    return "".join(f"#{line}\n" for line in metadata) + table


def verdicts_text(verdicts: Sequence[Verdict]) -> str:
    others = dict.fromkeys(column for verdict in verdicts for column, _ in verdict.others)
    return sssom_text(
        "Verdicts",
        (name for verdict in verdicts for name in verdict.resources),
        [*_VERDICT_COLUMNS, *others],
        (dict(verdict.others) | verdict_mapping(verdict) for verdict in verdicts),
    )


def read_verdicts(path: Path) -> list[Verdict]:
    """The file's verdicts, oldest first. An unclear row is an error, never skipped."""
    names = {column: column for column in _VERDICT_COLUMNS}
    tables = read_tables(path, names, {"subject_id", "predicate_id", "object_id"})
    if not tables:
        raise InputError(path, "has no header with subject_id, predicate_id and object_id")
    added = {
        cell: index
        for index, cell in enumerate(tables[0].header.cells)
        if cell and heading(cell) not in names
    }
    table = tables[0]._replace(columns=tables[0].columns | added)
    verdicts = []
    for line, cells in table.records(path):
        try:
            verdict = _verdict(cells)
        except ValueError as error:
            raise InputError(path, str(error), line) from error
        others = tuple((column, as_typed(cells[column])) for column in added)
        verdicts.append(replace(verdict, others=others))
    return verdicts


def _verdict(cells: dict[str, str]) -> Verdict:
    decision = _DECISIONS.get(cells["predicate_id"].lower())
    modifier = cells.get("predicate_modifier", "")
    if not decision:
        known = ", ".join(PREDICATES[match] for match in _RELATIONS.values())
        raise ValueError(f"the predicate '{cells['predicate_id']}' is not one of {known}")
    if modifier.lower() not in ("", "not"):
        raise ValueError(f"the predicate_modifier '{modifier}' is neither 'Not' nor empty")
    if cells["object_id"].lower() != NO_TERM.lower():
        target, decision = _frame(cells["object_id"]), "reject" if modifier else decision
    elif target := cells.get("object_source", "").partition(":")[0]:
        decision = "no_match"
    else:
        raise ValueError(f"{NO_TERM} needs an object_source, such as 'framenet:'")
    note, date = as_typed(cells.get("comment", "")), as_typed(cells.get("mapping_date", ""))
    return Verdict(_frame(cells["subject_id"]), target, decision, note, date)


def _frame(written: str) -> str:
    resource, _, name = written.partition(":")
    if not (resource and name):
        raise ValueError(f"'{written}' is not a frame's id, such as framenet:Commerce_buy")
    return frame_id(resource, unquote(name))
