"""Scoring against the pair-by-pair formulas: python -m benchmarks.scoring

Both sides start from the same lexicons, with their synsets found and their vectors computed.
Finding synsets is timed apart, against NLTK's wordnet, which must be unzipped in NLTK_DATA.
"""

import gc
import random
from copy import deepcopy
from functools import partial
from itertools import product

import nltk
from nltk.corpus.reader import CorpusReader, WordNetCorpusReader

from benchmarks.formulas import Formulas
from benchmarks.measure import machine, measuring
from framebridge.alignment.matrices import blocks
from framebridge.alignment.methods import METHODS
from framebridge.alignment.pair import Pair
from framebridge.etl.sources import locate
from framebridge.etl.wordnets.senses import attach_senses
from framebridge.etl.wordnets.shelf import Shelf
from framebridge.progress import SILENT
from scripts import datasets

GROUPS = {
    "set methods": [
        *("name", "id", "roles", "core_roles"),
        *("lu_translation", "lu_translation_inverse", "synset", "synset_inverse"),
    ],
    "vector methods": ["lu_neighbours", "centroid", "definition"],
}
SAMPLE = 60  # source frames that the formulas score; their time is scaled up to all


def prepared(source: str, target: str) -> Pair:
    pair = Pair(
        datasets.lexicon(source), datasets.lexicon(target), datasets.ENCODER, datasets.ENGLISH
    )
    for side in (pair.source, pair.target):
        _ = side.word_vectors, side.definition_vectors
    _ = pair.showing(("words",)).source.word_vectors
    gc.freeze()  # or the collector's passes over the lexicons would be most of a short time
    return pair


def by_formulas(pair: Pair, names: list[str]) -> float:
    sample = random.Random(0).sample(pair.source.frames, min(SAMPLE, pair.shape[0]))
    fullest = max(sample, key=lambda x: (bool(x.units), len(x.definition)))
    with measuring() as once:  # What is worked out once is not scaled up.
        methods = list(map(partial(getattr, Formulas(pair)), names))
        for method, y in product(methods, pair.target.frames):
            method(fullest, y)
    with measuring() as each:
        for method, x, y in product(methods, sample, pair.target.frames):
            method(x, y)
    return once.seconds + each.seconds * pair.shape[0] / len(sample)


def by_matrices(pair: Pair, names: list[str]) -> float:
    with measuring() as run:
        for scores in (METHODS[name].score(pair) for name in names):
            for rows in blocks(*pair.shape):
                scores(rows)
    return run.seconds


def finding_synsets(pair: Pair) -> tuple[float, float]:
    """From the wordnets' files to the synsets of both lexicons' units: ours, and NLTK's."""
    english = nltk.data.find("corpora/wordnet")
    others = str(locate("omw-1.4", datasets.SETTINGS, SILENT))
    nltk.data.path.append(others)  # NLTK opens no file outside its path.
    lexicons = [deepcopy(side.lexicon) for side in (pair.source, pair.target)]
    with measuring() as ours:
        shelf = Shelf(datasets.SETTINGS, SILENT)
        for lexicon in lexicons:
            attach_senses(shelf, lexicon, SILENT, {})
    with measuring() as theirs:
        wordnet = WordNetCorpusReader(english, CorpusReader(others, r".*/wn-data-.*\.tab"))
        for side, language in ((pair.source, "fra"), (pair.target, "eng")):
            for unit in side.units:
                pos = {"v": "v", "n": "n", "a": "a", "adv": "r"}.get(unit.pos)
                wordnet.synsets(unit.lemma.replace(" ", "_"), pos, language)
    return ours.seconds, theirs.seconds


def main() -> None:
    print(machine())
    report("framenet-fr", "finding synsets", *finding_synsets(prepared("framenet-fr", "framenet")))
    for source in ("framenet-fr", "framenet-da", "propbank"):
        times = []
        for group, names in GROUPS.items():
            pair = prepared(source, "framenet")
            times.append((by_matrices(pair, names), by_formulas(pair, names)))
            report(source, group, *times[-1])
        report(source, "all eleven", *map(sum, zip(*times, strict=True)))


def report(source: str, work: str, ours: float, theirs: float) -> None:
    print(f"{source:12} {work:16} {ours:6.2f} s against {theirs:6.1f} s: {theirs / ours:.0f}x")


if __name__ == "__main__":
    main()
