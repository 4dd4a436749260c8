"""PropBank frame files, current and older, in any language."""

import re
from pathlib import Path

from framebridge.etl.draft import Draft, joined
from framebridge.etl.formats.propbank_examples import argument_name, read_example
from framebridge.etl.formats.verbnet import ClassNames
from framebridge.etl.markup import Element, attribute, content, line_of
from framebridge.etl.words import lemma_of, part_of_speech
from framebridge.model import Frame, LexicalUnit, Link, Role

_ALIAS_POS = {"j": "a", "l": "v", "m": "idio", "н": "n"}  # l: with a light verb; m: an idiom
_RESOURCES = {"english propbank": "propbank"}
_ROLESET = re.compile(r"[\w-]+\.\d+")
_CLASS_NUMBER = re.compile(r"\d[\d.-]*")


def read(path: Path, draft: Draft) -> None:
    """`path` is a folder of frame files, or one of them."""
    classes = ClassNames(draft)
    for roleset in draft.xml_elements(path, "roleset"):
        name, gloss = attribute(roleset, "id"), attribute(roleset, "name")
        if frame := draft.define_frame(name, gloss, line_of(roleset)):
            _read_roleset(roleset, frame, draft, classes)


def _read_roleset(roleset: Element, frame: Frame, draft: Draft, classes: ClassNames) -> None:
    for note in roleset.iterchildren("note"):
        frame.note = joined(frame.note, content(note))

    aliases = list(roleset.iter("alias"))
    for alias in aliases:
        name, tag = content(alias), attribute(alias, "pos")
        pos = _ALIAS_POS.get(tag) or part_of_speech(tag)
        draft.add_unit(frame, LexicalUnit(lemma_of(name), pos, name=name), line_of(alias))
    predicate = roleset.getparent()
    name = attribute(predicate, "lemma") if predicate is not None else ""
    name = name or frame.name.rpartition(".")[0]
    # English aliases are all of a roleset's words. Russian ones are those beside the lemma.
    complete = aliases and draft.lexicon.resource.language == "en"
    if not complete and lemma_of(name) not in (unit.lemma for unit in frame.units):
        draft.add_unit(frame, LexicalUnit(lemma_of(name), "v", name=name), line_of(roleset))

    def link(resource: str, target: str, *roles: tuple[str, str]) -> None:
        resource = _RESOURCES.get(resource.casefold(), resource.casefold())
        if resource == "verbnet":
            target = classes.name(target)
        if resource and target:
            own = draft.lexicon.resource.name
            draft.add_link(Link(own, frame.name, resource, target, roles=list(roles)))

    for element in roleset.iter("lexlink"):
        link(attribute(element, "resource"), attribute(element, "class"))
    for number in _CLASS_NUMBER.findall(attribute(roleset, "vncls")):
        link("verbnet", number)
    # Verbo-Brasil keeps the English roleset in the attribute that was meant for FrameNet.
    for english in _ROLESET.findall(attribute(roleset, "framnet")):
        link("propbank", english)

    for element in roleset.iter("role"):
        function = attribute(element, "f").upper()
        name = argument_name(attribute(element, "n"), function)
        role = Role(name, not name.startswith("ARGM"), attribute(element, "descr"), function)
        draft.add_role(frame, role, line_of(element))
        for other in element.iter("rolelink") if name else ():
            if content(other):
                link(
                    attribute(other, "resource"), attribute(other, "class"), (name, content(other))
                )
        for other in element.iter("vnrole") if name else ():
            theta = attribute(other, "vntheta")
            for number in _CLASS_NUMBER.findall(attribute(other, "vncls")) if theta else ():
                link("verbnet", number, (name, theta))

    for element in roleset.iterchildren("example"):
        read_example(element, frame, draft)
