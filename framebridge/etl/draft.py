"""A lexicon while it is being read. Readers add to it; it keeps it sound and notes what was not."""

import unicodedata
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path

from framebridge.etl.markup import Element, read_xml
from framebridge.etl.wordnets.shelf import Shelf
from framebridge.model import (
    Defect,
    Frame,
    LexicalUnit,
    Lexicon,
    Link,
    Relation,
    Resource,
    Role,
    Sentence,
    Span,
)


class Draft:
    def __init__(self, resource: Resource, root: Path, shelf: Shelf, sentences: bool) -> None:
        self.lexicon = Lexicon(resource)
        self.shelf = shelf
        self.wants_costly_sentences = sentences
        self.heads: dict[str, list[tuple[str, str]]] = {}  # a phrase's words, with their tags
        self.frames: dict[str, Frame] = {}
        self._root = root
        self._file = root
        self._roles: dict[str, dict[str, Role]] = {}
        self._units: dict[tuple[str, str, str], LexicalUnit] = {}
        self._folded_names: dict[str, str] = {}
        self._relations: list[tuple[Relation, Path, int | None]] = []
        self._links: dict[tuple[str, ...], Link] = {}
        self._sentences: dict[Hashable, Sentence] = {}

    def enter(self, file: Path) -> Path:
        """Defects from now on are in this file."""
        self._file = file
        return file

    def xml(self, file: Path) -> Element:
        return read_xml(self.enter(file), lambda cause, line: self.note("repaired", cause, line))

    def xml_elements(self, path: Path, tag: str) -> Iterator[Element]:
        """Each element of a kind, in one file or in the XML files of a folder."""
        for file in sorted(path.glob("*.[xX][mM][lL]")) if path.is_dir() else [path]:
            elements = list(self.xml(file).iter(f"{{*}}{tag}"))
            if not elements:
                self.note("skipped", f"the file has no <{tag}>")
            yield from elements

    def note(self, code: str, message: str, line: int | None = None) -> None:
        """`code` is one of report.DEFECTS."""
        inside = self._file != self._root and self._file.is_relative_to(self._root)
        name = self._file.relative_to(self._root).as_posix() if inside else self._file.name
        self.lexicon.defects.append(Defect(code, message, name, line))

    def synset(self, reference: str, line: int | None = None) -> str | None:
        """The synset that an id names. One that names none is a defect."""
        synset = self.shelf.resolve(reference)
        if synset is None:
            self.note("no-synset", f"'{reference}' names no synset of WordNet 3.0", line)
        return synset

    def frame(self, name: str, line: int | None = None) -> Frame:
        """The frame of this name, which is made on first use."""
        if name not in self.frames:
            self.frames[name] = Frame(name)
            self._roles[name] = {}
            if (similar := self._folded_names.setdefault(name.casefold(), name)) != name:
                self.note("similar-name", f"frames '{name}' and '{similar}'", line)
        return self.frames[name]

    def define_frame(self, name: str, definition: str, line: int | None = None) -> Frame | None:
        """For formats that state each frame once. A second statement is merged into the first."""
        if not name:
            self.note("incomplete", "a frame has no name", line)
            return None
        if name in self.frames:
            self.note("duplicate", f"frame '{name}' is defined twice", line)
        frame = self.frame(name, line)
        frame.definition = joined(frame.definition, definition)
        return frame

    def role(self, frame: Frame, name: str) -> Role | None:
        return self._roles[frame.name].get(name)

    def add_role(self, frame: Frame, role: Role, line: int | None = None) -> None:
        if not role.name:
            self.note("incomplete", f"a role of '{frame.name}' has no name", line)
        elif known := self.role(frame, role.name):
            self.note("duplicate", f"'{frame.name}' has the role '{role.name}' twice", line)
            known.definition = joined(known.definition, role.definition)
        else:
            self._roles[frame.name][role.name] = role
            frame.roles.append(role)

    def add_unit(self, frame: Frame, unit: LexicalUnit, line: int | None = None) -> None:
        """Many formats list a unit once for each sense or use, so repeats are merged quietly."""
        if not unit.lemma:
            self.note("incomplete", f"a unit of '{frame.name}' has no lemma", line)
            return
        unit.name = unit.name or unit.lemma
        known = self._units.setdefault((frame.name, unit.name, unit.pos), unit)
        if known is unit:
            frame.units.append(unit)
        else:
            known.definition = joined(known.definition, unit.definition)
            known.senses += unit.senses

    def add_relation(self, relation: Relation, line: int | None = None) -> None:
        self._relations.append((relation, self._file, line))

    def add_link(self, link: Link) -> None:
        """One link a pair of frames, whatever the letter case of their names."""
        names = (link.source_resource, link.source, link.target_resource, link.target)
        known = self._links.setdefault(tuple(name.casefold() for name in names), link)
        if known is not link:
            known.roles += link.roles

    def add_sentence(self, sentence: Sentence, line: int | None = None) -> None:
        if self._fit_sentence(sentence, line):
            self.lexicon.sentences.append(sentence)

    def merge_sentence(self, key: Hashable, sentence: Sentence, line: int | None) -> None:
        """For formats that repeat a sentence. It is kept once for its `key`, with all it has."""
        if not self._fit_sentence(sentence, line):
            return
        known = self._sentences.setdefault(key, sentence)
        if known is sentence:
            self.lexicon.sentences.append(sentence)
        else:
            known.annotations += sentence.annotations

    def _fit_sentence(self, sentence: Sentence, line: int | None) -> bool:
        """Drop what does not fit the text or the frames added so far. True if anything is left."""
        for annotation in sentence.annotations:
            if annotation.frame not in self.frames:
                self.note("no-frame", f"a sentence is annotated with '{annotation.frame}'", line)
                continue
            roles = self._roles[annotation.frame]
            self._fit(annotation.target, sentence, line)
            for label in annotation.labels:
                self._fit(label.spans, sentence, line)
                if roles and label.role not in roles and not _is_adjunct(label.role):
                    message = f"a sentence gives '{annotation.frame}' a role '{label.role}'"
                    self.note("unlisted-role", message, line)
        sentence.annotations = [a for a in sentence.annotations if a.frame in self.frames]
        _compose(sentence)
        return bool(sentence.annotations)

    def _fit(self, spans: list[Span], sentence: Sentence, line: int | None) -> None:
        size = len(sentence.text)
        for start, end in spans:
            if not 0 <= start < end <= size:
                self.note("bad-span", f"span {start}-{end} in a text of {size} characters", line)
                spans[:] = [span for span in spans if 0 <= span.start < span.end <= size]
                return

    def finish(self) -> Lexicon:
        self.lexicon.frames = list(self.frames.values())
        self.lexicon.relations = list(self._sound_relations())
        self.lexicon.links = list(self._links.values())
        for link in self.lexicon.links:
            link.roles = list(
                {(a.casefold(), b.casefold()): (a, b) for a, b in link.roles}.values()
            )
        return self.lexicon

    def _sound_relations(self) -> Iterable[Relation]:
        sound: dict[tuple[str, str, str], Relation] = {}
        for relation, file, line in self._relations:
            self.enter(file)
            child, parent = relation.child, relation.parent
            about = f"{relation.type} of '{child}' to '{parent}'"
            if missing := [name for name in (child, parent) if name not in self.frames]:
                self.note("no-frame", f"{about}: there is no frame '{missing[0]}'", line)
                continue
            known = sound.setdefault(
                (relation.type, child, parent), Relation(relation.type, child, parent)
            )
            for pair in relation.roles:
                if pair[0] not in self._roles[child] or pair[1] not in self._roles[parent]:
                    self.note("no-role", f"{about} pairs '{pair[0]}' with '{pair[1]}'", line)
                else:
                    known.roles.append(pair)
        return sound.values()


def joined(known: str, more: str) -> str:
    """Both texts, unless the second says nothing new.

    >>> joined("to buy", "to get"), joined("to buy", "to buy"), joined("", "to buy")
    ('to buy; to get', 'to buy', 'to buy')
    """
    if not more or f"; {more}; " in f"; {known}; ":
        return known
    return f"{known}; {more}" if known else more


def _is_adjunct(role: str) -> bool:
    """PropBank's modifiers and references belong to every roleset, which does not list them."""
    return role.startswith(("ARGM", "R-ARG"))


def _compose(sentence: Sentence) -> None:
    """Put the text in NFC, and move the spans with it."""
    text = sentence.text
    if unicodedata.is_normalized("NFC", text):
        return

    def moved(offset: int) -> int:
        return len(unicodedata.normalize("NFC", text[:offset]))

    for annotation in sentence.annotations:
        for spans in [annotation.target, *(label.spans for label in annotation.labels)]:
            spans[:] = [
                Span(moved(start), max(moved(end), moved(start) + 1)) for start, end in spans
            ]
            spans[:] = [span for span in spans if span.end <= moved(len(text))]
    sentence.text = unicodedata.normalize("NFC", text)
