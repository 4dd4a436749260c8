"""Carry predicates and roles over word links onto a translation."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from framebridge.corpus.frames import FrameJudge
from framebridge.corpus.lemmas import spellings
from framebridge.corpus.names import name_key
from framebridge.corpus.text import Passage, Word
from framebridge.corpus.words import LINKED, Links
from framebridge.model import Annotation, Label

_TIED = 0.2  # the weakest link that may carry a predicate, or begin or end a role
_LIKELY = 0.2  # F1 gains from whatever is right more than F1/2 of the time


class Projected(NamedTuple):
    """A predicate of the source and what it became. An added one has no origin."""

    origin: Annotation | None
    made: Annotation


class Seat(NamedTuple):
    """A word of the translation that may evoke a frame, and what it translates."""

    place: int
    partner: Word | None
    link: float
    origin: Annotation | None


def as_published(source: Passage, target: Passage, links: Links, heads: bool) -> list[Projected]:
    """The procedure of X-SRL: a verb goes to the best candidate that may be a verb, or nowhere.

    A role goes to its best word, or covers its linked words from the first to the last.
    """
    projected = []
    for predicate in source.annotations:
        pull = links.pull(source.positions(predicate.target))
        if predicate.pos == "v":
            pull = pull * [word.pos in ("v", "") for word in target.words]
        if not pull.any():
            continue
        labels = []
        for label in predicate.labels:
            words = source.positions(label.spans)
            if image := links.image(words):
                best, hull = [int(links.pull(words).argmax())], range(image[0], image[-1] + 1)
                labels.append(Label(label.role, target.spans(best if heads else hull)))
        word = target.words[int(pull.argmax())]
        made = Annotation(predicate.frame, word.lemma, word.pos, [word.span], labels)
        projected.append(Projected(predicate, made))
    return projected


@dataclass(frozen=True)
class Projector:
    """Projection that asks which frames a word can evoke, and gives roles whole phrases."""

    language: str = ""
    heads: bool = False  # whether a role is marked on its head alone
    judge: FrameJudge | None = None
    complete: bool = False  # whether words that translate no predicate may get a frame too

    def project(self, source: Passage, target: Passage, links: Links) -> list[Projected]:
        """A word takes one predicate, the likeliest."""
        options = [(seat, *self._frame(seat, target)) for seat in self.seats(source, target, links)]
        projected: dict[int, Projected] = {}
        for (place, _, _, origin), frame, odds in sorted(options, key=lambda option: -option[2]):
            if odds < _LIKELY or place in projected:
                continue
            words, labels = [place], []
            if origin:
                words = _unspaced(target, place, links.pull(source.positions(origin.target)))
                labels = list(self._labels(source, origin, target, words, links, frame))
            word, spans = target.words[place], target.spans(words)
            lemma = spellings(word, self.language)[0] if len(words) == 1 else target.quote(spans)
            projected[place] = Projected(origin, Annotation(frame, lemma, word.pos, spans, labels))
        return [projected[place] for place in sorted(projected)]

    def seats(self, source: Passage, target: Passage, links: Links) -> Iterator[Seat]:
        spoken = np.array([not word.is_punctuation for word in target.words], bool)
        free = spoken.copy()
        for predicate in source.annotations:
            positions = source.positions(predicate.target)
            pull = links.pull(positions) * spoken
            if pull.max(initial=0) > _TIED:
                alike = [bool(word.pos) and word.pos == predicate.pos for word in target.words]
                place = int((pull + (pull > LINKED) * alike).argmax())
                free[place] = False
                free[pull > LINKED] = False
                yield Seat(place, source.words[positions[0]], pull[place], predicate)
        for place in np.flatnonzero(free).tolist() if self.complete and source.words else ():
            pull = links.reversed().pull([place])
            partner = source.words[int(pull.argmax())] if pull.max() > _TIED else None
            yield Seat(place, partner, pull.max(), None)

    def _frame(self, seat: Seat, target: Passage) -> tuple[str, float]:
        given = seat.origin.frame if seat.origin else ""
        word = target.words[seat.place]
        # A word that no lexicon knows cannot speak against the frame that it is given.
        if self.judge and (not given or self.judge.target.evoked(word)):
            return self.judge.choose(word, seat.partner, seat.link, given)
        return given, seat.link * (bool(given) and seat.link > LINKED)

    def _labels(
        self,
        source: Passage,
        predicate: Annotation,
        target: Passage,
        verb: list[int],
        links: Links,
        frame: str,
    ) -> Iterator[Label]:
        own = source.positions(predicate.target)
        for label in predicate.labels:
            if not (role := self._role(label.role, predicate.frame, frame)):
                continue
            if source.positions(label.spans) == own:
                yield Label(role, null_instantiation="INC")
                continue
            words: list[int] = []
            for span in label.spans:
                marked = source.positions([span])
                taken = [] if set(own) & set(marked) else verb
                if self.heads and len(marked) == 1:
                    words += _head(target, links.pull(marked), taken)
                else:
                    phrase = source.phrase([span], predicate)
                    words += _stretch(source, phrase, target, links, taken)
            if words:
                yield Label(role, target.spans(words))

    def _role(self, role: str, before: str, after: str) -> str | None:
        """In a corrected frame: the role that their relation gives, or one of the same name."""
        if before == after or not self.judge:
            return role
        neighbour = self.judge.hierarchy.neighbour(before, after)
        return self.judge.roles[after].find(
            neighbour.roles.get(name_key(role), role) if neighbour else role
        )


def _unspaced(target: Passage, place: int, pull: np.ndarray) -> list[int]:
    """A word, and the linked ones that touch it: the characters of a Chinese word, say."""
    if target.rows:  # the file says what its words are
        return [place]
    words, first, last = target.words, place, place
    while first and pull[first - 1] > LINKED and words[first - 1].touches(words[first]):
        first -= 1
    while (
        last + 1 < len(words) and pull[last + 1] > LINKED and words[last].touches(words[last + 1])
    ):
        last += 1
    return list(range(first, last + 1))


def _head(target: Passage, pull: np.ndarray, taken: list[int]) -> list[int]:
    pull = pull * [not word.is_punctuation for word in target.words]
    pull[taken] = 0
    return [int(pull.argmax())] if pull.max() > _TIED else []


def _stretch(
    source: Passage, phrase: list[int], target: Passage, links: Links, taken: list[int]
) -> range:
    """The run of words most tied to a phrase and least to the rest of the sentence.

    It takes in one unclaimed word before it, which is mostly an article or a preposition.
    """
    spoken = {p for p, word in enumerate(source.words) if not word.is_punctuation}
    inside, outside = (links.pull(list(s)) for s in (spoken & set(phrase), spoken - set(phrase)))
    marks = np.array([word.is_punctuation for word in target.words])
    inside[marks] = outside[marks] = 0
    outside[taken] = len(target.words)
    sums = np.concatenate([[0], (inside - outside).cumsum()])
    gains = sums - np.minimum.accumulate(sums)
    end = int(gains.argmax())
    start = int(sums[: end + 1].argmin())
    anchors = start + np.flatnonzero(inside[start:end] > _TIED)
    if gains[end] < LINKED or not len(anchors):
        return range(0)
    first, last = int(anchors[0]), int(anchors[-1])
    if first and outside[first - 1] < LINKED and not marks[first - 1]:
        first -= 1
    return range(first, last + 1)
