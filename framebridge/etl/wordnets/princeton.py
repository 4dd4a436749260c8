"""Princeton WordNet 3.0, from its database files."""

import re
from functools import cached_property, lru_cache
from pathlib import Path

from framebridge.etl.text import read_text
from framebridge.etl.wordnets.forms import lookup_key
from framebridge.model import Sense, Synset

_FILES = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}  # in the interlingual index's order
_POS_OF_TYPE = dict(zip("12345", "nvara", strict=True))  # the digit after % in a sense key
_SIZE = 117_659
_HYPERNYMS = {"@", "@i"}
_RELATIVES = {"+", "&", "$", "\\", "<"}  # derivation, similar, verb group, pertainym, participle
_POSITION = re.compile(r"\((a|p|ip)\)$")  # where an adjective may stand


class Princeton:
    """Lines are indexed at once and parsed on demand, since a lexicon needs few of them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lines = {
            f"{line[:8]}-{pos}": line
            for pos, name in _FILES.items()
            for line in read_text(folder / f"data.{name}").splitlines()
            if line[:1].isdigit()
        }

    def __contains__(self, synset: str) -> bool:
        return synset in self._lines

    def synset(self, synset: str) -> Synset:
        data, _, gloss = self._lines[synset].partition("|")
        fields = data.split()
        end = 4 + 2 * int(fields[3], 16)
        lemmas = [_POSITION.sub("", word).replace("_", " ") for word in fields[4:end:2]]
        pointers = [
            (fields[at], f"{fields[at + 1]}-{fields[at + 2].replace('s', 'a')}")
            for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
        ]

        def targets(symbols: set[str]) -> list[str]:
            return list(dict.fromkeys(to for symbol, to in pointers if symbol in symbols))

        definition = re.split(r'[;:,]\s*"', gloss)[0].strip(" ;")  # Examples follow in quotes.
        return Synset(
            synset, definition, "", {"en": lemmas}, targets(_HYPERNYMS), targets(_RELATIVES)
        )

    def senses(self, key: str) -> list[Sense]:
        """Of a lookup key, in every part of speech, the commonest first."""
        found = []
        for line in self._sense_lines.get(key, []):
            _, _, rank, frequency = line.split()
            found.append(Sense(_synset_of(line), "lemma", int(rank), int(frequency)))
        return sorted(found, key=lambda sense: (sense.rank, sense.synset))

    def with_sense_key(self, sense_key: str) -> str | None:
        lines = self._sense_lines.get(_key_of(sense_key), [])
        return next((_synset_of(line) for line in lines if line.startswith(f"{sense_key} ")), None)

    def with_interlingual_index(self, number: int) -> str | None:
        """The index numbered WordNet 3.0's synsets in file order, from i1."""
        return self._ids[number - 1] if len(self._ids) == _SIZE and 0 < number <= _SIZE else None

    @cached_property
    def _ids(self) -> list[str]:
        return list(self._lines)

    @cached_property
    def _sense_lines(self) -> dict[str, list[str]]:
        lines: dict[str, list[str]] = {}
        for line in read_text(self._folder / "index.sense").splitlines():
            lines.setdefault(_key_of(line), []).append(line)
        return lines


@lru_cache(maxsize=1)
def open_princeton(folder: Path) -> Princeton:
    return Princeton(folder)


@lru_cache(maxsize=1)
def sense_keys(folder: Path) -> dict[str, list[str]]:
    """The sense keys of each synset of any release. Unlike offsets, they last between releases."""
    keys: dict[str, list[str]] = {}
    for line in read_text(folder / "index.sense").splitlines():
        keys.setdefault(_synset_of(line), []).append(line.partition(" ")[0])
    return keys


def _key_of(line: str) -> str:
    return lookup_key(line.partition("%")[0], "en")


def _synset_of(line: str) -> str:
    sense_key, offset, _ = line.split(maxsplit=2)
    return f"{offset}-{_POS_OF_TYPE[sense_key.partition('%')[2][0]]}"
