"""Starlang's Turkish FrameNet and PropBank, whose units are synsets of their Turkish WordNet."""

from pathlib import Path

from framebridge.etl.draft import Draft
from framebridge.etl.markup import attribute, content, line_of
from framebridge.etl.wordnets.turkish import FILE, TurkishWordnet
from framebridge.etl.words import lemma_of
from framebridge.model import Frame, LexicalUnit, Role, Sense


def read_framenet(path: Path, draft: Draft) -> None:
    root = draft.xml(path)
    wordnet = _wordnet(path, draft)
    for element in root.iter("FRAME"):
        if frame := draft.define_frame(attribute(element, "NAME"), "", line_of(element)):
            for child in element.iter("FRAME_ELEMENT"):
                draft.add_role(frame, Role(content(child)), line_of(child))
            for child in element.iter("LEXICAL_UNIT"):
                _add_units(frame, content(child), line_of(child), wordnet, draft)


def read_propbank(path: Path, draft: Draft) -> None:
    """A roleset is named by its synset's id, and takes that synset's definition."""
    root = draft.xml(path)
    wordnet = _wordnet(path, draft)
    for element in root.iter("FRAMESET"):
        if frame := draft.define_frame(attribute(element, "id"), "", line_of(element)):
            for child in element.iter("ARG"):
                name = attribute(child, "name").upper()
                if name.startswith("ARGM") and name[4:5].isalpha():
                    name = f"ARGM-{name[4:]}"
                function = attribute(child, "function").upper()
                role = Role(name, not name.startswith("ARGM"), content(child), function)
                draft.add_role(frame, role, line_of(child))
            frame.definition = _add_units(frame, frame.name, line_of(element), wordnet, draft)


def _wordnet(lexicon: Path, draft: Draft) -> TurkishWordnet:
    # A unit's own synset is known, so any other that this wordnet has for its word is wrong.
    draft.shelf.leave_out("wordnet-tr")
    beside = lexicon.with_name(FILE)
    return TurkishWordnet(beside if beside.is_file() else draft.shelf.folder("wordnet-tr") / FILE)


def _add_units(
    frame: Frame, id: str, line: int | None, wordnet: TurkishWordnet, draft: Draft
) -> str:
    """Add a synset's words to a frame, and return its definition."""
    synset = wordnet.synset(id)
    if synset is None:
        draft.note("no-synset", f"the Turkish WordNet has no '{id}'", line)
        return ""
    linked = list(filter(None, map(draft.shelf.resolve, synset.english)))
    for name in synset.lemmas:
        senses = [Sense(each, "stated") for each in linked]
        unit = LexicalUnit(lemma_of(name), synset.pos, synset.definition, name, senses)
        draft.add_unit(frame, unit, line)
    return synset.definition
