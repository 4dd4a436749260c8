"""Signals from what source frames say of themselves, and from lemmas that both sides list."""

from collections.abc import Callable, Hashable

import numpy as np

from framebridge.alignment.matrices import (
    Index,
    Scores,
    Sparse,
    filled,
    pairwise,
    present,
    product,
    rooted,
    runs,
    scattered,
    shares,
    unit_rows,
)
from framebridge.alignment.neighbours import nearest
from framebridge.alignment.pair import Pair
from framebridge.alignment.ranker.meanings import Meanings
from framebridge.alignment.ranker.word_signals import WordSpace
from framebridge.model import LexicalUnit

_SHARPNESS = 12.0  # log odds of a unit for each unit of cosine with the source frame


def text_signals(
    pair: Pair, space: WordSpace, source: Meanings, target: Meanings
) -> dict[str, Scores]:
    _, definition, whole = space.target_texts
    defined = space.texts(pair.source.definition_vectors)
    meaning = source.described + source.frames * filled(source.described)[:, None]
    units, cosines = nearest(meaning, target.units, 20)
    close = shares(scattered(units, np.exp(_SHARPNESS / 2 * cosines), len(target.units)))
    return {
        "name_whole": product(space.texts(pair.source.name_vectors), whole),
        "definitions": product(defined, definition),
        "definition_whole": product(defined, whole),
        "english_definitions": product(source.definitions, target.definitions),
        "definition_glosses": product(source.definitions, target.frames),
        "role_texts": product(source.roles, target.roles),
        "roles_glosses": product(source.roles, target.frames),
        "near_units": rooted(
            product(close, pair.target.frame_units, (filled(meaning), filled(target.frames)))
        ),
    }


def lemma_signals(pair: Pair, source: Meanings, target: Meanings) -> dict[str, Scores]:
    """Most are missing unless the two sides have one language."""
    same = pair.source.language == pair.target.language
    mine, theirs = pair.source.frame_units, pair.target.frame_units
    has = filled(mine) & same, filled(theirs)
    a, b = _unit_labels(pair, lambda unit: (unit.lemma.casefold(), unit.pos))
    shared = present(present(mine @ a * same) @ b.T)  # the target units that each frame lists
    verbs = Sparse(shared * np.array([unit.pos == "v" for unit in pair.target.units], bool))
    cells = shared.tocoo()
    fit = np.exp(_SHARPNESS * pairwise(source.described, cells.row, target.units, cells.col))
    fitting = Sparse((fit, (cells.row, cells.col)), shared.shape)
    bare = _unit_labels(pair, lambda unit: unit.lemma.casefold().partition(" ")[0])
    tags = _unit_labels(pair, lambda unit: unit.pos)
    return {
        "lemmas": product(shares(mine @ a), present(theirs @ b), has),
        "lemma_votes": product(shares(shared), theirs, has),
        "verb_votes": product(shares(verbs), theirs, has),
        "first_words": product(shares(mine @ bare[0]), present(theirs @ bare[1]), has),
        "fitting_units": rooted(product(shares(fitting), theirs, has)),
        "fitting_frames": rooted(product(Sparse(shares(Sparse(fitting.T)).T) / 4, theirs, has)),
        "parts_of_speech": product(unit_rows(mine @ tags[0]), unit_rows(theirs @ tags[1])),
    }


def _unit_labels(pair: Pair, label: Callable[[LexicalUnit], Hashable]) -> list[Sparse]:
    index = Index()
    sides = [[index[label(unit)] for unit in side.units] for side in (pair.source, pair.target)]
    return [runs([1] * len(numbers), numbers, len(index)) for numbers in sides]
