"""Find words in example sentences that give no offsets."""

import re

from rapidfuzz.distance import Prefix

from framebridge.model import Annotation, Frame, LexicalUnit, Sentence, Span

_WORD = re.compile(r"\w+")


def token_spans(tokens: list[str]) -> list[Span]:
    """Where tokens stand once they are joined by spaces.

    >>> token_spans(["I", "ran"])
    [Span(start=0, end=1), Span(start=2, end=5)]
    """
    spans, start = [], 0
    for token in tokens:
        spans.append(Span(start, start + len(token)))
        start += len(token) + 1
    return spans


def find_phrase(text: str, phrase: str, near: int = 0) -> Span | None:
    """The occurrence nearest to an offset, as whole words if it occurs so.

    >>> find_phrase("the heat he felt", "he")
    Span(start=9, end=11)
    """

    def cost(span: Span) -> tuple[bool, int]:
        inside_word = text[span.start - 1 : span.start].isalnum() or text[span.end :][:1].isalnum()
        return inside_word, abs(span.start - near)

    found: list[Span] = []
    start = text.find(phrase) if phrase else -1
    while start >= 0 and len(found) < 100:
        found.append(Span(start, start + len(phrase)))
        start = text.find(phrase, start + 1)
    return min(found, key=cost, default=None)


def find_lemma(text: str, lemma: str) -> list[Span]:
    """The word that is the lemma, or else starts most like it. Irregular forms are not found.

    >>> find_lemma("Ela comprou pão", "comprar"), find_lemma("She bought it", "buy")
    ([Span(start=4, end=11)], [])
    """
    if " " in lemma and (phrase := find_phrase(text, lemma)):
        return [phrase]
    head = lemma.partition(" ")[0].casefold()

    def likeness(word: re.Match[str]) -> tuple[int, int]:
        return Prefix.similarity(word[0].casefold(), head), -len(word[0])

    best = max(_WORD.finditer(text), key=likeness, default=None)
    if best and likeness(best)[0] >= min(len(head), max(3, len(head) - 3)):
        return [Span(*best.span())]
    # Scripts without spaces have the lemma inside a run of letters.
    inside = None if head.isascii() else find_phrase(text, head)
    return [inside] if inside else []


def example(text: str, frame: Frame, unit: LexicalUnit | None) -> Sentence:
    """A sentence that is known only to illustrate a frame, or one unit of it."""
    if unit is None:
        return Sentence(text, [Annotation(frame.name, "")])
    return Sentence(
        text, [Annotation(frame.name, unit.lemma, unit.pos, find_lemma(text, unit.lemma))]
    )


def likeliest_unit(frame: Frame, form: str) -> LexicalUnit | None:
    """The unit that an inflected form belongs to, going by how they start and by length."""
    form = form.casefold()

    def likeness(unit: LexicalUnit) -> tuple[int, bool, int]:
        shared = Prefix.similarity(form, unit.lemma.casefold())
        return shared, unit.pos == "v", shared - len(unit.lemma)

    return max(frame.units, key=likeness, default=None)
