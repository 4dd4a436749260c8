"""FrameNet's full-text XML, a sentence at a time."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from lxml import etree

from framebridge.corpus.text import Passage
from framebridge.errors import InputError
from framebridge.etl.formats.berkeley_sentences import read_annotation
from framebridge.etl.markup import Element, line_of
from framebridge.model import Annotation, Label

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read(path: Path) -> Iterator[Passage]:
    try:
        with path.open("rb") as file:
            for _, element in etree.iterparse(file, tag="{*}sentence", resolve_entities="internal"):
                yield _passage(element, path)
                if (parent := element.getparent()) is not None:
                    parent.remove(element)
    except etree.XMLSyntaxError as error:
        raise InputError(path, f"is not well-formed XML ({error.msg})", error.lineno) from error


def _passage(element: Element, path: Path) -> Passage:
    def refuse(code: str, message: str, line: int | None) -> None:
        """What a lexicon would note as a defect stops the reading of a corpus."""
        raise InputError(path, message, line)

    passage = Passage.of(element.findtext("{*}text") or "")
    passage.id, passage.line, passage.format = element.get("ID", ""), line_of(element), "framenet"
    for layers in element.iterchildren("{*}annotationSet"):
        annotation = read_annotation(layers, element, path, {}, refuse)
        if annotation and annotation.frame:
            for spans in (annotation.target, *(label.spans for label in annotation.labels)):
                if any(not 0 <= start <= end <= len(passage.text) for start, end in spans):
                    cause = f"a label does not fit a text of {len(passage.text)} characters"
                    raise InputError(path, cause, line_of(layers))
                spans[:] = sorted(span for span in spans if span.start < span.end)
            if passage.positions(annotation.target):
                passage.annotations.append(annotation)
    return passage


def write(passages: Iterable[Passage]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<fullTextAnnotation xmlns="http://framenet.icsi.berkeley.edu">\n'
    for passage in passages:
        sentence = etree.Element("sentence", ID=passage.id)
        etree.SubElement(sentence, "text").text = _NOT_XML.sub(" ", passage.text)
        for annotation in passage.annotations:
            _write_annotation(sentence, passage, annotation)
        etree.indent(sentence, level=1)
        yield f"  {etree.tostring(sentence, encoding='unicode')}\n"
    yield "</fullTextAnnotation>\n"


def _write_annotation(sentence: Element, passage: Passage, annotation: Annotation) -> None:
    unit = ".".join(
        filter(None, (annotation.lemma or passage.quote(annotation.target), annotation.pos))
    )
    parent = etree.SubElement(sentence, "annotationSet", frameName=annotation.frame, luName=unit)
    for name, labels in (
        ("Target", [Label("Target", annotation.target)]),
        ("FE", annotation.labels),
    ):
        layer = etree.SubElement(parent, "layer", name=name, rank="1")
        for label in labels:
            for start, end in label.spans:  # the format's ends are inclusive
                etree.SubElement(
                    layer, "label", name=label.role, start=str(start), end=str(end - 1)
                )
            if label.null_instantiation:
                etree.SubElement(layer, "label", name=label.role, itype=label.null_instantiation)
