"""Methods that compare vectors of words and definitions. x is the source frame, y the target."""

import numpy as np

from framebridge.alignment.matrices import Scores, filled, present, product, scattered, shares
from framebridge.alignment.methods.method import Method, Working
from framebridge.alignment.neighbours import nearest
from framebridge.alignment.pair import Pair

NEIGHBOURS, THRESHOLD = 5, 0.3  # ViToXF's k and t
_MOST_NEIGHBOURS = 20  # that the dashboard offers


def lu_neighbours(pair: Pair, k: int = NEIGHBOURS, t: float = THRESHOLD) -> Scores:
    """The share of y's units whose neighbourhood holds a unit of x.

    A unit's neighbourhood is the k nearest source words, of those with a cosine above t.
    """
    words, cosines = pair.from_words(_near_sources)
    near = scattered(words[:, :k], cosines[:, :k] > t, len(pair.source.words))
    source, target = pair.source.frame_words, pair.target.frame_words
    return product(present(source @ near.T), shares(target), (filled(source), filled(target)))


def _near_sources(pair: Pair) -> tuple[np.ndarray, np.ndarray]:
    """For each target word, the nearest source words and their cosines, the nearest first."""
    return nearest(pair.target.word_vectors, pair.source.word_vectors, _MOST_NEIGHBOURS)


def centroid(pair: Pair) -> Scores:
    """The cosine of the means of x's and y's unit vectors."""
    return product(pair.source.centroids, pair.target.centroids)


def definition(pair: Pair) -> Scores:
    """The cosine of the sentence vectors of the two definitions."""
    return product(pair.source.definition_vectors, pair.target.definition_vectors)


def explain_neighbours(pair: Pair, x: int, y: int) -> Working:
    words, cosines = pair.from_words(_near_sources)
    mine = {unit.lemma for unit in pair.source.frames[x].units}
    units = pair.target.frames[y].units
    found = []
    for unit in units:
        row = pair.target.words.index(unit.lemma)
        for word, cosine in zip(words[row, :NEIGHBOURS], cosines[row], strict=False):
            if cosine > THRESHOLD and pair.source.words[word] in mine:
                found.append((pair.source.words[word], float(cosine), unit.lemma))
                break
    return Working(
        f"{len(found)} with a source unit among their neighbours / {len(units)} target units"
        f" (k = {NEIGHBOURS}, t = {THRESHOLD})",
        ("source unit", "cosine", "target unit"),
        sorted(found, key=lambda row: -row[1]),
    )


def explain_centroid(pair: Pair, x: int, y: int) -> Working:
    source, target = pair.showing(("words",)).source, pair.target  # as the score saw it
    pulls = [
        (name, side.words[word], float(side.word_vectors[word] @ other))
        for name, side, frame, other in (
            ("source", source, x, target.centroids[y]),
            ("target", target, y, source.centroids[x]),
        )
        for word in side.frame_words[[frame]].indices
    ]
    return Working(
        f"cosine of the means of {len(source.frames[x].units)} source and "
        f"{len(target.frames[y].units)} target unit vectors",
        ("side", "unit", "cosine with the other mean"),
        sorted(pulls, key=lambda row: -row[2]),
    )


def _explain_definition(pair: Pair, x: int, y: int) -> Working:
    return Working(
        "cosine of the two definitions' sentence vectors",
        ("side", "definition"),
        [
            ("source", pair.source.frames[x].definition),
            ("target", pair.target.frames[y].definition),
        ],
    )


METHODS = {
    "lu_neighbours": Method(("words",), lu_neighbours, explain_neighbours, wide=True),
    "centroid": Method(("words",), centroid, explain_centroid, wide=True),
    "definition": Method(("definitions",), definition, _explain_definition),
}
