"""Word links in the Pharaoh format, a sentence pair a line, and the alignment error rate."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from framebridge.corpus.files import lines
from framebridge.corpus.pairs import Pair, Pairs
from framebridge.corpus.report import Row, ratio
from framebridge.corpus.words import Links
from framebridge.errors import InputError

Link = tuple[int, int]


class Stated(NamedTuple):
    """The links of one pair, counted from 0. The possible ones include the sure ones."""

    sure: set[Link]
    possible: set[Link]


@dataclass
class ErrorRate:
    """Och and Ney's AER = 1 - (|A ∩ S| + |A ∩ P|) / (|A| + |S|), over all the pairs added.

    >>> errors = ErrorRate()
    >>> errors.add({(0, 0), (1, 1)}, Stated({(0, 0)}, {(0, 0), (1, 2)}))
    >>> errors.scores()
    {'precision': 0.5, 'recall': 1.0, 'aer': 0.3333}
    """

    made: int = 0
    wanted: int = 0
    sure: int = 0
    possible: int = 0

    def add(self, links: set[Link], gold: Stated) -> None:
        self.made += len(links)
        self.wanted += len(gold.sure)
        self.sure += len(links & gold.sure)
        self.possible += len(links & gold.possible)

    def scores(self) -> Row:
        both = self.made + self.wanted
        return {
            "precision": ratio(self.possible, self.made),
            "recall": ratio(self.sure, self.wanted),
            "aer": ratio(both - self.sure - self.possible, both),
        }


def line(links: Iterable[Link]) -> str:
    return " ".join(f"{source}-{target}" for source, target in links)


def links(path: Path, pairs: Pairs) -> Iterator[tuple[Pair, Links]]:
    for pair, stated in read(path, pairs):
        yield pair, Links.of(stated.possible, pair.source, pair.target)


def read(path: Path, pairs: Pairs) -> Iterator[tuple[Pair, Stated]]:
    """Each pair with its line of links. A pair that lacks one side has no line."""
    return _read(path, pairs, _first_index(path, pairs))


def _read(path: Path, pairs: Pairs, first: int) -> Iterator[tuple[Pair, Stated]]:
    rows, number = lines(path, trimmed=False), 0
    for pair in pairs:
        stated = Stated(set(), set())
        if pair.complete:
            number, text = next(rows, (number + 1, None))
            if text is None:
                raise InputError(path, "the file ends, but the sentence pairs go on", number)
            for item in text.split():
                link, sure = _link(item, first, pair, path, number)
                stated.possible.add(link)
                stated.sure.update([link] if sure else [])
        yield pair, stated
    for number, text in rows:
        if text:
            raise InputError(path, "the sentence pairs end before this line", number)


def _first_index(path: Path, pairs: Pairs) -> int:
    """0, as the format has it, unless no link uses 0 and the links do not fit when so counted."""
    if not any(re.search(r"(?<!\d)0(?!\d)", text) for _, text in lines(path)):
        try:
            deque(_read(path, pairs, 0), maxlen=0)
        except InputError:
            return 1
    return 0


def _link(item: str, first: int, pair: Pair, path: Path, number: int) -> tuple[Link, bool]:
    if not (match := re.fullmatch(r"(\d{1,9})([-pP?])(\d{1,9})", item)):
        raise InputError(path, f"'{item[:40]}' is not a link such as 0-2 or 0p2", number)
    link = int(match[1]) - first, int(match[3]) - first
    sizes = len(pair.source.words), len(pair.target.words)
    if not all(0 <= position < size for position, size in zip(link, sizes, strict=True)):
        cause = f"no words fit {item} in a pair of {sizes[0]} and {sizes[1]}, counted from {first}"
        raise InputError(path, cause, number)
    return link, match[2] == "-"
