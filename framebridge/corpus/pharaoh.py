"""Word links in the Pharaoh format, a sentence pair a line, and the alignment error rate."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from framebridge.corpus.files import lines
from framebridge.corpus.pairs import Pair
from framebridge.corpus.report import Row, ratio
from framebridge.errors import InputError

Link = tuple[int, int]


class Stated(NamedTuple):
    """The links of one pair, counted from 0. The possible ones include the sure ones."""

    sure: set[Link]
    possible: set[Link]


def line(links: Iterable[Link]) -> str:
    return " ".join(f"{source}-{target}" for source, target in links)


def _first_index(path: Path) -> int:
    """0 if any link uses it. A file that never does counts from 1: first words are often linked."""
    return int(not any(re.search(r"(?<!\d)0(?!\d)", text) for _, text in lines(path)))


def read(path: Path, pairs: Iterable[Pair]) -> Iterator[tuple[Pair, Stated]]:
    """Each pair with its line of links. A pair that lacks one side has no line."""
    rows, first = lines(path), _first_index(path)
    number = 0
    for pair in pairs:
        stated = Stated(set(), set())
        if pair.complete:
            number, text = next(rows, (number + 1, None))
            if text is None and number > _count(path):
                raise InputError(path, "the file ends, but the sentence pairs go on", number)
            for item in (text or "").split():
                link, sure = _link(item, first, pair, path, number)
                stated.possible.add(link)
                stated.sure.update([link] if sure else [])
        yield pair, stated
    for number, _ in rows:
        raise InputError(path, "the sentence pairs end before this line", number)


def _count(path: Path) -> int:
    """The file's lines, with the blank ones at its end: pairs without links."""
    return len(path.read_bytes().splitlines())


def _link(item: str, first: int, pair: Pair, path: Path, number: int) -> tuple[Link, bool]:
    if not (match := re.fullmatch(r"(\d+)([-pP?])(\d+)", item)):
        raise InputError(path, f"'{item}' is not a link such as 0-2 or 0p2", number)
    link = int(match[1]) - first, int(match[3]) - first
    sizes = len(pair.source.words), len(pair.target.words)
    if not all(0 <= position < size for position, size in zip(link, sizes, strict=True)):
        cause = f"no words fit {item} in a pair of {sizes[0]} and {sizes[1]}, counted from {first}"
        raise InputError(path, cause, number)
    return link, match[2] == "-"


def error_rate(judged: Iterable[tuple[set[Link], Stated]]) -> Row:
    """Och and Ney's AER = 1 - (|A ∩ S| + |A ∩ P|) / (|A| + |S|), over all the pairs.

    >>> error_rate([({(0, 0), (1, 1)}, Stated({(0, 0)}, {(0, 0), (1, 2)}))])
    {'precision': 0.5, 'recall': 1.0, 'aer': 0.3333}
    """
    made = wanted = sure = possible = 0
    for links, gold in judged:
        made, wanted = made + len(links), wanted + len(gold.sure)
        sure, possible = sure + len(links & gold.sure), possible + len(links & gold.possible)
    return {
        "precision": ratio(possible, made),
        "recall": ratio(sure, wanted),
        "aer": ratio(made + wanted - sure - possible, made + wanted),
    }
