"""Wordnets that users bring. Each is kept in the workspace as an OMW tab file."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from framebridge.errors import InputError
from framebridge.etl import archives
from framebridge.etl.languages import language_code, serves
from framebridge.etl.markup import read_xml
from framebridge.etl.rows import read_tables
from framebridge.etl.saving import save_text
from framebridge.etl.text import clean, read_fields, read_start
from framebridge.etl.wordnets.shelf import Shelf
from framebridge.progress import SILENT, Progress
from framebridge.settings import Settings

_TAB_ROW = re.compile(r"^\d{8}-[nvasr]\t([\w-]+:)?(lemma|def|exe)\t", re.MULTILINE)
_HEADINGS = {
    "synset": "synset synset_id id wordnet wordnet_id wn offset ili",
    "babelnet": "babelnet babelnet_id bn",
    "lemma": "lemma word",
    "lemmas": "lemmas words",
    "language": "language lang",
    "frame": "frame frame_name",
}
_NAMES = {word: name for name, words in _HEADINGS.items() for word in words.split()}


class AddedWordnet(NamedTuple):
    language: str
    senses: int  # pairs of a lemma and a synset that were kept
    unlinked: int  # pairs left out because their synset is not one of WordNet 3.0

    def summary(self) -> str:
        unlinked = f" {self.unlinked:,} more name no synset of WordNet 3.0." * bool(self.unlinked)
        return (
            f"Added a wordnet of {self.senses:,} senses.{unlinked} "
            f"Resources in '{self.language}' use it from their next load."
        )


def is_wordnet(path: Path) -> bool:
    """Whether a file is a wordnet and not a lexicon of frames."""
    if not path.is_file() or path.suffix.lower() in (".zip", ".json"):
        return False
    start = read_start(path)
    if start.lstrip().startswith("<"):  # Swedish FrameNet is LMF too, but of another kind.
        return "WN-LMF" in start
    if _TAB_ROW.search(start):
        return True
    try:
        tables = read_tables(path, _NAMES, set())
    except InputError:
        return False
    columns = {name for table in tables for name in table.columns}
    has_id, has_word = columns & {"synset", "babelnet"}, columns & {"lemma", "lemmas"}
    return bool(has_id and has_word) and "frame" not in columns


def add_wordnet(
    path: Path, language: str, settings: Settings, progress: Progress = SILENT
) -> AddedWordnet:
    """Keep a file, folder or zip for later loads, in place of any of its name and language."""
    language = language_code(language)
    shelf = Shelf(settings, progress)
    with archives.opened(path, settings.cache) as root:
        files = list(filter(is_wordnet, sorted(root.rglob("*")))) if root.is_dir() else [root]
        if not files:
            raise InputError(path, "holds no wordnet. For a lexicon, give --name too")
        stated = dict.fromkeys(sense for file in files for sense in _senses(file, language))
    senses = [(shelf.resolve(synset), lemma) for synset, lemma in stated if lemma]
    linked = dict.fromkeys(sense for sense in senses if sense[0])
    if not linked:
        raise InputError(path, f"has no word in '{language}' with a synset of WordNet 3.0")
    target = shelf.added_folder(language) / f"{_file_stem(path)}.tab"
    target.parent.mkdir(parents=True, exist_ok=True)
    save_text(target, "".join(f"{synset}\tlemma\t{lemma}\n" for synset, lemma in linked))
    return AddedWordnet(language, len(linked), sum(not synset for synset, _ in senses))


def _senses(path: Path, language: str) -> Iterator[tuple[str, str]]:
    start = read_start(path)
    if start.lstrip().startswith("<"):
        return _lmf_senses(path, language)
    return (_tab_senses if _TAB_ROW.search(start) else _table_senses)(path, language)


def _file_stem(path: Path) -> str:
    path = path.resolve()
    return f"{path.stem[:60]}-{hashlib.sha256(bytes(Path(path.name))).hexdigest()[:6]}"


def _is_language(written: str, language: str) -> bool:
    """A text with no language is taken to be in the one that the user named."""
    return not written or serves(written, language)


def _tab_senses(path: Path, language: str) -> Iterator[tuple[str, str]]:
    stated = ""  # the header's language, for rows that name none
    for line, fields in read_fields(path):
        if len(fields) > 1 and fields[0].startswith("#") and line == 1:
            stated = fields[1] if re.fullmatch("[a-z]{3}", fields[1]) else ""
        elif len(fields) > 2 and not fields[0].startswith("#"):
            code, _, kind = fields[1].rpartition(":")
            if kind == "lemma" and _is_language(code or stated, language):
                yield fields[0], clean(fields[2])


def _table_senses(path: Path, language: str) -> Iterator[tuple[str, str]]:
    tables = read_tables(path, _NAMES, set())
    if not tables:
        raise InputError(path, "has no header with the columns 'synset' and 'lemma'")
    for table in tables:
        for _, record in table.records(path):
            if _is_language(record.get("language", ""), language):
                synset = record.get("synset") or record.get("babelnet", "")
                for lemma in [
                    record.get("lemma", ""),
                    *re.split("[,;|]", record.get("lemmas", "")),
                ]:
                    yield synset, lemma.strip()


def _lmf_senses(path: Path, language: str) -> Iterator[tuple[str, str]]:
    from wn import Error, lmf

    read_xml(path)  # for the limits, and for an error with its line
    try:
        lexicons: list[Any] = lmf.load(path, progress_handler=None)["lexicons"]
    except (Error, AssertionError, KeyError, ValueError) as error:
        raise InputError(path, f"is not valid WN-LMF ({error!r})") from error
    for lexicon in lexicons:
        if _is_language(lexicon.get("language", ""), language):
            indexes = {synset["id"]: synset.get("ili") for synset in lexicon.get("synsets", [])}
            for entry in lexicon.get("entries", []):
                lemma = clean((entry.get("lemma") or {}).get("writtenForm"))
                for sense in entry.get("senses", []):
                    synset = sense.get("synset", "")
                    yield indexes.get(synset) or synset, lemma
