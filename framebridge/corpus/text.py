"""Sentences with their words, as every part of the corpus package sees them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import regex

from framebridge.model import Annotation, Span

# Scripts that are written without spaces are taken a character at a time.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_WORD = regex.compile(rf"(?V1)[\w--[{_UNSPACED}]]+|(?=\S)\X")
_TOKEN = regex.compile(r"\S+")


@dataclass(slots=True)
class Word:
    form: str
    span: Span
    lemma: str = ""
    pos: str = ""  # v, n, a, adv or other; empty where the text is not tagged
    head: int | None = None  # a position in the passage

    @property
    def is_punctuation(self) -> bool:
        return not any(character.isalnum() for character in self.form)

    def touches(self, following: "Word") -> bool:
        return self.span.end == following.span.start


@dataclass(slots=True)
class Passage:
    """A sentence, or the few that are translated together."""

    text: str = ""
    words: list[Word] = field(default_factory=list)
    annotations: list[Annotation] = field(default_factory=list)
    id: str = ""
    place: int = 0  # in its text, counted from 0
    line: int | None = None
    format: str = "text"
    rows: list[list[str]] = field(default_factory=list)  # its lines in a column format, kept whole

    @classmethod
    def of(cls, text: str, *, tokenized: bool = False) -> Self:
        """A passage of plain text. A tokenized one is split at spaces only.

        >>> [word.form for word in Passage.of("It's 小猫!").words]
        ['It', "'", 's', '小', '猫', '!']
        """
        found = (_TOKEN if tokenized else _WORD).finditer(text)
        return cls(text, [Word(match[0], Span(*match.span())) for match in found])

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]

    def positions(self, spans: Sequence[Span]) -> list[int]:
        """The words that some spans touch."""
        return [
            position
            for position, word in enumerate(self.words)
            if any(start < word.span.end and word.span.start < end for start, end in spans)
        ]

    def spans(self, positions: Iterable[int]) -> list[Span]:
        """One span for each run of adjacent words."""
        chosen = set(positions)
        starts = sorted(self.words[p].span.start for p in chosen if p - 1 not in chosen)
        ends = sorted(self.words[p].span.end for p in chosen if p + 1 not in chosen)
        return [Span(*ends) for ends in zip(starts, ends, strict=True)]

    def quote(self, spans: Iterable[Span]) -> str:
        return " … ".join(self.text[start:end] for start, end in spans)

    def head(self, positions: Sequence[int]) -> int:
        """The word that the others depend on; without a tree, the last one."""
        tops = [p for p in positions if self.words[p].head not in positions]
        return tops[0] if 0 < len(tops) < len(positions) else positions[-1]

    def phrase(self, spans: Sequence[Span], annotation: Annotation) -> list[int]:
        """The words of a role. Where a format marks only its head, the tree gives the rest."""
        found = self.positions(spans)
        predicate = self.positions(annotation.target)
        for parent in found:  # grows as it is walked
            found += [
                position
                for position, word in enumerate(self.words)
                if word.head == parent and position not in found and position not in predicate
            ]
        return sorted(found)


def join(passages: Sequence[Passage]) -> Passage:
    """Several passages as one, with a space between them."""
    if len(passages) == 1:
        return passages[0]
    whole = Passage(" ".join(p.text for p in passages), id=" ".join(p.id for p in passages))
    offset = 0
    for passage in passages:
        first = len(whole.words)
        for word in passage.words:
            head = None if word.head is None else word.head + first
            span = Span(word.span.start + offset, word.span.end + offset)
            whole.words.append(replace(word, span=span, head=head))
        whole.annotations += [_moved(a, offset, len(whole.text)) for a in passage.annotations]
        offset += len(passage.text) + 1
    return whole


def share(annotations: Sequence[Annotation], passages: Sequence[Passage]) -> list[Passage]:
    """Copies of joined passages, each with the annotations whose predicate it holds."""
    shared, offset = [], 0
    for passage in passages:
        moved = (_moved(annotation, -offset, len(passage.text)) for annotation in annotations)
        shared.append(replace(passage, annotations=[a for a in moved if a.target]))
        offset += len(passage.text) + 1
    return shared


def _moved(annotation: Annotation, offset: int, length: int) -> Annotation:
    def move(spans: list[Span]) -> list[Span]:
        moved = (Span(max(start + offset, 0), min(end + offset, length)) for start, end in spans)
        return [span for span in moved if span.start < span.end]

    labels = (replace(label, spans=move(label.spans)) for label in annotation.labels)
    kept = [label for label in labels if label.spans or label.null_instantiation]
    return replace(annotation, target=move(annotation.target), labels=kept)
