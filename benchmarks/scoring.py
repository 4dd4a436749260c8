"""Scoring against the pair-by-pair formulas: python -m benchmarks.scoring [--large]

Both sides start from the same lexicons, with their synsets found and their vectors computed.
Finding synsets is timed apart, against NLTK's wordnet. `--large` adds the time and memory of
ranking two resources of 20,000 frames.
"""

import random
import sys
from dataclasses import replace

from benchmarks.formulas import Formulas
from benchmarks.measure import machine, measuring
from framebridge.alignment import selection
from framebridge.alignment.gold import Gold
from framebridge.alignment.matrices import blocks
from framebridge.alignment.methods import DEFAULTS, METHODS
from framebridge.alignment.pair import Pair
from framebridge.alignment.roles import match_roles
from framebridge.alignment.scoring import score
from framebridge.model import Lexicon
from scripts import datasets

TIMED = [name for name in METHODS if hasattr(Formulas, name)]
SAMPLE = 120  # source frames that the formulas score; their time is scaled up to all
LARGE = 20_000


def prepared(source: str, target: str) -> Pair:
    pair = Pair(
        datasets.lexicon(source), datasets.lexicon(target), datasets.ENCODER, datasets.ENGLISH
    )
    for side in (pair.source, pair.target):
        _ = side.word_vectors, side.definition_vectors
    return pair


def by_formulas(pair: Pair) -> float:
    sample = random.Random(0).sample(pair.source.frames, min(SAMPLE, pair.shape[0]))
    with measuring() as once:
        formulas = Formulas(pair)
        for y in pair.target.frames:  # what is worked out once is not scaled up
            for name in TIMED:
                getattr(formulas, name)(max(sample, key=lambda x: len(x.definition)), y)
            formulas.lu_neighbours(max(sample, key=lambda x: len(x.units)), y)
    with measuring() as each:
        for method in (getattr(formulas, name) for name in TIMED):
            for x in sample:
                for y in pair.target.frames:
                    method(x, y)
    return once.seconds + each.seconds * pair.shape[0] / len(sample)


def by_matrices(pair: Pair) -> float:
    with measuring() as run:
        for scores in (METHODS[name].score(pair) for name in TIMED):
            for rows in blocks(*pair.shape):
                scores(rows)
    return run.seconds


def repeated(name: str) -> Lexicon:
    lexicon = datasets.lexicon(name)
    frames = (lexicon.frames * (LARGE // len(lexicon.frames) + 1))[:LARGE]
    frames = [
        replace(frame, name=f"{frame.name.partition('.')[0]}.{n}") for n, frame in enumerate(frames)
    ]
    return replace(lexicon, frames=frames, relations=[], sentences=[])


def large() -> None:
    source, target = repeated("propbank"), repeated("propbank-1.0")
    with measuring() as run:
        pair = Pair(source, target, datasets.ENCODER, datasets.ENGLISH)
        scoring = score(pair, DEFAULTS, Gold(), 20)
        roles, _ = match_roles(pair, selection.frames_for_roles(scoring), Gold())
        frames = sum(1 for _ in selection.frame_matches(scoring, 20))
    print(
        f"{LARGE:,} frames against {LARGE:,}: {frames:,} matches and {len(roles):,} of roles in "
        f"{run.seconds:.0f} s, with a peak of {run.peak_mb:,.0f} MB"
    )


def main() -> None:
    print(machine())
    if "--large" in sys.argv:
        large()
        return
    print(f"{len(TIMED)} methods, every pair of frames")
    for source in ("framenet-fr", "framenet-ko", "framenet-da", "propbank"):
        pair = prepared(source, "framenet")
        ours, theirs = by_matrices(pair), by_formulas(pair)
        print(f"{source:12} {ours:6.2f} s, by formulas {theirs:7.1f} s: {theirs / ours:.0f}x")


if __name__ == "__main__":
    main()
