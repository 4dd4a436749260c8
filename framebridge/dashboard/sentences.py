"""Annotated sentences, with each role's words marked and named."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, cycle, groupby
from typing import Any

from dash import html

from framebridge.dashboard import widgets
from framebridge.dashboard.palette import GREY, SERIES, tint
from framebridge.graph.connection import Graph
from framebridge.graph.examples import read_examples
from framebridge.model import Sentence

Colours = dict[str, str]  # by the name of a role

_TYPICAL_LENGTH = 80


def colours_of(roles: Iterable[str]) -> Colours:
    return dict(zip(roles, cycle(SERIES), strict=False))


def role_mark(content: Any, role: str, colours: Colours) -> html.Mark:
    return html.Mark(content, style={"background": tint(colours.get(role, GREY), 0.3)})


def examples(graph: Graph, frame: str, colours: Colours, limit: int) -> Any:
    """The sentences of the frame of this id that show most of the coloured roles."""
    resource, _, name = frame.partition(":")

    def worth(sentence: Sentence) -> tuple[int, int]:
        spoken = {label.role for label in sentence.annotations[0].labels if label.spans}
        return -min(len(spoken & colours.keys()), 3), abs(len(sentence.text) - _TYPICAL_LENGTH)

    found = {s.text: s for s in read_examples(graph, resource, name, per_unit=limit)}
    chosen = _varied(sorted(found.values(), key=worth))[:limit]
    if not chosen:
        advice = f"If {resource} has any, `framebridge load {resource} --sentences` adds them."
        return widgets.muted(["No example is loaded. ", *widgets.with_commands(advice)])
    return html.Ul([html.Li(list(marked(s, colours))) for s in chosen], className="sentences")


def _varied(sentences: list[Sentence]) -> list[Sentence]:
    """The first sentence of each lemma, then the second of each, and so on."""
    turns: defaultdict[str, Iterator[int]] = defaultdict(count)
    return sorted(sentences, key=lambda sentence: next(turns[sentence.annotations[0].lemma]))


def marked(sentence: Sentence, colours: Colours) -> Iterator[Any]:
    """Where roles overlap, the shorter one shows."""
    (annotation,) = sentence.annotations
    spans = [(span, label.role) for label in annotation.labels for span in label.spans]
    roles = {
        place: role
        for span, role in sorted(spans, key=lambda item: item[0].start - item[0].end)
        for place in range(*span)
    }
    target = {place for span in annotation.target for place in range(*span)}
    for role, letters in groupby(enumerate(sentence.text), lambda item: roles.get(item[0])):
        words: list[Any] = []
        for evokes, run in groupby(letters, lambda item: item[0] in target):
            text = "".join(letter for _, letter in run)
            words.append(html.B(text) if evokes else text)
        yield from [role_mark([*words, html.Small(role)], role, colours)] if role else words
