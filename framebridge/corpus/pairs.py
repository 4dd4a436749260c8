"""Which sentences of two texts go together: by order, by a table, or by their vectors."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, zip_longest
from pathlib import Path

from rapidfuzz.fuzz import partial_ratio

from framebridge.alignment.encoder import TextVectors
from framebridge.corpus import sentences
from framebridge.corpus.files import lines
from framebridge.corpus.formats import Text
from framebridge.corpus.text import Passage, join
from framebridge.errors import InputError
from framebridge.etl.rows import Row, heading, read_sheets

Group = tuple[list[int], list[int]]
"""The places of some sentences in the source text and in the target text, counted from 0."""

_IDS = re.compile(r"[^\s,]+")
_HEADERS = (
    ("source_ids", "source", "target_ids", "target"),
    ("source_ids", "target_ids"),
    ("source", "target"),
)
_ALIKE = 60  # of 100; a table's copy of a sentence may differ in spacing or a word


@dataclass
class Pair:
    """Sentences that translate each other. One side is empty for a sentence with no translation."""

    sources: list[Passage]
    targets: list[Passage]

    @cached_property
    def source(self) -> Passage:
        return join(self.sources)

    @cached_property
    def target(self) -> Passage:
        return join(self.targets)

    @property
    def complete(self) -> bool:
        return bool(self.sources and self.targets)


@dataclass(frozen=True)
class Pairs:
    """Pairs that are known to fit their files, and are read from them as they are needed."""

    size: int
    read: Callable[[], Iterator[Pair]]

    def __iter__(self) -> Iterator[Pair]:
        return self.read()


def in_order(source: Text, target: Text) -> Pairs:
    def read() -> Iterator[Pair]:
        for count, (a, b) in enumerate(zip_longest(source, target)):
            if not (a and b):
                longer, shorter = (source, target) if a else (target, source)
                cause = (
                    f"sentence {count + 1} has no partner, for {shorter.path.name} has {count}. "
                    "Texts that differ in their sentences need --pairs or --find-pairs."
                )
                raise InputError(longer.path, cause, (a or b).line)
            yield Pair([a], [b])

    return Pairs(sum(1 for _ in read()), read)


def in_one_file(path: Path) -> Pairs:
    """Lines of `source ||| target`, as fast_align and awesome-align read them."""

    def read() -> Iterator[Pair]:
        for number, line in lines(path):
            if len(sides := line.split("|||")) != 2:
                raise InputError(path, "a line should read `source ||| target`", number)
            yield Pair(*([Passage.of(side.strip(), tokenized=True)] for side in sides))

    return Pairs(sum(1 for _ in read()), read)


def by_vectors(source: Text, target: Text, encoder: TextVectors) -> Pairs:
    beads = sentences.align(*(sentences.vectors(list(text), encoder) for text in (source, target)))
    return _grouped([(list(a), list(b)) for a, b in beads], source, target)


def by_table(path: Path, source: Text, target: Text) -> Pairs:
    """A row has source ids and target ids, each followed by their text or neither.

    Rows in a run that share a sentence are one pair. A corpus may leave out the sentences that
    nobody annotated, so an id that its text lacks is passed over if the row quotes the sentence.
    """
    rows = _data([row for sheet in read_sheets(path, _fit) for row in sheet])
    step = 2 if any(len(row.cells) > 2 for row in rows) else 1
    if wide := next((row for row in rows if len(row.cells) > 4), None):
        raise InputError(path, "a row has two columns of ids, or four with their texts", wide.line)
    sides = [_places(path, rows, side * step, step, t) for side, t in enumerate((source, target))]
    groups: list[Group] = []
    used: tuple[set[int], set[int]] = set(), set()
    for row, *named in zip(rows, *sides, strict=True):
        if not (groups and any(set(a) & set(b) for a, b in zip(named, groups[-1], strict=True))):
            groups.append(([], []))
        for places, group, taken in zip(named, groups[-1], used, strict=True):
            if taken.intersection(places).difference(group):
                raise InputError(path, "an earlier row pairs the same sentence otherwise", row.line)
            group[:] = sorted({*group, *places})
            taken.update(places)
    if not any(all(group) for group in groups):
        raise InputError(path, f"no row pairs {source.path.name} with {target.path.name}")
    return _grouped([group for group in groups if all(group)], source, target)


def _data(rows: list[Row]) -> list[Row]:
    """The rows below any title and header. A header that names the columns gives their order."""
    for start, header in enumerate(rows, 1):
        if columns := _named(header):
            return [
                Row(line, [cells[column] if column < len(cells) else "" for column in columns])
                for line, cells in rows[start:]
            ]
    return list(dropwhile(lambda row: not _has_ids(row), rows))


def _named(row: Row) -> list[int]:
    names = list(map(heading, row.cells))
    wanted = next((header for header in _HEADERS if set(header) <= set(names)), ())
    return list(map(names.index, wanted))


def _has_ids(row: Row) -> bool:
    """Whether a row is data. Ids have digits, and a title or a header has words that do not."""
    cells = row.cells
    names = _IDS.findall(cells[0] or cells[min(2, len(cells) - 1)]) if len(cells) > 1 else []
    return bool(names) and all(re.search(r"\d", name) for name in names)


def _fit(rows: list[Row]) -> float:
    return sum(bool(_named(row)) or _has_ids(row) for row in rows)


def _places(path: Path, rows: list[Row], column: int, step: int, text: Text) -> list[list[int]]:
    known: dict[str, tuple[int, str]] = {}
    for place, passage in enumerate(text):
        if known.setdefault(passage.id, (place, passage.text[:80] if step > 1 else ""))[0] != place:
            raise InputError(text.path, f"two sentences have the id '{passage.id}'", passage.line)
    places = []
    for line, cells in rows:
        names, quoted = (*cells[column : column + step], "", "")[:2]
        found = [name for name in _IDS.findall(names) if name in known or not quoted]
        for name in found:
            if name not in known:
                raise InputError(path, f"{text.path.name} has no sentence '{name}'", line)
            if (
                quoted
                and partial_ratio(*("".join(t.split()) for t in (known[name][1], quoted))) < _ALIKE
            ):
                cause = f"sentence {name} of {text.path.name} reads '{known[name][1][:40]}'"
                raise InputError(path, f"{cause}, which is not the text in this row", line)
        places.append([known[name][0] for name in found])
    return places


def _grouped(groups: list[Group], source: Text, target: Text) -> Pairs:
    """The groups in the target's order, and between them the target sentences that are in none."""
    groups = sorted((group for group in groups if all(group)), key=lambda group: group[1])
    wanted = {place for places, _ in groups for place in places}
    paired = {place for _, places in groups for place in places}

    def read() -> Iterator[Pair]:
        sources, targets = _Reader(source, wanted), _Reader(target, paired)
        for mine, theirs in groups:
            pair = Pair(sources.take(mine), targets.take(theirs))
            yield from (Pair([passage], []) for passage in sources.passed())
            yield from (Pair([], [passage]) for passage in targets.passed())
            yield pair
        yield from (Pair([passage], []) for _, passage in sources.rest)
        yield from (Pair([], [passage]) for _, passage in targets.rest)

    return Pairs(len(groups), read)


class _Reader:
    """Sentences by their place. It holds only those that it had to read ahead of their turn."""

    def __init__(self, text: Iterable[Passage], wanted: set[int]) -> None:
        self.rest, self._wanted = enumerate(text), wanted
        self._held: dict[int, Passage] = {}

    def take(self, places: list[int]) -> list[Passage]:
        while places[-1] not in self._held:
            self._held.update([next(self.rest)])
        return [self._held.pop(place) for place in places]

    def passed(self) -> list[Passage]:
        return [self._held.pop(place) for place in list(self._held) if place not in self._wanted]
