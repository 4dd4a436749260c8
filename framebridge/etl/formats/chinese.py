"""Chinese FrameNet's XML, and the Chinese PropBank's JSON."""

from pathlib import Path

from framebridge.etl.draft import Draft
from framebridge.etl.formats.records import expect, text_of
from framebridge.etl.markup import Element, attribute, content, line_of
from framebridge.etl.text import read_json
from framebridge.etl.words import unit_named
from framebridge.model import LexicalUnit, Role


def read_framenet(path: Path, draft: Draft) -> None:
    """`path` is a folder of files, or one file."""
    for element in draft.xml_elements(path, "Frame_Info"):
        _read_frame(element, draft)


def _read_frame(element: Element, draft: Draft) -> None:
    name, definition = attribute(element, "frame_name"), attribute(element, "frame_def")
    frame = draft.define_frame(name, definition, line_of(element))
    if frame is None:
        return
    frame.english_name = attribute(element, "frame_name_en")
    frame.number = attribute(element, "frame_id")
    for child in element.iterfind("FrameElement_Info/FE"):
        core = _field(child, "coreType", "core_type", "type").casefold()
        role = Role(
            _field(child, "name") or content(child), definition=_field(child, "def", "definition")
        )
        role.core = core in ("", "core", "core-unexpressed", "核心", "true", "1")
        draft.add_role(frame, role, line_of(child))
    for child in element.iterfind("LexicalUnit_Info/lexicalunit"):
        word = _field(child, "name") or content(child)
        unit = unit_named(
            word, _field(child, "pos_mark", "pos"), _field(child, "def", "definition")
        )
        draft.add_unit(frame, unit, line_of(child))


def _field(element: Element, *endings: str) -> str:
    """Attributes start with their element's name in some exports: lexicalunit_name, FE_name."""
    names = {str(name).casefold(): str(name) for name in element.attrib}
    for ending in map(str.casefold, endings):
        for folded, name in names.items():
            if folded == ending or folded.endswith(f"_{ending}"):
                return attribute(element, name)
    return ""


def read_propbank(path: Path, draft: Draft) -> None:
    """Each key is a word and a sense number, such as 爱-01. Square brackets mark a verb's stem."""
    for key, roles in expect(read_json(draft.enter(path)), dict, path, "the file").items():
        frame = draft.define_frame(text_of(key, path, "a roleset"), "")
        if frame is None:
            continue
        word = frame.name.rpartition("-")[0] or frame.name
        lemma = word.replace("[", "").replace("]", "").strip("， ")
        draft.add_unit(frame, LexicalUnit(lemma, "v", name=word))
        for label, text in expect(roles, dict, path, f"'{key}'").items():
            name = text_of(label, path, "a role").rstrip(": ")
            draft.add_role(frame, Role(name, definition=text_of(text, path, f"'{key}', '{label}'")))
