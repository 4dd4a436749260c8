"""Berkeley XML, a file a frame; and SALSA's and FrameNet Brasil's one file of all frames."""

import html
import re
from pathlib import Path

from framebridge.etl.draft import Draft, joined
from framebridge.etl.formats.berkeley_sentences import Units, read_sentences
from framebridge.etl.markup import Element, attribute, content, line_of
from framebridge.etl.text import clean
from framebridge.etl.words import unit_named
from framebridge.model import Frame, Link, Match, Relation, Role

_PLACEHOLDER = "Other_sense"  # where French FrameNet files the senses that it does not cover
_TAG = re.compile(r"<(/?[A-Za-z][\w-]*)(?:\s[^<>]*)?/?>")
_DICTIONARY = re.compile(r"^(COD|FN)\s*[:;]\s*", re.IGNORECASE)

_PARENT_IS_RELATED = {
    "Inherits from": "Inheritance",
    "Perspective on": "Perspective_on",
    "Uses": "Using",
    "Subframe of": "Subframe",
    "Is Preceded by": "Precedes",
    "Caused by": "Causative_of",
    "See also": "See_also",
}
_CHILD_IS_RELATED = {
    "Is Inherited by": "Inheritance",
    "Is Perspectivized in": "Perspective_on",
    "Is Used by": "Using",
    "Has Subframe(s)": "Subframe",
    "Has Subframe": "Subframe",
    "Precedes": "Precedes",
    "Is Causative of": "Causative_of",
    "Is Inchoative of": "Inchoative_of",
    "Is Communicated by": "Communicates",
    "Attributed by": "Is_Attributive_of",
}
_LINKS: dict[str, Match] = {"Is Merged from": "narrower", "Is Split of": "broader"}


def read(path: Path, draft: Draft) -> None:
    """`path` is the folder of frame files, or one file."""
    release = path.parent if path.name not in ("", "..") else path / ".."
    relations = release / "frRelation.xml"
    has_relations = path.is_dir() and relations.is_file()
    units: Units = {}
    for element in draft.xml_elements(path, "frame"):
        if frame := _read_frame(element, draft, units):
            _read_related(element, frame, draft, links_only=has_relations)
    if has_relations:
        _read_relations(draft.xml(relations), draft)
    if draft.wants_costly_sentences:
        read_sentences(release, units, draft)


def plain(definition: str) -> tuple[str, str]:
    """A definition without its markup and examples, and the remarks that French FrameNet adds.

    >>> plain("<def-root>A <fen>Cook</fen> bakes.<ex>I <t>bake</t>.</ex><asf>Origin</asf>: new")
    ('A Cook bakes.', 'Origin: new')
    """
    kept: tuple[list[str], list[str]] = ([], [])
    in_example = in_remark = False
    for index, piece in enumerate(_TAG.split(definition)):
        if index % 2 == 0:
            kept[in_remark].append(" " if in_example else piece)
        elif piece in ("ex", "/ex"):
            in_example = piece == "ex"
        elif piece == "asf":
            in_example, in_remark = False, True
    return clean(html.unescape("".join(kept[0]))), clean(html.unescape("".join(kept[1])))


def _definition(element: Element, frame: Frame) -> str:
    definition, remark = plain(content(element.find("{*}definition")))
    frame.note = joined(frame.note, remark)
    return definition


def _semantic_types(element: Element) -> list[str]:
    return [attribute(child, "name") for child in element.iterchildren("{*}semType")]


def _read_frame(element: Element, draft: Draft, units: Units) -> Frame | None:
    name = attribute(element, "name")
    if name == _PLACEHOLDER:
        draft.note("placeholder", f"'{name}' is not a frame", line_of(element))
        return None
    frame = draft.define_frame(name, "", line_of(element))
    if frame is None:
        return None
    frame.definition = joined(frame.definition, _definition(element, frame))
    frame.number = attribute(element, "ID")
    frame.semantic_types = _semantic_types(element)
    for child in element.iter("{*}FE", "{*}fe"):
        core = attribute(child, "coreType").casefold() in ("core", "core-unexpressed")
        role = Role(attribute(child, "name"), core, _definition(child, frame))
        role.semantic_types = _semantic_types(child)
        draft.add_role(frame, role, line_of(child))
    for child in element.iterchildren("{*}FEcoreSet"):
        frame.core_sets.append([attribute(member, "name") for member in child])
    for child in element.iter("{*}lexUnit", "{*}lexunit"):
        tag = attribute(child, "POS") or attribute(child, "pos")
        definition = _DICTIONARY.sub("", _definition(child, frame))
        unit = unit_named(attribute(child, "name"), tag, definition)
        if not unit.lemma:
            draft.note("incomplete", f"a unit of '{name}' has no name", line_of(child))
            continue
        frame.units.append(unit)  # Each has an id, so two of one name are two units.
        units[attribute(child, "ID")] = (frame, unit)
    return frame


def _read_related(element: Element, frame: Frame, draft: Draft, *, links_only: bool) -> None:
    """Frame files repeat frRelation.xml, less its roles. Some releases have only them."""
    for group in element.iterchildren("{*}frameRelation"):
        kind = attribute(group, "type")
        for related in group.iterchildren("{*}relatedFrame"):
            other = content(related)
            if kind.startswith("Relation to FN"):
                match = _LINKS.get(kind.partition(":")[2].strip(), "close")
                draft.add_link(
                    Link(draft.lexicon.resource.name, frame.name, "framenet", other, match)
                )
            elif links_only:
                continue
            elif kind in _CHILD_IS_RELATED:
                relation = Relation(_CHILD_IS_RELATED[kind], other, frame.name)
                draft.add_relation(relation, line_of(related))
            else:
                name = _PARENT_IS_RELATED.get(kind, kind.replace(" ", "_"))
                draft.add_relation(Relation(name, frame.name, other), line_of(related))


def _read_relations(root: Element, draft: Draft) -> None:
    for group in root.iter("{*}frameRelationType"):
        for element in group.iterchildren("{*}frameRelation"):
            relation = Relation(
                attribute(group, "name"),
                attribute(element, "subFrameName"),
                attribute(element, "superFrameName"),
                [(attribute(e, "subFEName"), attribute(e, "superFEName")) for e in element],
            )
            draft.add_relation(relation, line_of(element))
