"""Methods that compare what frames and roles are called. x is the source frame, y the target."""

from collections.abc import Callable, Iterable

import numpy as np

from framebridge.alignment.matrices import Index, Rows, Scores, Sparse, counts, product
from framebridge.alignment.methods.method import Method, Working
from framebridge.alignment.pair import Pair
from framebridge.model import Frame
from framebridge.names import fold

Labels = Callable[[Frame], Iterable[str]]


def names(frame: Frame) -> set[str]:
    return {fold(name) for name in (frame.name, frame.english_name) if name}


def _numbers(frame: Frame) -> set[str]:
    return {frame.number} - {""}


def _roles(frame: Frame) -> set[str]:
    return {fold(role.name) for role in frame.roles}


def _core_roles(frame: Frame) -> set[str]:
    return {fold(role.name) for role in frame.roles if role.core}


def label_sets(pair: Pair, labels: Labels) -> tuple[Sparse, Sparse]:
    """Which labels each source frame and each target frame has."""
    index = Index()
    source, target = (
        [[index[label] for label in labels(frame)] for frame in side.frames]
        for side in (pair.source, pair.target)
    )
    return counts(source, len(index)), counts(target, len(index))


def _equality(labels: Labels, what: str) -> Method:
    """1 if x and y have a label in common, else 0."""

    def score(pair: Pair) -> Scores:
        shared = product(*label_sets(pair, labels))
        return lambda rows: np.minimum(shared(rows), 1)

    def explain(pair: Pair, x: int, y: int) -> Working:
        mine, theirs = set(labels(pair.source.frames[x])), set(labels(pair.target.frames[y]))
        verdict = "the same" if mine & theirs else "different"
        return Working(f"The {what} are {verdict}: {_listed(mine)} and {_listed(theirs)}")

    return Method(("names",), score, explain)


def _jaccard(labels: Labels) -> Method:
    """Role names in both x and y, over role names in either."""

    def score(pair: Pair) -> Scores:
        source, target = label_sets(pair, labels)
        shared, mine, theirs = product(source, target), source.sum(axis=1), target.sum(axis=1)

        def scores(rows: Rows) -> np.ndarray:
            both = shared(rows)
            return both / (mine[rows, None] + theirs - both)

        return scores

    def explain(pair: Pair, x: int, y: int) -> Working:
        mine, theirs = set(labels(pair.source.frames[x])), set(labels(pair.target.frames[y]))
        where = {"both": mine & theirs, "source": mine - theirs, "target": theirs - mine}
        return Working(
            f"{len(mine & theirs)} shared / {len(mine | theirs)} role names",
            ("role", "in"),
            [(name, place) for place, found in where.items() for name in sorted(found)],
        )

    return Method(("roles",), score, explain)


def _name_similarity(pair: Pair) -> Scores:
    """The cosine of the sentence vectors of the two names."""
    return product(pair.source.name_vectors, pair.target.name_vectors)


def _explain_name_similarity(pair: Pair, x: int, y: int) -> Working:
    return Working(f"cosine of '{pair.source.phrases[x]}' and '{pair.target.phrases[y]}'")


def _listed(labels: set[str]) -> str:
    return " / ".join(f"'{label}'" for label in sorted(labels))


METHODS = {
    "name": _equality(names, "names"),
    "id": _equality(_numbers, "ids"),
    "name_similarity": Method(("names",), _name_similarity, _explain_name_similarity),
    "roles": _jaccard(_roles),
    "core_roles": _jaccard(_core_roles),
}
