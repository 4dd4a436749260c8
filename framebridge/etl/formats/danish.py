"""The Danish FrameNet Lexicon: a row for each expression, frame and thesaurus group."""

from pathlib import Path

from framebridge.errors import InputError
from framebridge.etl.draft import Draft
from framebridge.etl.rows import read_tables
from framebridge.etl.words import lemma_of, part_of_speech
from framebridge.model import LexicalUnit

_COLUMNS = ["udtryk", "lemma", "lemklas", "kernevb", "frame"]


def read(path: Path, draft: Draft) -> None:
    tables = read_tables(draft.enter(path), {name: name for name in _COLUMNS}, set(_COLUMNS))
    if not tables:
        raise InputError(path, f"has no header with the columns {', '.join(_COLUMNS)}")
    for line, record in tables[0].records(path):
        expression, headword, tag, verb, frame = (
            "" if record[name] == "NULL" else record[name] for name in _COLUMNS
        )
        if not frame:
            draft.note("incomplete", f"'{expression}' has no frame", line)
            continue
        name = expression or headword
        lemma, pos = lemma_of(name), part_of_speech(tag)
        # The word class is the headword's. A phrase around a core verb is a verb, whatever it is.
        heads = [(lemma_of(headword), pos), (lemma_of(verb), "v")]
        known = draft.heads.setdefault(lemma, [])
        known += [head for head in heads if head[0] and head[0] != lemma and head not in known]
        unit = LexicalUnit(lemma, "v" if verb and " " in lemma else pos, name=name)
        draft.add_unit(draft.frame(frame, line), unit, line)
