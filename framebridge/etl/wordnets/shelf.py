"""The wordnets and other reference files at hand for one load, each fetched when first needed."""

import re
from collections import Counter
from functools import cached_property
from pathlib import Path

from framebridge.errors import UnavailableError
from framebridge.etl.languages import serves
from framebridge.etl.sources import locate
from framebridge.etl.text import read_text
from framebridge.etl.wordnets.forms import lookup_key
from framebridge.etl.wordnets.omw import Vocabulary
from framebridge.etl.wordnets.princeton import Princeton, open_princeton, sense_keys
from framebridge.etl.wordnets.turkish import FILE, TurkishWordnet
from framebridge.progress import Progress
from framebridge.settings import Settings

_OFFSET = re.compile(r"(wn:|p?wn3[01][:-]|eng-?30-|omw-[a-z-]+-|eng-?31-)?(\d{4,8})[-.]?([nvasrb])")
_OFFSET_POS = {"s": "a", "b": "r"}
_NUMBERED = re.compile(r"(.+)\.([nvasr])\.(\d{1,2})")
_FEWER = "Words get fewer synsets"
BABELNET = re.compile(r"bn:\d{8}[nvar]")


class Shelf:
    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._settings = settings
        self._progress = progress
        self._optional: dict[str, Path | None] = {}

    def folder(self, name: str) -> Path:
        return locate(name, self._settings, self._progress)

    def optional_folder(self, name: str, loss: str) -> Path | None:
        """A load goes on without it, after one line that names the loss."""
        if name not in self._optional:
            try:
                self._optional[name] = self.folder(name)
            except UnavailableError as error:
                self._progress.say(f"{loss}: {error}")
                self._optional[name] = None
        return self._optional[name]

    def leave_out(self, name: str) -> None:
        self._optional[name] = None

    @cached_property
    def english(self) -> Princeton | None:
        folder = self.optional_folder("wordnet", "Words get no synsets")
        return open_princeton(folder) if folder else None

    def vocabulary(self, language: str) -> Vocabulary:
        files = self.added_files(language)
        for name in ("omw-1.4", "extended_omw") if language != "en" else ():
            if folder := self.optional_folder(name, _FEWER):
                offered = sorted(folder.glob("*/wn-*-???.tab"))
                files += [file for file in offered if serves(file.stem[-3:], language)]
        vocabulary = Vocabulary(files, language)
        if language == "tr" and (folder := self.optional_folder("wordnet-tr", _FEWER)):
            for turkish in TurkishWordnet(folder / FILE).linked():
                for synset in filter(None, map(self.resolve, turkish.english)):
                    for lemma in turkish.lemmas:
                        vocabulary.add(synset, lemma, language)
        return vocabulary

    def added_folder(self, language: str) -> Path:
        return self._settings.home / "wordnets" / language

    def added_files(self, language: str) -> list[Path]:
        return sorted(self.added_folder(language).glob("*.tab"))

    def resolve(self, reference: str) -> str | None:
        """The WordNet 3.0 synset that an id of any usual kind names, if there is one."""
        reference = reference.strip().lower()
        english = self.english
        if match := _OFFSET.fullmatch(reference):
            prefix, offset, pos = match.groups("")
            synset = f"{offset:0>8}-{_OFFSET_POS.get(pos, pos)}"
            if "31" in prefix:
                return self._from_release_31(synset)
            return synset if english is None or synset in english else None
        if BABELNET.fullmatch(reference):
            return self.resolve(self._babelnet.get(reference, ""))
        if english is None:
            return None
        if "%" in reference:
            return english.with_sense_key(reference)
        if re.fullmatch(r"i[0-9]{1,6}", reference):
            return english.with_interlingual_index(int(reference[1:]))
        if match := _NUMBERED.fullmatch(reference):
            pos = _OFFSET_POS.get(match[2], match[2])
            senses = english.senses(lookup_key(match[1], "en"))
            named = (s.synset for s in senses if (s.synset[-1], s.rank) == (pos, int(match[3])))
            return next(named, None)
        return None

    def _from_release_31(self, synset: str) -> str | None:
        """The 3.0 synset that most of its senses were in."""
        english = self.english
        folder = english and self.optional_folder("wordnet31", "WordNet 3.1 ids are left out")
        if not (english and folder):
            return None
        votes = Counter(
            filter(None, map(english.with_sense_key, sense_keys(folder).get(synset, [])))
        )
        return votes.most_common(1)[0][0] if votes else None

    @cached_property
    def _babelnet(self) -> dict[str, str]:
        """BabelNet is not open: only the ids that VerbAtlas and NounAtlas publish are known."""
        known: dict[str, str] = {}
        for name in ("verbatlas-1.1.0", "nounatlas"):
            if folder := self.optional_folder(name, "Some BabelNet ids cannot be resolved"):
                known.update(re.findall(r"(bn:\w+)\t(wn:\w+)", read_text(folder / "bn2wn.tsv")))
        return known
