"""PropBank's examples. Current files count tokens; older ones only quote each argument."""

import re

from framebridge.etl.draft import Draft
from framebridge.etl.markup import Element, attribute, content, line_of
from framebridge.etl.spans import find_phrase, likeliest_unit, token_spans
from framebridge.model import Annotation, Frame, Label, Sentence, Span

_CORPUS_PLACE = re.compile(r"(bos\w\. s\d+): ")  # before each sentence of Verbo-Brasil
_TRACE = re.compile(r"\[?\*\S*|0$")  # the treebank's mark for an unspoken argument
_INDEX = re.compile(r"[0-9]{1,6}")


def argument_name(number: str, function: str) -> str:
    """
    >>> argument_name("0", "PAG"), argument_name("m", "loc"), argument_name("", "")
    ('ARG0', 'ARGM-LOC', '')
    """
    if number.upper() == "M" and function:
        return f"ARGM-{function.upper()}"
    return f"ARG{number.upper()}" if number else ""


def read_example(example: Element, frame: Frame, draft: Draft) -> None:
    text, place = content(example.find("text")), ""
    if match := _CORPUS_PLACE.match(text):
        text, place = text[match.end() :], match[1]
    if not text:
        draft.note("incomplete", f"an example of '{frame.name}' has no text", line_of(example))
        return
    tokens = token_spans(text.split(" "))

    def spans(element: Element, counted: list[Span], near: int) -> list[Span]:
        """Token numbers are often off by a few, so the quoted words have the last say."""
        quoted = content(element)
        if counted and " ".join(text[start:end] for start, end in counted) == quoted:
            return counted
        if found := find_phrase(text, quoted, counted[0].start if counted else near):
            return [found]
        if counted:
            return counted
        words = [find_phrase(text, word, near) for word in quoted.strip("[]").split()]
        if element.tag == "rel" and words and all(words):  # a verb apart from its particle
            return sorted(filter(None, words))
        if quoted and not _TRACE.match(quoted):
            draft.note("bad-span", f"'{quoted[:60]}' is not in the example", line_of(element))
        return []

    target: list[Span] = []
    for rel in example.iter("rel"):
        indexes = map(int, _INDEX.findall(rel.get("relloc", "")))
        target += spans(rel, [tokens[index] for index in indexes if index < len(tokens)], 0)

    labels: dict[str, Label] = {}
    for arg in example.iter("arg"):
        name = attribute(arg, "type") or argument_name(attribute(arg, "n"), attribute(arg, "f"))
        name = name.upper().removeprefix("C-")  # C-ARG1 continues ARG1.
        if not name:
            draft.note("incomplete", "an argument has no number", line_of(arg))
            continue
        found = spans(arg, _counted(arg, tokens), target[0].start if target else 0)
        labels.setdefault(name, Label(name)).spans.extend(found)

    unit = likeliest_unit(frame, " ".join(text[start:end] for start, end in target))
    lemma, pos = (unit.lemma, unit.pos) if unit else ("", "")
    annotation = Annotation(frame.name, lemma, pos, target, list(labels.values()))
    draft.add_sentence(Sentence(text, [annotation], place), line_of(example))


def _counted(arg: Element, tokens: list[Span]) -> list[Span]:
    start, end = arg.get("start", ""), arg.get("end", "")
    if _INDEX.fullmatch(start) and _INDEX.fullmatch(end) and int(start) <= int(end) < len(tokens):
        return [Span(tokens[int(start)].start, tokens[int(end)].end)]
    return []
