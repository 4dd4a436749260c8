"""Formats with a word a line and a column of roles a predicate: CoNLL-U, CoNLL-2009, UniteD-SRL."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from framebridge.corpus.files import Line, blocks, lines
from framebridge.corpus.text import Passage, Word
from framebridge.errors import InputError
from framebridge.model import Annotation, Label, Span

_COMMENT = re.compile(r"#\s*([\w-]+)\s*[=:]\s*(.*)")
_NOT_A_WORD = re.compile(r"\d+[-.]\d+")  # CoNLL-U's contractions and empty nodes
_ROLE = re.compile(r"(?:([BI])-)?(C-)?(\w[\w:=|-]*)")
# Universal tags, and those of the Penn, Chinese, German and AnCora treebanks.
_TAGS = {"adv": "ADV|RB.?|AD|r", "v": "AUX|MD|V.*|v", "n": "PROPN|N(?!UM).*|n", "a": "ADJ.?|JJ.?|a"}
_UNIVERSAL = {"v": "VERB", "n": "NOUN", "a": "ADJ", "adv": "ADV", "other": "X"}


@dataclass(frozen=True)
class Layout:
    """Where a format keeps what, in columns counted from 0. Roles follow the frame."""

    name: str
    frame: int
    pos: int | None = None
    head: int | None = None
    first_index: int = 1


CONLLU = Layout("conllu", frame=10, pos=3, head=6)
CONLL2009 = Layout("conll2009", frame=13, pos=4, head=8)
UNITED = Layout("united", frame=3, first_index=0)


def read(layout: Layout, path: Path) -> Iterator[Passage]:
    for block in blocks(lines(path)):
        if not all(line.startswith("#") for _, line in block):
            yield _passage(layout, path, block)


def _passage(layout: Layout, path: Path, block: list[Line]) -> Passage:
    passage = Passage(line=block[0][0], format=layout.name)
    notes: dict[str, str] = {}
    table = []
    # Universal Propositions other than English put a Y and the roleset in place of DEPS and MISC.
    flagged = layout is CONLLU and any(line.split("\t")[8:9] == ["Y"] for _, line in block)
    for number, line in block:
        if line.startswith("#"):
            passage.rows.append([line])
            notes |= dict(_COMMENT.findall(line.strip())[:1])
            continue
        cells = [cell.strip() or "_" for cell in line.strip().split("\t" if "\t" in line else None)]
        if flagged:
            cells[8:9] = ["_", "_"]
        passage.rows.append(cells[: layout.frame])
        if not _NOT_A_WORD.fullmatch(cells[0]):
            _add_word(passage, layout, cells, path, number)
            table.append((number, cells[layout.frame :] or ["_"]))
    passage.text = passage.text.rstrip()
    for word, (number, _) in zip(passage.words, table, strict=True):
        if word.head is not None and word.head >= len(table):
            raise InputError(path, f"its head, word {word.head + 1}, does not exist", number)
    names = (notes.get(key, "").strip() for key in ("document_id", "sentence_id", "sent_id"))
    passage.id = ":".join(filter(None, names))
    passage.annotations = _annotations(passage, table, path)
    return passage


def _add_word(passage: Passage, layout: Layout, cells: list[str], path: Path, number: int) -> None:
    if len(cells) < (least := 10 if layout is CONLLU else layout.frame + 1):
        raise InputError(path, f"{len(cells)} columns, and {layout.name} needs {least}", number)
    if cells[0] != str(expected := len(passage.words) + layout.first_index):
        raise InputError(path, f"word '{cells[0]}' stands where word {expected} should", number)
    start = len(passage.text)
    word = Word(cells[1], Span(start, start + len(cells[1])), cells[2].strip("_"))
    if layout.pos and (tag := cells[layout.pos]) != "_":
        word.pos = next((pos for pos, tags in _TAGS.items() if re.fullmatch(tags, tag)), "other")
    if layout.head and cells[layout.head].isdecimal() and int(cells[layout.head]):
        word.head = int(cells[layout.head]) - 1
    passage.words.append(word)
    passage.text += word.form + ("" if layout is CONLLU and "SpaceAfter=No" in cells[9] else " ")


def _annotations(
    passage: Passage, table: list[tuple[int, list[str]]], path: Path
) -> list[Annotation]:
    predicates = [position for position, (_, cells) in enumerate(table) if cells[0] != "_"]
    for number, (_, *roles) in table:
        if len(roles) < len(predicates) or set(roles[len(predicates) :]) - {"_", "O"}:
            cause = f"{len(roles)} role columns in a sentence with {len(predicates)} predicates"
            raise InputError(path, cause, number)
    annotations = []
    for column, predicate in enumerate(predicates, 1):
        verb = [predicate]
        found = [("V", verb)]
        for position, (number, cells) in enumerate(table):
            if cells[column] in ("_", "O"):
                continue
            if not (match := _ROLE.fullmatch(cells[column])):
                raise InputError(path, f"'{cells[column]}' is not a role", number)
            role = re.sub(r"^(R-)?A(\d|M-|A$)", r"\1ARG\2", match[3])
            earlier = [positions for name, positions in found if name.upper() == role.upper()]
            if earlier and (match[1] == "I" or match[2] or earlier[-1] is verb):
                earlier[-1].append(position)
            else:
                found.append((role, [position]))
        word = passage.words[predicate]
        labels = [Label(role, passage.spans(positions)) for role, positions in found[1:]]
        frame = table[predicate][1][0]
        annotations.append(Annotation(frame, word.lemma, word.pos, passage.spans(verb), labels))
    return annotations


def write(layout: Layout, passages: Iterable[Passage]) -> Iterator[str]:
    """A passage keeps its own columns if it has this layout. A word holds one predicate."""
    for passage in passages:
        predicates: dict[int, Annotation] = {}
        for annotation in passage.annotations:
            predicates.setdefault(_predicate(passage, annotation), annotation)
        columns = [_roles(layout, passage, predicates[p]) for p in sorted(predicates)]
        position = 0
        for row in passage.rows if passage.format == layout.name else _rows(layout, passage):
            if row[0].isdecimal():
                frame = predicates[position].frame if position in predicates else "_"
                if layout is CONLL2009:
                    row = [*row[:-1], "_" if frame == "_" else "Y"]
                row = [*row, frame, *(column.get(position, "_") for column in columns)]
                position += 1
            yield "\t".join(row) + "\n"
        yield "\n"


def _predicate(passage: Passage, annotation: Annotation) -> int:
    positions = passage.positions(annotation.target)
    return next((p for p in positions if passage.words[p].pos == "v"), positions[0])


def _roles(layout: Layout, passage: Passage, annotation: Annotation) -> dict[int, str]:
    cells: dict[int, str] = {}
    for label in [*annotation.labels, Label("V", annotation.target)]:
        role = label.role.replace(" ", "_")
        if layout is CONLL2009:
            role = re.sub(r"^(R-)?ARG", r"\1A", role)
        for part, span in enumerate(label.spans):
            name, positions = f"C-{role}" if part else role, passage.positions([span])
            if layout is UNITED:
                cells |= {p: f"{'B' if p == positions[0] else 'I'}-{name}" for p in positions}
            elif role != "V" and positions:
                cells[passage.head(positions)] = name
    if layout is CONLLU:
        cells |= dict.fromkeys(passage.positions(annotation.target), "C-V")
        cells[_predicate(passage, annotation)] = "V"
    return cells


def _rows(layout: Layout, passage: Passage) -> Iterator[list[str]]:
    if layout is not CONLL2009:
        yield [f"# {'sent_id' if layout is CONLLU else 'sentence_id'} = {passage.id}"]
        yield [f"# text = {' '.join(passage.text.split())}"]
    for index, word in enumerate(passage.words, layout.first_index):
        row = [str(index), word.form, word.lemma or "_"] + ["_"] * (layout.frame - 3)
        if layout.pos:
            row[layout.pos] = _UNIVERSAL.get(word.pos, "_")
        if layout.head and word.head is not None:
            row[layout.head] = str(word.head + 1)
        if layout is CONLLU and passage.text[word.span.end : word.span.end + 1].strip():
            row[9] = "SpaceAfter=No"
        yield row
