"""VerbNet 3. Each class and subclass is a frame, and a subclass inherits its parent's roles."""

import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from framebridge.etl.draft import Draft
from framebridge.etl.markup import Element, attribute, content, line_of
from framebridge.etl.spans import example, find_lemma
from framebridge.etl.text import read_text
from framebridge.etl.words import lemma_of
from framebridge.model import Frame, LexicalUnit, Link, Relation, Role, Sense

_NUMBER = re.compile(r"-(\d[\w.-]*)$")
_CLASS_ID = re.compile(r'<VN(?:SUB)?CLASS\b[^>]*?\bID="([^"]+)"')


class ClassNames:
    """Other resources cite a class by its number alone."""

    def __init__(self, draft: Draft) -> None:
        self._shelf = draft.shelf

    def name(self, cited: str) -> str:
        return self._by_number.get(cited, cited) if cited[:1].isdigit() else cited

    @cached_property
    def _by_number(self) -> dict[str, str]:
        folder = self._shelf.optional_folder("verbnet3", "VerbNet classes keep their numbers")
        files = sorted(folder.glob("*.xml")) if folder else []
        return {_number(name): name for f in files for name in _CLASS_ID.findall(read_text(f))}


def read(path: Path, draft: Draft) -> None:
    """`path` is a folder of class files, or one of them."""
    for element in draft.xml_elements(path, "VNCLASS"):
        _read_class(element, None, draft)


def _number(name: str) -> str:
    """
    >>> _number("get-13.5.1-1")
    '13.5.1-1'
    """
    return match[1] if (match := _NUMBER.search(name)) else ""


def _read_class(element: Element, parent: Frame | None, draft: Draft) -> None:
    frame = draft.define_frame(attribute(element, "ID"), "", line_of(element))
    if frame is None:
        return
    frame.number = _number(frame.name)
    for child in element.iterfind("THEMROLES/THEMROLE"):
        limits = [attribute(r, "Value") + attribute(r, "type") for r in child.iter("SELRESTR")]
        draft.add_role(frame, Role(attribute(child, "type"), preferences=limits), line_of(child))
    if parent:
        for role in parent.roles:
            if not draft.role(frame, role.name):
                draft.add_role(frame, replace(role))
        pairs = [(role.name, role.name) for role in parent.roles]
        draft.add_relation(Relation("Inheritance", frame.name, parent.name, pairs))
    for member in element.iterfind("MEMBERS/MEMBER"):
        _read_member(member, frame, draft)
    for child in element.iterfind("FRAMES/FRAME/EXAMPLES/EXAMPLE"):
        if text := content(child):
            unit = next((unit for unit in frame.units if find_lemma(text, unit.lemma)), None)
            draft.add_sentence(example(text, frame, unit), line_of(child))
    for child in element.iterfind("SUBCLASSES/VNSUBCLASS"):
        _read_class(child, frame, draft)


def _read_member(member: Element, frame: Frame, draft: Draft) -> None:
    name = attribute(member, "name")
    unit = LexicalUnit(lemma_of(name), "v", name=name)
    for key in attribute(member, "wn").split() if draft.shelf.english else []:
        # Keys lack their last two fields, and a doubtful one starts with "?".
        key = f"{key.lstrip('?').rstrip(':')}::"
        if synset := draft.synset(key, line_of(member)):
            unit.senses.append(Sense(synset, "stated"))
    draft.add_unit(frame, unit, line_of(member))
    for target in attribute(member, "fn_mapping").replace(",", " ").split():
        if target != "None":
            draft.add_link(Link(draft.lexicon.resource.name, frame.name, "framenet", target))
