"""Rebuild the networks that come with framebridge: python -m scripts.train_ranker

Each alignment is shown several times over with something taken away, so that the networks
also suit small lexicons, frames without a match, languages without a wordnet, and resources that
were not copied from their target.
"""

import gc
import random
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from framebridge.alignment import shipped
from framebridge.alignment.evidence import KINDS
from framebridge.alignment.gold import Gold, make_gold
from framebridge.alignment.network import ABSENT, FEATURE, Network
from framebridge.alignment.pair import NO_VECTORS, Pair
from framebridge.alignment.ranker.ranking import Contest
from framebridge.alignment.roles.matching import RoleContest
from framebridge.alignment.training import Choices, Schedule, train
from framebridge.model import Frame, Lexicon, Link, Role
from scripts import datasets

WORDS = ("words",)
MOST_ITEMS = 1500  # of one lesson, so that PropBank does not drown the rest
FIRST_OPTIONS = 32
THEMATIC_ROLES = ("Agent", "Patient", "Theme", "Goal", "Source", "Instrument", "Location", "Result")


class Lesson(NamedTuple):
    source: str
    target: str
    using: tuple[str, ...] = WORDS
    sources: int = 5000  # at most so many source frames are kept
    targets: float = 1.0  # the share of target frames that is kept
    units: int = 1000  # of each source frame
    wordnet: bool = True
    models: bool = True
    reverse: bool = False
    renamed: float = 0.0  # the share of source frames whose names say nothing
    reworded: bool = False  # names, definitions and roles are the source's own, not the target's
    translated: float = 0.0  # the share of those whose definition is close to their target's


def lessons() -> Iterator[Lesson]:
    for source in ("framenet-da", "framenet-ko", "framenet-pt"):
        plain = Lesson(source, "framenet")
        yield plain
        yield plain._replace(units=3, targets=0.85)
        yield plain._replace(wordnet=False, units=12)
        yield plain._replace(sources=200, targets=0.6)
        yield from [plain._replace(sources=size, units=size // 4) for size in (4, 10, 25, 60, 120)]
        yield plain._replace(using=KINDS, targets=0.9, renamed=0.3)
        yield plain._replace(using=KINDS, sources=400, renamed=1)
        yield plain._replace(using=KINDS, models=False, targets=0.9, renamed=0.6)
        yield plain._replace(reverse=True, targets=0.95)
        yield plain._replace(using=KINDS, targets=0.95, units=40, reworded=True)
        yield plain._replace(using=KINDS, sources=40, units=6, reworded=True, translated=0.5)
        yield plain._replace(using=KINDS, targets=0.95, units=4, reworded=True, translated=0.9)
    brasil = Lesson("framenet-pt", "framenet", KINDS)
    yield brasil._replace(using=("definitions", "words"), sources=400, targets=0.8)
    yield brasil._replace(using=("names", "words"), sources=400)
    french = Lesson("framenet-fr", "framenet", KINDS)
    yield from [french, french._replace(renamed=1, targets=0.8), french._replace(using=WORDS)]
    older = Lesson("framenet-1.5", "framenet", KINDS, sources=300, targets=0.8, renamed=0.5)
    yield from [older, older._replace(using=("roles", "words"), units=1)]
    yield older._replace(using=("definitions",))
    yield older._replace(sources=500, targets=0.9, units=2, reworded=True)
    for source in ("propbank-ru", "propbank-pt"):
        plain = Lesson(source, "propbank")
        yield from [plain, plain._replace(using=KINDS, targets=0.9)]
        yield plain._replace(sources=40, wordnet=False)
    for target in ("framenet", "verbatlas"):
        plain = Lesson("propbank", target, KINDS, sources=20_000)
        yield from [plain, plain._replace(using=WORDS, sources=2000, targets=0.9)]
        yield from [plain._replace(sources=1500, targets=0.75), plain._replace(sources=60)]
        yield plain._replace(sources=1500, models=False)
        yield plain._replace(reverse=True, targets=0.5)


def staged(lesson: Lesson) -> tuple[Pair, Gold]:
    chance = random.Random(repr(lesson))
    source, target = datasets.lexicon(lesson.source), datasets.lexicon(lesson.target)
    links = list(datasets.gold(lesson.source, lesson.target).links.values())
    if lesson.reverse:
        source, target = target, source
        links = [replace(link, source=link.target, target=link.source) for link in links]

    def thinned(frame: Frame) -> Frame:
        units = chance.sample(frame.units, min(len(frame.units), lesson.units))
        return replace(frame, units=[u if lesson.wordnet else replace(u, senses=[]) for u in units])

    frames = chance.sample(source.frames, min(len(source.frames), lesson.sources))
    source = replace(source, frames=list(map(thinned, frames)))
    target = _with(target, [f for f in target.frames if chance.random() < lesson.targets])
    gold = make_gold(source, target, links, "links")
    linked = {link.source for link in links}
    gold.unmatched = {x for x, f in enumerate(frames) if f.name in linked} - gold.targets().keys()
    right = gold.targets()
    for x, frame in enumerate(source.frames):
        if lesson.reworded:
            _reword(frame, source, chance)
            if lesson.translated and x in right and chance.random() < lesson.translated:
                frame.definition = _blurred(target.frames[right[x][0]].definition, chance)
        elif chance.random() < lesson.renamed:
            word = frame.units[0].lemma if frame.units else "frame"
            word = chance.choice([word, "F", "frame"])
            frame.name, frame.english_name = f"{word}_{chance.randrange(999)}", ""
    models = (datasets.ENCODER, datasets.ENGLISH) if lesson.models else (NO_VECTORS, NO_VECTORS)
    return Pair(source, target, *models, using=lesson.using), gold


def _reword(frame: Frame, lexicon: Lexicon, chance: random.Random) -> None:
    """Describe a frame as someone might who has not read the target: loosely, by its words."""
    words = [unit.lemma for unit in chance.sample(frame.units, min(3, len(frame.units)))]
    glosses = [lexicon.synsets[s.synset].gloss for unit in frame.units for s in unit.senses[:1]]
    described = [", ".join(words), chance.choice(glosses or [""]), "An agent acts on a theme.", ""]
    frame.name, frame.english_name = "_".join(words[: chance.randint(1, 2)]) or "frame", ""
    frame.definition, frame.number = chance.choice(described), ""
    frame.roles = list(map(Role, chance.sample(THEMATIC_ROLES, chance.choice([0, 2, 3, 5]))))


def _blurred(text: str, chance: random.Random) -> str:
    """With words left out, a text's vector is about as far from its own as a translation's is."""
    kept = chance.uniform(0.45, 0.9)
    return " ".join(word for word in text.lower().split()[:45] if chance.random() < kept)


def _with(lexicon: Lexicon, frames: list[Frame]) -> Lexicon:
    kept = {frame.name for frame in frames}
    relations = [r for r in lexicon.relations if {r.child, r.parent} <= kept]
    return replace(lexicon, frames=frames, relations=relations)


class Study:
    """A lesson's candidates, and which of its frames are learned from."""

    def __init__(self, lesson: Lesson) -> None:
        datasets.PROGRESS.say(str(lesson))
        gc.collect()  # the last lesson's pair
        pair, self.gold = staged(lesson)
        self.group = shipped.group(pair.source.lexicon.resource, pair.target.lexicon.resource)
        self.contest = Contest(pair, {})
        allowed = self.gold.allowed(self.contest.candidates.columns, stated_only=False)
        judged = ~allowed.all(axis=1) & ~self.contest.absent.all(axis=1)
        self.rows = np.flatnonzero(judged)[:MOST_ITEMS]

    def first(self) -> Choices:
        """The likeliest candidates and the right ones."""
        allowed = self.gold.allowed(self.contest.candidates.columns, stated_only=False)[self.rows]
        places = np.argsort(~allowed[:, :-1], axis=1, kind="stable")[:, :FIRST_OPTIONS]
        rows = np.arange(len(places))[:, None]
        return Choices(
            self.contest.features.of(self.rows)[rows, places].astype(FEATURE),
            np.float32(ABSENT) * self.contest.absent[self.rows][rows, places],
            np.hstack([allowed[rows, places], allowed[:, -1:]]),
        )

    def second(self, first: Network) -> Choices:
        final, rows = self.contest.final(first), self.rows
        allowed = self.gold.allowed(final.columns, stated_only=False)
        return Choices(final.features[rows], final.odds[rows], allowed[rows])


def role_studies() -> Iterator[tuple[str, Choices]]:
    """Publishers' role links, and FrameNet's own relations between the roles of its frames."""
    framenet = datasets.lexicon("framenet")
    relations = [Link("", r.child, "", r.parent, roles=r.roles) for r in framenet.relations]
    own = make_gold(framenet, framenet, relations[::3], "links")
    copied = datasets.gold("framenet-fr", "framenet")
    for (x, y), link in copied.links.items():
        theirs = {role.name for role in framenet.frames[y].roles}
        mine = datasets.lexicon("framenet-fr").frames[x].roles
        link.roles = [(role.name, role.name) for role in mine if role.name in theirs]
    for source, target, gold in (
        ("framenet", "framenet", own),
        ("framenet-fr", "framenet", copied),
        *(("propbank", t, datasets.gold("propbank", t)) for t in ("framenet", "verbatlas")),
    ):
        sides = datasets.lexicon(source), datasets.lexicon(target)
        pair = Pair(*sides, datasets.ENCODER, datasets.ENGLISH)
        frames = [frames for frames, link in gold.links.items() if link.roles][:2500]
        group = "" if source == target else shipped.group(*(side.resource for side in sides))
        roles = RoleContest(pair, frames)
        yield group, Choices(roles.features(slice(None)), roles.odds(), roles.allowed(gold.links))


FIRST = Schedule(epochs=8, hidden=(64, 32))
SECOND = Schedule(epochs=5, hidden=(32,))
ROLES = Schedule(epochs=6, hidden=(32,))


def main() -> None:
    studies, roles = list(map(Study, lessons())), list(role_studies())
    firsts = [(study.group, study.first()) for study in studies]
    sets = {}
    for without in [shipped.EVERY_GROUP, *sorted({study.group for study in studies})]:
        datasets.PROGRESS.say(f"Training the networks for '{without}'")
        first = train(Choices.joined([c for group, c in firsts if group != without]), FIRST)
        seconds = [study.second(first) for study in studies if study.group != without]
        sets[without] = shipped.Networks(
            first,
            train(Choices.joined(seconds), SECOND),
            train(Choices.joined([c for group, c in roles if group != without]), ROLES),
        )
    shipped.save(sets)


if __name__ == "__main__":
    main()
