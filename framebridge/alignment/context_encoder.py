"""Vectors for a word in its sentence. The word is marked by brackets: "She [bought] it"."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np

from framebridge.alignment.matrices import unit_length
from framebridge.alignment.pieces import PieceEncoder, layers
from framebridge.alignment.vector_cache import Batch, VectorCache
from framebridge.model import Span
from framebridge.progress import SILENT, Progress

_REACH = 40  # characters on each side of the word; a whole sentence takes twice as long
_AT_ONCE = 512
_NO_BRACKETS = str.maketrans("[]", "()")


def marked(text: str, target: Sequence[Span]) -> str:
    """The words around a target, with each of its parts in brackets.

    >>> marked("They gave the [old] plan up.", [Span(25, 27), Span(5, 9)])
    'They [gave] the (old) plan [up].'
    """
    cuts = sorted(cut for span in target for cut in span)
    text = text.translate(_NO_BRACKETS)
    before, after = text[: cuts[0]], text[cuts[-1] :]
    if len(before) > _REACH:
        before = before[-_REACH:].split(" ", 1)[-1]
    if len(after) > _REACH:
        after = after[:_REACH].rsplit(" ", 1)[0]
    parts = (text[start:end] for start, end in pairwise(cuts))
    inside = "".join(part if index % 2 else f"[{part}]" for index, part in enumerate(parts))
    return " ".join(f"{before}{inside}{after}".split())


class ContextEncoder:
    """A BERT model, by its name or folder. It is loaded only when a text is not in the cache."""

    def __init__(self, name: str, cache_folder: Path, progress: Progress = SILENT) -> None:
        self.name = name
        self._progress = progress
        self._cache = VectorCache(cache_folder, name, ("words in context", layers(12)[-1]))

    def encode(self, texts: Sequence[str], language: str = "") -> np.ndarray:
        """The mean of the marked word pieces of each text."""
        return self._cache.vectors(texts, self._compute)

    @cached_property
    def _model(self) -> PieceEncoder:
        with self._progress.task(f"Loading {self.name}"):
            return PieceEncoder(self.name)

    def _compute(self, texts: list[str]) -> Iterator[Batch]:
        model, texts = self._model, sorted(texts, key=len)
        with self._progress.task(
            f"Encoding {len(texts):,} words in context", len(texts)
        ) as advance:
            for start in range(0, len(texts), _AT_ONCE):
                batch = texts[start : start + _AT_ONCE]
                parts = [[p for p in re.split(r"(\[.*?\])", t) if p.strip()] or [""] for t in batch]
                encoded = model.encode([[part.strip("[] ") for part in text] for text in parts])
                sums = [
                    np.repeat([part.startswith("[") for part in text], counts) @ vectors[-1]
                    for text, (vectors, counts) in zip(parts, encoded, strict=True)
                ]
                yield batch, unit_length(np.array(sums))
                advance(len(batch))
