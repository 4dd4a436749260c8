"""Starlang's Turkish WordNet. A third of its synsets cite one of WordNet 3.1."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from framebridge.errors import InputError
from framebridge.etl.markup import content, parse_xml
from framebridge.etl.text import clean, read_bytes
from framebridge.etl.words import part_of_speech

FILE = "turkish_wordnet.xml"


class TurkishSynset(NamedTuple):
    lemmas: list[str]
    pos: str
    definition: str
    english: list[str]  # ids such as ENG31-01190677-v


class TurkishWordnet:
    """Only the synsets that are asked for are parsed: a part of 78,000."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._xml = {
            xml.partition(b"<ID>")[2].partition(b"</ID>")[0].strip(): xml.partition(b"</SYNSET>")[0]
            for xml in read_bytes(path).split(b"<SYNSET>")[1:]
        }

    def synset(self, id: str) -> TurkishSynset | None:
        return self._parsed(id.encode()) if id.encode() in self._xml else None

    def linked(self) -> Iterator[TurkishSynset]:
        return (self._parsed(id) for id, xml in self._xml.items() if b"<ILR>" in xml)

    def _parsed(self, id: bytes) -> TurkishSynset:
        try:
            element = parse_xml(b"<SYNSET>%s</SYNSET>" % self._xml[id], self._path)
        except InputError as error:
            name = id[:40].decode(errors="replace")
            raise InputError(self._path, f"the synset {name} is not well-formed XML") from error
        pos = content(element.find("POS"))
        return TurkishSynset(
            [clean(literal.text) for literal in element.iter("LITERAL")],
            "adv" if pos == "b" else part_of_speech(pos),
            content(element.find("DEF")),
            [clean(link.text) for link in element.iter("ILR")],
        )
