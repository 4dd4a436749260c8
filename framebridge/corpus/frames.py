"""Which frame a word of a translation evokes, by the word it translates and by the lexicons."""

from collections import Counter
from collections.abc import Iterator
from math import log1p
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from framebridge.corpus.bridge import Hierarchy
from framebridge.corpus.lemmas import Wordnet
from framebridge.corpus.text import Word
from framebridge.corpus.vocabulary import Vocabulary
from framebridge.model import Lexicon
from framebridge.names import Names

_OPEN_CLASSES = ("n", "v", "a", "adv", "")
_VIEWS = ("perspective", "causative", "inchoative")


class Evidence(NamedTuple):
    """For one frame on one word of a translation."""

    annotated: float  # the source word is annotated with this frame
    contradicted: float  # or with another
    neighbour: float  # or with one that is a relation away
    link: float  # its strength, if the source word is annotated with this frame or listed in it
    source_share: float  # of the source word's frames, by how common their senses are
    function_word: float  # the frame lists the source word as one, and no wordnet has those
    weight: float  # the logarithm of Vocabulary.evoked for the word
    share: float  # and the frame's share of all the word's weights
    confirmed_twice: float  # that share, if the source word has the frame too
    short: float  # a word of three letters or fewer has many false senses
    usage: float  # the logarithm of the frame's rate in the source text


# A logistic regression on the first half of the TED talk in English and Portuguese.
# `python -m scripts.corpus_settings` prints it.
_WEIGHTS = Evidence(1.76, -0.55, 0.25, 1.31, 1.18, 1.07, 1.19, 3.86, -2.17, -0.63, 0.61)
_BIAS = -5.45


class FrameJudge:
    """`usage` counts the frames of the source text."""

    def __init__(
        self, lexicon: Lexicon, source: Wordnet, target: Wordnet, usage: Counter[str]
    ) -> None:
        self.source, self.target = Vocabulary(lexicon, source), Vocabulary(lexicon, target)
        self.hierarchy = Hierarchy(lexicon.relations)
        self.roles = {frame.name: Names(x.name for x in frame.roles) for frame in lexicon.frames}
        self._names = Names(self.roles)
        # A short text says little about which frames are common, so a thousand are added to it.
        whole = usage.total() + 1000
        self._usage = {self._names.find(f): log1p(1000 * n / whole) for f, n in usage.items()}

    def choose(
        self, word: Word, partner: Word | None, link: float, given: str
    ) -> tuple[str, float]:
        """The likeliest frame of a word, and its probability. `given` is its partner's, if any."""
        options = self.evidence(word, partner, link, self._viewed(word, given))
        odds = ((frame, float(np.dot(_WEIGHTS, evidence)) + _BIAS) for frame, evidence in options)
        frame, logit = max(odds, key=lambda item: item[1], default=("", -np.inf))
        return frame, float(expit(logit))

    def _viewed(self, word: Word, given: str) -> str:
        """The given frame, unless the word can only evoke another view of the same event."""
        evoked = self.target.evoked(word)
        if not given or self._names.find(given) in evoked:
            return given
        views = (frame for frame in evoked if self.hierarchy.relation(given, frame) in _VIEWS)
        return max(views, key=evoked.__getitem__, default=given)

    def evidence(
        self, word: Word, partner: Word | None, link: float, given: str
    ) -> Iterator[tuple[str, Evidence]]:
        """The given frame keeps its spelling."""
        own = self._names.find(given) or given
        evoked, units = self.target.evoked(word), self.source.units(partner) if partner else []
        listed: Counter[str] = Counter()
        for frame, unit in units:
            listed[frame] += 1 + sum(sense.frequency for sense in unit.senses)
        for frame in filter(None, dict.fromkeys([own, *listed, *evoked])):
            share = evoked[frame] / sum(evoked.values()) if frame in evoked else 0
            evidence = Evidence(
                annotated=frame == own,
                contradicted=own not in (frame, ""),
                neighbour=bool(self.hierarchy.neighbour(own, frame)),
                link=link * (frame == own or frame in listed),
                source_share=listed[frame] / max(1, listed.total()),
                function_word=any(f == frame and u.pos not in _OPEN_CLASSES for f, u in units),
                weight=log1p(evoked.get(frame, 0)),
                share=share,
                confirmed_twice=share * (frame == own or frame in listed),
                short=len(word.form) <= 3,
                usage=self._usage.get(frame, 0),
            )
            yield given if frame == own else frame, evidence
