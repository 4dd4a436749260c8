"""Carry predicates and roles over word links onto a translation."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from framebridge.corpus.lemmas import spellings
from framebridge.corpus.text import Passage, Word
from framebridge.corpus.vocabulary import Vocabulary
from framebridge.corpus.words import LINKED, Links
from framebridge.model import Annotation, Label
from framebridge.names import fold

_CONFIRMED = 0.2  # the weakest link that will do for a word known to evoke the frame
_UNCONFIRMED = 0.6
_ANCHORED = 0.3  # the weakest link that may begin or end a role


def as_published(source: Passage, target: Passage, links: Links, heads: bool) -> list[Annotation]:
    """The procedure of X-SRL: a verb goes to the best candidate that is a verb, or nowhere.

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
                hull = (
                    [int(links.pull(words).argmax())] if heads else range(image[0], image[-1] + 1)
                )
                labels.append(Label(label.role, target.spans(hull)))
        place = int(pull.argmax())
        word = target.words[place]
        projected.append(Annotation(predicate.frame, word.lemma, word.pos, [word.span], labels))
    return projected


@dataclass(frozen=True)
class Projector:
    """Projection that asks which frames a word can evoke, and gives roles whole phrases."""

    heads: bool = False  # whether a role is marked on its head alone
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    complete: bool = False  # whether a word left over gets its frame, if it has just one

    def project(self, source: Passage, target: Passage, links: Links) -> list[Annotation]:
        """A word takes one predicate: that with the strongest link to it."""
        projected: dict[int, Annotation] = {}
        pulls = [(links.pull(source.positions(a.target)), a) for a in source.annotations]
        for pull, predicate in sorted(pulls, key=lambda item: -item[0].max(initial=0)):
            pull = pull * [not word.is_punctuation for word in target.words]
            if not pull.any():
                continue
            alike = [bool(word.pos) and word.pos == predicate.pos for word in target.words]
            place = int((pull + (pull > LINKED) * alike).argmax())
            frame = self._frame(predicate.frame, target.words[place], pull[place])
            if frame and place not in projected:
                words = _unspaced(target, place, pull)
                labels = list(self._labels(source, predicate, target, words, links, frame))
                projected[place] = self._annotation(frame, target, words, labels)
        for place, word in enumerate(target.words if self.complete else []):
            if place not in projected and len(frames := self.vocabulary.listed(word)) == 1:
                projected[place] = self._annotation(min(frames), target, [place], [])
        return [projected[place] for place in sorted(projected)]

    def _frame(self, frame: str, word: Word, strength: float) -> str | None:
        """The frame if the word can evoke it; else one that it is listed under, or a neighbour."""
        listed, implied = self.vocabulary.listed(word), self.vocabulary.implied(word)
        if fold(frame) in map(fold, [*listed, *implied]):
            return frame if strength > _CONFIRMED else None
        if strength < _UNCONFIRMED:
            return None
        options = listed or {f for f in implied if self.vocabulary.hierarchy.neighbour(frame, f)}
        return max(sorted(options), key=implied.__getitem__, default=frame)

    def _annotation(
        self, frame: str, target: Passage, words: list[int], labels: list[Label]
    ) -> Annotation:
        word = target.words[words[0]]
        lemma = spellings(word, self.vocabulary.language)[0] if len(words) == 1 else ""
        return Annotation(frame, lemma, word.pos, target.spans(words), labels)

    def _labels(
        self,
        source: Passage,
        predicate: Annotation,
        target: Passage,
        verb: list[int],
        links: Links,
        frame: str,
    ) -> Iterator[Label]:
        neighbour = self.vocabulary.hierarchy.neighbour(predicate.frame, frame)
        own = source.positions(predicate.target)
        for label in predicate.labels:
            role = neighbour.roles.get(fold(label.role), label.role) if neighbour else label.role
            if frame != predicate.frame and role not in self.vocabulary.roles[frame]:
                continue
            words: list[int] = []
            for span in label.spans:
                marked = source.positions([span])
                taken = [] if set(own) & set(marked) else verb
                if marked == own:  # the predicate fills the role itself
                    words += verb
                elif self.heads and len(marked) == 1:
                    pull = links.pull(marked)
                    pull[taken] = 0
                    words += [int(pull.argmax())] if pull.max() > _ANCHORED else []
                else:
                    words += _stretch(
                        source, source.phrase([span], predicate), target, links, taken
                    )
            if words:
                yield Label(role, target.spans(words))


def _unspaced(target: Passage, place: int, pull: np.ndarray) -> list[int]:
    """A word, and the linked ones that touch it: the characters of a Chinese word, say."""
    if target.rows:  # the file says what its words are
        return [place]
    run = [place]
    for position in [*range(place + 1, len(pull)), *reversed(range(place))]:
        start, end = target.words[position].span
        touches = (
            start == target.words[max(run)].span.end or end == target.words[min(run)].span.start
        )
        run += [position] if touches and pull[position] > LINKED else []
    return sorted(run)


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
    anchors = start + np.flatnonzero(inside[start:end] > _ANCHORED)
    if gains[end] < LINKED or not len(anchors):
        return range(0)
    first, last = int(anchors[0]), int(anchors[-1])
    if first and outside[first - 1] < LINKED and not marks[first - 1]:
        first -= 1
    return range(first, last + 1)
