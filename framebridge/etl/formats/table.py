"""A user's lexicon table: TSV, CSV or xlsx."""

import re
from pathlib import Path

from framebridge.errors import InputError
from framebridge.etl.draft import Draft, joined
from framebridge.etl.rows import heading, read_tables
from framebridge.etl.spans import example
from framebridge.etl.words import lemma_of, split_name
from framebridge.model import Frame, LexicalUnit, Role, Sense

_HEADINGS = {
    "frame": "frame frames frame_name",
    "lemma": "lemma lemmas lexical_unit lu word",
    "pos": "pos part_of_speech",
    "role": "role roles frame_element fe",
    "core": "core core_type coretype coreness",
    "definition": "definition definitions",
    "synset": "synset synsets",
    "example": "example examples",
}
_NAMES = {word: name for name, words in _HEADINGS.items() for word in words.split()}
_CORE = {"1", "y", "yes", "t", "true", "x", "core", "core_unexpressed"}
_NOT_CORE = {"0", "n", "no", "f", "false", "non_core", "noncore", "peripheral", "extra_thematic"}


def read(path: Path, draft: Draft) -> None:
    tables = read_tables(draft.enter(path), _NAMES, {"frame"})
    if not tables:
        raise InputError(path, "no row is a header with a column called 'frame'")
    for table in tables:
        for cell in table.header.cells:
            if cell and heading(cell) not in _NAMES:
                draft.note("skipped", f"the column '{cell}' is not read", table.header.line)
        for line, record in table.records(path):
            if not record["frame"]:
                if any(record.values()):
                    raise InputError(path, "the row has no frame; every row needs one", line)
                continue
            frame = draft.frame(record["frame"], line)
            unit = _read_row(dict.fromkeys(_HEADINGS, "") | record, frame, draft, path, line)
            if record.get("example"):
                draft.add_sentence(example(record["example"], frame, unit), line)


def _read_row(
    row: dict[str, str], frame: Frame, draft: Draft, path: Path, line: int
) -> LexicalUnit | None:
    """The definition describes the row's unit, or else its role, or else the frame."""
    unit, definition = None, row["definition"]
    if row["lemma"]:
        word, pos = split_name(row["lemma"], row["pos"])
        cited = [draft.synset(each, line) for each in re.findall(r"[^\s,;|]+", row["synset"])]
        senses = [Sense(synset, "stated") for synset in cited if synset]
        unit = LexicalUnit(lemma_of(word), pos, definition, word, senses)
        draft.add_unit(frame, unit, line)
        definition = ""
    elif row["synset"] or row["pos"]:
        draft.note("incomplete", f"'{row['synset'] or row['pos']}' has no lemma", line)

    if row["role"]:
        if not (role := draft.role(frame, row["role"])):
            draft.add_role(frame, role := Role(row["role"]), line)
        role.definition = joined(role.definition, definition)
        if core := heading(row["core"]) or row["core"]:
            if core not in _CORE | _NOT_CORE:
                raise InputError(path, f"core is '{row['core']}'; write yes or no", line)
            role.core = core in _CORE
    else:
        frame.definition = joined(frame.definition, definition)
    return unit
