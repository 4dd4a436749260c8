"""Wordnets of other languages, in the tab format of the Open Multilingual Wordnet."""

from functools import lru_cache
from pathlib import Path

from framebridge.etl.text import clean, read_text
from framebridge.etl.wordnets.forms import lookup_key


class Vocabulary:
    """The union of a language's wordnets."""

    def __init__(self, files: list[Path], language: str) -> None:
        self._lemmas: dict[str, list[str]] = {}
        self._synsets: dict[str, list[str]] = {}
        for file in files:
            for line in read_text(file).splitlines():
                fields = line.split("\t")
                if len(fields) > 2 and fields[1].endswith("lemma") and line[0] != "#":
                    self._add(fields[0].replace("-s", "-a"), fields[2], language)

    def _add(self, synset: str, lemma: str, language: str) -> None:
        self._lemmas.setdefault(synset, []).append(lemma)
        self._synsets.setdefault(lookup_key(lemma, language), []).append(synset)
        if "+" in lemma:  # An ending that may be left off, as in 可以+的.
            stem = lemma.partition("+")[0]
            self._synsets.setdefault(lookup_key(stem, language), []).append(synset)

    def __bool__(self) -> bool:
        return bool(self._lemmas)

    def synsets(self, key: str) -> list[str]:
        return sorted(set(self._synsets.get(key, [])))

    def lemmas(self, synset: str) -> list[str]:
        written = self._lemmas.get(synset, [])
        return list(dict.fromkeys(clean(w.replace("_", " ").replace("+", "")) for w in written))


def open_vocabulary(files: list[Path], language: str) -> Vocabulary:
    return _open(tuple((file, file.stat().st_mtime_ns) for file in files), language)


@lru_cache(maxsize=2)
def _open(versions: tuple[tuple[Path, int], ...], language: str) -> Vocabulary:
    return Vocabulary([file for file, _ in versions], language)
