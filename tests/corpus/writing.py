"""Annotated sentences in brackets: "[Buyer Ada] [*Commerce_buy bought] [Goods a kite]."."""

import re
from pathlib import Path

from framebridge.corpus import formats
from framebridge.corpus.text import Passage
from framebridge.corpus.words import Links
from framebridge.model import Annotation, Label, Span

FILES = Path(__file__).parent / "files"

ENGLISH = [
    "[Buyer Ada] [*Commerce_buy bought] [Goods a red kite].",
    "[Buyer Rui] [*Commerce_buy bought] [Goods the house] [Seller from Ana].",
    "[Protagonist The king] [*Death died] yesterday.",
    "[Sleeper The dog] [*Sleep sleeps].",
]
PORTUGUESE = [
    "[Buyer Ada] [*Commerce_buy comprou] [Goods uma pipa vermelha].",
    "[Seller Ana] [*Commerce_sell vendeu] [Goods a casa] [Buyer ao Rui].",
    "A [*Death/n morte] [Protagonist do rei] foi ontem.",
    "[Sleeper O cão] [*Sleep dorme].",
]


def passage(marked):
    text, labels, predicates = "", [], []
    for name, inside, outside in re.findall(r"\[(\S+) (.*?)\]|([^[]+)", marked):
        spans = [Span(len(text), len(text) + len(inside))]
        if name.startswith("*"):
            frame, _, pos = name[1:].partition("/")
            predicates.append(Annotation(frame, "", pos or "v", spans, labels))
        elif name:
            labels.append(Label(name, spans))
        text += inside + outside
    made = Passage.of(text)
    made.annotations = predicates
    return made


def saved(path, sentences, format="framenet"):
    formats.write(map(passage, sentences), path, format)
    return path


def linked(source, target, links):
    source, target = passage(source), passage(target)
    pairs = [tuple(map(int, link.split("-"))) for link in links.split()]
    return source, target, Links.of(pairs, source, target)


def said(sentence):
    """Each frame with its word, and the words of its spoken roles."""
    return [
        (
            a.frame,
            sentence.quote(a.target),
            {x.role: sentence.quote(x.spans) for x in a.labels if x.spans},
        )
        for a in sentence.annotations
    ]
