"""A sentence pair with its predicates, roles and word links."""

from collections.abc import Collection, Sequence
from typing import Any

from dash import html

from framebridge.dashboard import widgets
from framebridge.dashboard.sentences import marked
from framebridge.graph.connection import Row
from framebridge.model import Annotation, Label, Sentence, Span

_TONES = {"same": "good", "changed": "bad", "missing": "warning"}


def finding_in_pair(pair: Row, finding: Row, colours: dict[str, str]) -> html.Li:
    """One predicate and what became of it, read in the finding's direction."""
    source, target, links = pair["source"], pair["target"], pair["links"]
    if finding["direction"] == "backward":
        source, target, links = target, source, [(b, a) for a, b in links]
    predicate = _annotation(finding["predicate"])
    if finding["counterpart"]:
        other = _annotation(finding["counterpart"])
    else:
        other = Annotation("", "", target=[Span(*target["words"][p]) for p in finding["words"]])
    colours = colours | {b: colours[a] for a, outcome, b in finding["roles"] if outcome == "same"}
    lines = [
        html.P(list(marked(Sentence(side["text"], [annotation]), colours)))
        for side, annotation in ((source, predicate), (target, other))
    ]
    outcomes = [
        widgets.badge(f"{a} → {b}" if b not in (a, "") else f"{a} {outcome}", _TONES[outcome])
        for a, outcome, b in finding["roles"]
    ]
    evoking = [
        position
        for position, (start, end) in enumerate(source["words"])
        if any(span.start < end and start < span.end for span in predicate.target)
    ]
    place = html.Span(f"Sentences {source['id']} and {target['id']}", className="muted")
    gloss = glossed(_forms(source), _forms(target), links, evoking)
    return html.Li([*lines, gloss, html.Div([place, *outcomes], className="standing")])


def glossed(
    source: Sequence[str],
    target: Sequence[str],
    links: Sequence[Sequence[int]],
    stressed: Collection[int] = (),
) -> html.Div:
    """Each source word above the words that it is linked to."""
    linked: list[list[str]] = [[] for _ in source]
    for mine, theirs in links:
        linked[mine].append(target[theirs])
    words: list[Any] = [
        html.Span(
            [word, html.Small(" ".join(linked[position]) or "·")],
            className="stressed" if position in stressed else "",
        )
        for position, word in enumerate(source)
    ]
    return html.Div(words, className="gloss")


def _forms(side: Row) -> list[str]:
    return [side["text"][start:end] for start, end in side["words"]]


def _annotation(stored: Row) -> Annotation:
    labels = [Label(x["role"], [Span(*span) for span in x["spans"]]) for x in stored["labels"]]
    target = [Span(*span) for span in stored["target"]]
    return Annotation(stored["frame"], stored["lemma"], target=target, labels=labels)
