"""`lu_neighbours` and `centroid`, with each unit's vector taken from its annotated sentences.

A lemma has one vector in all its frames, but in a sentence it has the meaning that was annotated.
Only units with sentences take part.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from framebridge.alignment.context_encoder import marked
from framebridge.alignment.encoder import TextVectors
from framebridge.alignment.matrices import Index, Scores, counts, unit_length
from framebridge.alignment.methods import vectors
from framebridge.alignment.methods.method import Explain, Method, Working
from framebridge.alignment.pair import Pair, Side
from framebridge.model import Frame, LexicalUnit, Lexicon, Sentence

SENTENCES_PER_UNIT = 3

_in_context: WeakKeyDictionary[Pair, Pair] = WeakKeyDictionary()


@dataclass
class _MeanOfLines:
    """Vectors for texts that hold a marked sentence on each line."""

    context: TextVectors
    name: str = "mean of lines"

    def encode(self, texts: Sequence[str], language: str = "") -> np.ndarray:
        index = Index()
        rows = [[index[line] for line in text.split("\n")] for text in texts]
        return unit_length(counts(rows, len(index)) @ self.context.encode(list(map(str, index))))


def _contextual(pair: Pair) -> Pair:
    """The pair again, with each unit's sentences in the place of its lemma."""
    if pair not in _in_context:
        assert pair.context, "lu_context needs a pair with a context encoder"
        source, target = _lexicon(pair.source), _lexicon(pair.target)
        words = _MeanOfLines(pair.context)
        _in_context[pair] = Pair(source, target, pair.encoder, pair.english, words)
    return _in_context[pair]


def _lexicon(side: Side) -> Lexicon:
    frames = [Frame("", units=_units(sentences)) for sentences in side.examples]
    return Lexicon(side.lexicon.resource, frames)


def _units(sentences: list[Sentence]) -> list[LexicalUnit]:
    uses = defaultdict(list)
    for sentence in sentences:
        for annotation in sentence.annotations:
            if annotation.target:
                uses[annotation.lemma, annotation.pos].append((sentence.text, annotation.target))
    return [
        LexicalUnit("\n".join(marked(*use) for use in found[:SENTENCES_PER_UNIT]))
        for found in uses.values()
    ]


def _method(score: Callable[[Pair], Scores], explain: Explain) -> Method:
    def explain_by_first_sentences(pair: Pair, x: int, y: int) -> Working:
        working = explain(_contextual(pair), x, y)
        rows = [
            tuple(cell.partition("\n")[0] if isinstance(cell, str) else cell for cell in row)
            for row in working.rows
        ]
        return replace(working, rows=rows)

    return Method(
        ("examples",),
        lambda pair: score(_contextual(pair)),
        explain_by_first_sentences,
        default=False,
        wide=True,
    )


METHODS = {
    "lu_context": _method(vectors.centroid, vectors.explain_centroid),
    "lu_context_neighbours": _method(vectors.lu_neighbours, vectors.explain_neighbours),
}
