"""The Open Dutch FrameNet Lexicon: JSON, with each word's frames."""

from pathlib import Path

from framebridge.etl.draft import Draft, joined
from framebridge.etl.formats.records import expect, text_of
from framebridge.etl.text import read_json
from framebridge.etl.words import lemma_of, part_of_speech
from framebridge.model import LexicalUnit


def read(path: Path, draft: Draft) -> None:
    for key, value in expect(read_json(draft.enter(path)), dict, path, "the file").items():
        entry = expect(value, dict, path, f"'{key}'")
        word = text_of(entry.get("lemma"), path, f"the lemma of '{key}'")
        pos = part_of_speech(text_of(entry.get("pos"), path, f"the pos of '{key}'"))
        for label, use in expect(entry.get("frames"), dict, path, f"the frames of '{key}'").items():
            where = f"'{label}' of '{key}'"
            unit = LexicalUnit(lemma_of(word), pos, name=word)
            for note in expect(
                expect(use, dict, path, where).get("annotations", []), list, path, where
            ):
                definition = text_of(expect(note, dict, path, where).get("definition"), path, where)
                unit.definition = joined(unit.definition, definition)
            if name := text_of(label, path, where).removeprefix("fn17-").strip():
                draft.add_unit(draft.frame(name), unit)
            else:
                draft.note("incomplete", f"a frame of '{word}' has no name")
