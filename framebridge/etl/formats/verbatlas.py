"""VerbAtlas 1.0.3 and 1.1.0, and NounAtlas: a folder of tab-separated files joined by ids."""

import re
from collections.abc import Iterator
from pathlib import Path

from framebridge.errors import InputError
from framebridge.etl.draft import Draft
from framebridge.etl.text import clean, read_fields
from framebridge.etl.words import lemma_of
from framebridge.model import Filler, Frame, LexicalUnit, Link, Role, Sense, Synset

_BANNER = re.compile(r"#|\w+ \d[\d.]* - ")


def read(folder: Path, draft: Draft) -> None:
    _Release(folder, draft).read()


class _Release:
    def __init__(self, folder: Path, draft: Draft) -> None:
        self._folder = folder
        self._draft = draft
        self._frames: dict[str, Frame] = {}  # by id, such as va:0001f
        self._members: dict[str, tuple[Frame, str]] = {}  # frame and synset, by BabelNet id

    def read(self) -> None:
        self._read_frames()
        self._read_units()
        self._read_preferences()
        self._read_links()

    def _rows(self, *patterns: str, needed: bool = False) -> Iterator[tuple[int, list[str]]]:
        """Of the first file that matches. Each has at least two fields."""
        files = [file for pattern in patterns for file in sorted(self._folder.glob(pattern))]
        if needed and not files:
            raise InputError(self._folder, f"has no file {patterns[0]}")
        for line, fields in read_fields(self._draft.enter(files[0])) if files else []:
            if not _BANNER.match(fields[0]):
                yield line, [*map(clean, fields), *[""] * (2 - len(fields))]

    def _frame(self, number: str, line: int) -> Frame | None:
        if number not in self._frames:
            self._draft.note("no-frame", f"there is no frame '{number}'", line)
        return self._frames.get(number)

    def _role(self, frame: Frame, name: str, line: int) -> Role | None:
        role = self._draft.role(frame, name)
        if role is None:
            self._draft.note("no-role", f"'{frame.name}' has no role '{name}'", line)
        return role

    def _read_frames(self) -> None:
        for line, (number, name, *about) in self._rows(
            "*_frame_info.tsv", "*_frame_ids.tsv", needed=True
        ):
            # A description, then the prototypical synset's id, its gloss and its words.
            texts = [text.rstrip(".") for text in about if text and not text.startswith("bn:")]
            if frame := self._draft.define_frame(name, " ".join(f"{t}." for t in texts), line):
                frame.number = number
                self._frames[number] = frame
        for line, (number, *roles) in self._rows("*_frame_pas.tsv", "*_va2pas.tsv"):
            if frame := self._frame(number, line):
                for role in filter(None, roles):
                    self._draft.add_role(frame, Role(role), line)

    def _read_units(self) -> None:
        offsets = {fields[0]: fields[1] for _, fields in self._rows("bn2wn.tsv", needed=True)}
        words: dict[str, list[str]] = {}
        # wn2lemma.tsv has hyphens for spaces, so sense keys are the better source of lemmas.
        for _, (offset, key, *_) in self._rows("wn2sense.tsv", "wn2lemma.tsv", needed=True):
            words.setdefault(offset, []).append(key.partition("%")[0])
        for line, (babelnet, number, *_) in self._rows("*_bn2va.tsv", needed=True):
            frame = self._frame(number, line)
            synset = frame and self._draft.synset(offsets.get(babelnet, babelnet), line)
            if frame and synset:
                self._members[babelnet] = (frame, synset)
                self._draft.lexicon.synsets[synset] = Synset(synset, babelnet=babelnet)
                for word in words.get(offsets.get(babelnet, ""), []):
                    senses = [Sense(synset, "stated")]
                    unit = LexicalUnit(lemma_of(word), synset[-1], senses=senses)
                    self._draft.add_unit(frame, unit, line)

    def _read_preferences(self) -> None:
        kinds = {
            fields[0].partition(":")[2]: fields  # NounAtlas defines na:0001p but cites va:0001p.
            for _, fields in self._rows("*_preference_info.tsv", "*_preference_ids.tsv")
            if len(fields) > 2
        }

        def preferences(fields: list[str], line: int) -> Iterator[tuple[str, list[list[str]]]]:
            for role, cited in zip(fields[::2], fields[1::2], strict=False):
                numbers = [number.partition(":")[2] for number in cited.split("|") if number]
                for number in numbers:
                    if number not in kinds:
                        self._draft.note("incomplete", f"there is no preference '{number}'", line)
                yield role, [kinds[number] for number in numbers if number in kinds]

        for line, (number, *fields) in self._rows("*_va2sp.tsv"):
            # Since 1.1.0 a frame has one row for its concrete use and one for its abstract.
            fields = fields[1:] if fields[0] in ("A", "C") else fields
            if frame := self._frame(number, line):
                for name, found in preferences(fields, line):
                    if role := self._role(frame, name, line):
                        labels = [*role.preferences, *(kind[2] for kind in found)]
                        role.preferences = list(dict.fromkeys(labels))
        for line, (babelnet, *fields) in self._rows("*_bn2sp.tsv"):
            for name, found in preferences(fields, line):
                self._add_filler("preference", babelnet, name, [kind[1] for kind in found], line)
        for kind in ("implicit", "shadow"):
            for line, (babelnet, *fields) in self._rows(f"*_bn2{kind}.tsv"):
                for name, concepts in zip(fields[::2], fields[1::2], strict=False):
                    self._add_filler(kind, babelnet, name, concepts.split("|"), line)

    def _add_filler(
        self, kind: str, babelnet: str, name: str, concepts: list[str], line: int
    ) -> None:
        if babelnet not in self._members:
            self._draft.note("no-synset", f"'{babelnet}' is in no frame", line)
            return
        frame, synset = self._members[babelnet]
        if role := self._role(frame, name, line):
            role.fillers.append(Filler(kind, synset, concepts))

    def _read_links(self) -> None:
        for line, (pair, *roles) in self._rows("pb2va.tsv"):
            roleset, _, number = pair.partition(">")
            if frame := self._frame(number, line):
                ends = [role.partition(">") for role in roles if ">" in role]
                pairs = [(re.sub("^A(?!RG)", "ARG", argument), role) for argument, _, role in ends]
                own = self._draft.lexicon.resource.name
                self._draft.add_link(Link("propbank", roleset, own, frame.name, roles=pairs))
