"""The figures on the ranker in docs/evaluation.md: python -m scripts.ranker_checks [MODEL...]

All but the last are for Korean against FrameNet, by words alone.
Named models are compared as encoders.
"""

import random
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from framebridge.alignment import measures
from framebridge.alignment.encoder import Encoder
from framebridge.alignment.gold import Gold, make_gold
from framebridge.alignment.pair import Pair
from framebridge.alignment.ranker.ranking import Contest
from framebridge.alignment.scoring import score
from framebridge.alignment.shipped import networks_for
from framebridge.matches import NO_MATCH
from framebridge.model import Frame, Lexicon
from scripts import datasets

SOURCE, TARGET = datasets.lexicon("framenet-ko"), datasets.lexicon("framenet")


def by_words(source: Lexicon, target: Lexicon, encoder: Encoder = datasets.ENCODER) -> Pair:
    return Pair(source, target, encoder, datasets.ENGLISH, using=("words",))


def first_choices(pair: Pair, gold: Gold | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Each Korean frame's best score, and whether that candidate is right."""
    _, columns, scores = score(pair, ["combined"], gold or Gold()).ranking.ordered()
    return scores[:, 0], np.array(pair.target.names)[columns[:, 0]] == pair.source.names


def calibration() -> None:
    scores, right = first_choices(by_words(SOURCE, TARGET))
    gaps = [
        t["n"] * abs(t["predicted"] - t["observed"]) for t in measures.calibration(scores, right)
    ]
    print(f"Calibration error: {sum(gaps) / len(scores):.3f}")
    print(
        f"From .8: {np.mean(scores >= 0.8):.0%} of frames, {right[scores >= 0.8].mean():.1%} right"
    )


def no_match() -> None:
    gone = {frame.name for frame in random.Random(0).sample(SOURCE.frames, len(SOURCE.frames) // 3)}
    relations = [r for r in TARGET.relations if not {r.child, r.parent} & gone]
    target = replace(
        TARGET, frames=[f for f in TARGET.frames if f.name not in gone], relations=relations
    )
    scores, right = first_choices(by_words(SOURCE, target))
    lone = np.array([frame.name in gone for frame in SOURCE.frames])
    print(
        f"No good match: said of {np.mean(scores[lone] < NO_MATCH):.0%} of frames without a match, "
        f"and of {np.mean(scores[right] < NO_MATCH):.0%} of those matched rightly"
    )


def learning(name: str) -> None:
    """PropBank's accuracy on half of the links, given some of the other half."""
    source, target = datasets.lexicon("propbank"), datasets.lexicon(name)
    pair, whole = (
        Pair(source, target, datasets.ENCODER, datasets.ENGLISH),
        datasets.gold("propbank", name),
    )
    right = whole.targets()
    frames = random.Random(0).sample(sorted(right), len(right))
    for size in (0, 500, len(frames) // 2):
        taught = [whole.links[x, y] for x in frames[:size] for y in right[x]]
        scoring = score(pair, ["combined"], make_gold(source, target, taught, "links"))
        _, columns, _ = scoring.ranking.ordered()
        hits = [columns[x, 0] in right[x] for x in frames[len(frames) // 2 :]]
        print(f"PropBank to {name} with {size:,} links: {np.mean(hits):.3f}")


def single_words() -> None:
    """What `suggest` does."""
    units = {unit.lemma: unit for frame in SOURCE.frames for unit in frame.units}
    words = random.Random(0).sample(sorted(units), 500)
    pair = by_words(replace(SOURCE, frames=[Frame("", units=[units[w]]) for w in words]), TARGET)
    contest, network = Contest(pair, {}), networks_for(SOURCE.resource, TARGET.resource).first
    ranks = []
    for x, word in enumerate(words):
        right = {f.name for f in SOURCE.frames if any(unit.lemma == word for unit in f.units)}
        listed = enumerate(contest.alone(x, network), 1)
        ranks.append(next((n for n, (y, _) in listed if pair.target.names[y] in right), np.inf))
    shares = measures.accuracy(np.array(ranks))
    print(f"Single words: {shares['1']:.3f} first, {shares['5']:.3f} within five")


def encoder(name: str) -> None:
    with TemporaryDirectory() as empty:
        model = Encoder(name, Path(empty))
        model.encode(["loaded"])
        start = time.perf_counter()
        _, right = first_choices(by_words(SOURCE, TARGET, model))
    print(f"{name}: {right.mean():.3f} in {time.perf_counter() - start:.0f} s")


CHECKS = (
    calibration,
    no_match,
    single_words,
    *(partial(learning, name) for name in ("framenet", "verbatlas")),
)

if __name__ == "__main__":
    for model_name in sys.argv[1:]:
        encoder(model_name)
    for check in () if sys.argv[1:] else CHECKS:
        check()
