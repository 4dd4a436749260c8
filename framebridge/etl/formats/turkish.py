"""Starlang's Turkish FrameNet and PropBank, whose units are synsets of their Turkish WordNet."""

from pathlib import Path

from framebridge.errors import InputError
from framebridge.etl.draft import Draft
from framebridge.etl.markup import Element, attribute, content, line_of, parse_xml
from framebridge.etl.text import clean, read_bytes
from framebridge.etl.words import lemma_of, part_of_speech
from framebridge.model import Frame, LexicalUnit, Role, Sense

_WORDNET = "turkish_wordnet.xml"


def read_framenet(path: Path, draft: Draft) -> None:
    root = draft.xml(path)
    wordnet = _Wordnet(path, draft)
    for element in root.iter("FRAME"):
        if frame := draft.define_frame(attribute(element, "NAME"), "", line_of(element)):
            for child in element.iter("FRAME_ELEMENT"):
                draft.add_role(frame, Role(content(child)), line_of(child))
            for child in element.iter("LEXICAL_UNIT"):
                wordnet.add_units(frame, content(child), line_of(child))


def read_propbank(path: Path, draft: Draft) -> None:
    """A roleset is named by its synset's id, and takes that synset's definition."""
    root = draft.xml(path)
    wordnet = _Wordnet(path, draft)
    for element in root.iter("FRAMESET"):
        if frame := draft.define_frame(attribute(element, "id"), "", line_of(element)):
            for child in element.iter("ARG"):
                name = attribute(child, "name").upper()
                if name.startswith("ARGM") and name[4:5].isalpha():
                    name = f"ARGM-{name[4:]}"
                function = attribute(child, "function").upper()
                role = Role(name, not name.startswith("ARGM"), content(child), function)
                draft.add_role(frame, role, line_of(child))
            frame.definition = wordnet.add_units(frame, frame.name, line_of(element))


class _Wordnet:
    """Only the synsets that are asked for are parsed: a few thousand of 78,000."""

    def __init__(self, lexicon: Path, draft: Draft) -> None:
        beside = lexicon.with_name(_WORDNET)
        self._path = beside if beside.is_file() else draft.shelf.folder("wordnet-tr") / _WORDNET
        self._draft = draft
        self._synsets = {
            xml.partition(b"<ID>")[2].partition(b"</ID>")[0].strip(): xml.partition(b"</SYNSET>")[0]
            for xml in read_bytes(self._path).split(b"<SYNSET>")[1:]
        }

    def add_units(self, frame: Frame, synset: str, line: int | None) -> str:
        """Add a synset's words to a frame, and return its definition."""
        element = self._element(synset)
        if element is None:
            self._draft.note("no-synset", f"the Turkish WordNet has no '{synset}'", line)
            return ""
        definition = content(element.find("DEF"))
        pos = content(element.find("POS"))
        pos = "adv" if pos == "b" else part_of_speech(pos)
        # Its interlingual relations cite WordNet 3.1, which the shelf maps to 3.0.
        linked = [self._draft.shelf.resolve(link.text or "") for link in element.iter("ILR")]
        for literal in element.iter("LITERAL"):
            name = clean(literal.text)
            senses = [Sense(each, "stated") for each in linked if each]
            self._draft.add_unit(
                frame, LexicalUnit(lemma_of(name), pos, definition, name, senses), line
            )
        return definition

    def _element(self, synset: str) -> Element | None:
        xml = self._synsets.get(synset.encode())
        try:
            return parse_xml(b"<SYNSET>%s</SYNSET>" % xml, self._path) if xml else None
        except InputError as error:
            raise InputError(self._path, f"the synset {synset} is not well-formed XML") from error
