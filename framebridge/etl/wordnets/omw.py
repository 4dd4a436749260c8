"""Wordnets of other languages, in the tab format of the Open Multilingual Wordnet."""

import re
from pathlib import Path

from framebridge.etl.text import clean, read_text
from framebridge.etl.wordnets.forms import lookup_key

_SIGNS = re.compile(r"\A[!?]+|[\[\]|+*]")
_OPTIONAL = re.compile(r"\([^()]*\)|(?<!\[)\[[^\[\]]*\]|\|[^|]*\||\+.*")


def spellings(lemma: str) -> list[str]:
    """A lemma without its wordnet's signs; then also without the parts that they make optional.

    >>> spellings("[se] îneca"), spellings("可以+的"), spellings("!דרך"), spellings("GAP!")
    (['se îneca', 'îneca'], ['可以的', '可以'], ['דרך'], [])
    """
    if lemma.isalpha():
        return [lemma]
    if lemma.endswith("GAP!"):  # The language has no word for the synset.
        return []
    both = (_SIGNS.sub("", each).strip() for each in (lemma, _OPTIONAL.sub("", lemma)))
    return list(dict.fromkeys(filter(None, both)))


class Vocabulary:
    """The union of a language's wordnets."""

    def __init__(self, files: list[Path], language: str) -> None:
        self._lemmas: dict[str, list[str]] = {}
        self._synsets: dict[str, list[str]] = {}
        for file in files:
            for line in read_text(file).splitlines():
                fields = line.split("\t")
                if len(fields) > 2 and fields[1].endswith("lemma") and line[0] != "#":
                    self.add(fields[0].replace("-s", "-a"), fields[2], language)

    def add(self, synset: str, lemma: str, language: str) -> None:
        for index, spelling in enumerate(spellings(lemma)):
            if index == 0:
                self._lemmas.setdefault(synset, []).append(spelling)
            self._synsets.setdefault(lookup_key(spelling, language), []).append(synset)

    def __bool__(self) -> bool:
        return bool(self._lemmas)

    def synsets(self, key: str) -> list[str]:
        return sorted(set(self._synsets.get(key, [])))

    def lemmas(self, synset: str) -> list[str]:
        written = self._lemmas.get(synset, [])
        return list(dict.fromkeys(clean(lemma.replace("_", " ")) for lemma in written))
