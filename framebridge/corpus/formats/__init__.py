"""Read and write annotated text. A file's format is told from its content."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from string import digits

from framebridge.corpus.files import File, lines, save
from framebridge.corpus.formats import columns, fulltext, graphs
from framebridge.corpus.text import Passage
from framebridge.errors import FramebridgeError, InputError
from framebridge.etl.languages import language_code

_LAYOUTS = (columns.CONLLU, columns.CONLL2009, columns.UNITED)
_READERS = {"framenet": fulltext.read} | {x.name: partial(columns.read, x) for x in _LAYOUTS}
GRAPHS = {"amr": graphs.read_amr, "amr-xml": graphs.read_amr_xml, "umr": graphs.read_umr}
_WRITERS: dict[str, Callable[[Iterable[Passage]], Iterator[str]]] = {
    "framenet": fulltext.write,
    **{layout.name: partial(columns.write, layout) for layout in _LAYOUTS},
    "text": lambda passages: (" ".join(passage.text.split()) + "\n" for passage in passages),
}
HEADS_ONLY = {"conllu", "conll2009"}


class Text:
    """A file, or a folder of files in one format, read anew each time it is iterated."""

    def __init__(self, path: File, language: str = "", tokenized: bool = False) -> None:
        self.path = Path(path)
        self.language = language and language_code(language)
        self.tokenized = tokenized  # whether text without columns is split at spaces only

    @cached_property
    def files(self) -> list[Path]:
        """In the order of their names, unless their sentences' ids number them as one document."""
        if not self.path.is_dir():
            return [self.path]
        found = [p for p in self.path.iterdir() if p.is_file() and not p.name.startswith(".")]
        if not found:
            raise InputError(self.path, "holds no files")
        found.sort(key=lambda path: _natural(path.name))
        ids = {path: next(self._read(path, detect(path)), Passage()).id for path in found}
        documents = {name.rstrip(digits) for name in ids.values()}
        if len(documents) == 1 and documents != {""}:
            found.sort(key=lambda path: _natural(ids[path]))
        return found

    @property
    def format(self) -> str:
        first, *others = self.files
        name = detect(first)
        for path in others:
            if (other := detect(path)) != name:
                raise InputError(path, f"it is {other}, but {first.name} beside it is {name}")
        return name

    def __iter__(self) -> Iterator[Passage]:
        """The sentences. One without an id is known by its place, counted from 1."""
        for place, passage in enumerate(self._passages()):
            passage.place, passage.id = place, passage.id.replace(" ", "_") or str(place + 1)
            if self.tokenized and not passage.rows:
                passage.words = Passage.of(passage.text, tokenized=True).words
            yield passage

    def meanings(self) -> Iterator[graphs.Meaning]:
        if (name := self.format) not in GRAPHS:
            raise InputError(self.path, f"it holds {name}, not AMR or UMR graphs")
        for path in self.files:
            yield from GRAPHS[name](path)

    def _passages(self) -> Iterator[Passage]:
        name = self.format
        return chain.from_iterable(self._read(path, name) for path in self.files)

    def _read(self, path: Path, name: str) -> Iterator[Passage]:
        if name in GRAPHS:
            return (graphs.annotate(meaning, self.language) for meaning in GRAPHS[name](path))
        return _READERS.get(name, _read_plain)(path)


def detect(path: Path) -> str:
    start = [line.strip() for _, line in islice(lines(path), 200) if line]
    if not start:
        raise InputError(path, "is empty")
    first = next((line for line in start if not line.startswith("#")), "")
    cells = first.split("\t" if "\t" in first else None)
    if re.match(r"<(\?xml|!DOCTYPE|!--|fullTextAnnotation|amrset)", first):
        return "amr-xml" if any("<amrset" in line for line in start) else "framenet"
    if any(line.startswith("# sentence level graph") for line in start):
        return "umr"
    if re.match(r"\(\s*\w+\s*/", first):
        return "amr"
    tabular = "\t" in first or path.suffix.lower().startswith(".conll") or "_" in cells
    if tabular and len(cells) >= 4 and re.fullmatch(r"[\d.-]+", cells[0]):
        if cells[0] == "0":
            return "united"
        wide = len(cells) >= 14 and first == start[0] and not cells[6].isdecimal()
        return "conll2009" if wide else "conllu"
    if path.suffix.lower() in (".conllu", ".conll", ".xml", ".amr", ".umr"):
        raise InputError(path, f"a {path.suffix} file cannot start with '{first[:40]}'")
    return "text"


def writable(name: str) -> str:
    if name not in _WRITERS:
        raise FramebridgeError(f"Cannot write '{name}'. Choose from {', '.join(_WRITERS)}.")
    return name


def write(passages: Iterable[Passage], path: File, name: str) -> None:
    save(path, _WRITERS[name](passages))


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)


def _read_plain(path: Path) -> Iterator[Passage]:
    for number, line in lines(path):
        passage = Passage.of(line.strip())
        passage.line = number
        yield passage
