"""The annotated sentences of Berkeley XML: a file a unit in lu/, a file a text in fulltext/."""

import sys
from collections.abc import Callable
from pathlib import Path

from framebridge.etl.draft import Draft
from framebridge.etl.markup import Element, attribute, line_of
from framebridge.etl.words import unit_named
from framebridge.model import Annotation, Frame, Label, LexicalUnit, Sentence, Span

Units = dict[str, tuple[Frame, LexicalUnit]]
"""By the publisher's id."""
Note = Callable[[str, str, int | None], None]
"""Hears of a defect: its code, a message and its line."""


def read_sentences(release: Path, units: Units, draft: Draft) -> None:
    """A sentence of a full text recurs in its units' files. It is kept once, with all it has."""
    seen: set[tuple[str, str]] = set()
    for file in [*sorted(release.glob("fulltext/*.xml")), *sorted(release.glob("lu/*.xml"))]:
        root = draft.xml(file)
        for element in root.iter("{*}sentence"):
            sentence = Sentence(element.findtext("{*}text") or "", [], element.get("ID", ""))
            for layers in element.iterchildren("{*}annotationSet"):
                number = (sentence.id, layers.get("ID", ""))
                if number[1] and number in seen:
                    continue
                if annotation := read_annotation(layers, root, file, units, draft.note):
                    seen.add(number)
                    sentence.annotations.append(annotation)
            draft.merge_sentence((sentence.id, sentence.text), sentence, line_of(element))


def read_annotation(
    element: Element, root: Element, file: Path, units: Units, note: Note
) -> Annotation | None:
    """None for a set without a target, such as the one that holds a tagger's output."""
    target: list[Span] = []
    roles: list[Element] = []
    syntax: dict[str, dict[str | None, str]] = {"pt": {}, "gf": {}}
    for layer in element:
        name = layer.get("name", "").lower()
        if name == "fe":
            roles += layer
        elif name == "target":
            target += [span for label in layer if (span := _span(label, note))]
        elif name in syntax:
            for label in layer:
                syntax[name].setdefault(label.get("start"), sys.intern(label.get("name", "")))
    if not target:
        return None

    labels: dict[str, Label] = {}
    for mark in roles:
        role = sys.intern(mark.get("name", ""))
        label_ = labels.get(role) or labels.setdefault(role, Label(role))
        if span := _span(mark, note):
            if span not in label_.spans:
                label_.spans.append(span)
            label_.phrase_type = label_.phrase_type or syntax["pt"].get(mark.get("start"), "")
            label_.function = label_.function or syntax["gf"].get(mark.get("start"), "")
        else:
            label_.null_instantiation = sys.intern(mark.get("itype", ""))
    frame, unit = _evoked(element, root, file, units)
    return Annotation(frame, unit.lemma, unit.pos, sorted(set(target)), list(labels.values()))


def _evoked(element: Element, root: Element, file: Path, units: Units) -> tuple[str, LexicalUnit]:
    """A full text names the unit on each set. A unit's file names it once, or by its own name."""
    if frame := attribute(element, "frameName"):
        known = units.get(element.get("luID", ""))
        if known and known[0].name == frame:
            return frame, known[1]
        return frame, unit_named(attribute(element, "luName"))
    if known := units.get(root.get("ID") or file.stem.removeprefix("lu")):
        return known[0].name, known[1]
    return attribute(root, "frame"), unit_named(attribute(root, "name"), attribute(root, "POS"))


def _span(label: Element, note: Note) -> Span | None:
    """Berkeley's end is the last character. An unspoken role has no offsets, or -1."""
    start, end = label.get("start"), label.get("end")
    if not start or not end or start == "-1":
        return None
    try:
        return Span(int(start), int(end) + 1)
    except ValueError:
        note("bad-span", f"'{start}' to '{end}' are not offsets", line_of(label))
        return None
