"""What a method is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from framebridge.alignment.matrices import Scores
from framebridge.alignment.pair import Pair


@dataclass(frozen=True)
class Working:
    """How a method came to its score for one pair of frames."""

    arithmetic: str
    columns: Sequence[str] = ()
    rows: Sequence[tuple[Any, ...]] = field(default_factory=list)


Explain = Callable[[Pair, int, int], Working]
"""Takes the numbers of a source and a target frame that have a score."""


@dataclass(frozen=True)
class Method:
    reads: tuple[str, ...]  # kinds of evidence
    score: Callable[[Pair], Scores]
    explain: Explain
    default: bool = True
    wide: bool = False  # A score depends on the words of other frames than its two.

    def on(self, pair: Pair) -> Scores:
        return pair.from_words(self.score) if self.reads == ("words",) else self.score(pair)
