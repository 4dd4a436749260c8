"""Signals from synsets, weighted by how likely each unit is to mean them, and from glosses."""

import numpy as np

from framebridge.alignment.matrices import (
    Index,
    Scores,
    Sparse,
    filled,
    product,
    rooted,
    shares,
    unit_length,
    unit_rows,
    weights,
)
from framebridge.alignment.ranker.meanings import Glosses, Meanings
from framebridge.alignment.ranker.word_signals import WordSpace, scatter


def sense_signals(source: Meanings, target: Meanings, glosses: Glosses) -> dict[str, Scores]:
    mine, theirs = (Sparse(m.side.frame_units @ m.senses) for m in (source, target))
    has = filled(mine), filled(theirs)
    near = _neighbourhoods(glosses)
    return {
        "senses": rooted(product(unit_rows(mine.sqrt()), unit_rows(theirs.sqrt()))),
        "sense_votes": rooted(product(shares(mine), _claims(theirs), has)),
        "sense_votes_back": rooted(product(_claims(mine), shares(theirs), has)),
        "common_senses": rooted(
            product(shares(source.side.frame_units @ source.prior), _claims(theirs), has)
        ),
        "near_senses": rooted(product(*(unit_rows((m @ near).sqrt()) for m in (mine, theirs)))),
        "near_sense_votes": rooted(product(shares(mine @ near), _claims(theirs @ near), has)),
        "glosses": product(source.frames, target.frames),
        "glosses_described": product(source.frames, target.described),
    }


def projection(space: WordSpace, target: Meanings) -> Scores:
    """Source words carried into the space of the glosses by a map fitted on the target's units."""
    side, words, whole = target.side, space.target_words, target.frames + target.definitions
    meanings = side.unit_words.T @ target.units + side.frame_words.T @ whole  # summed by word
    ridge = scatter(words, side.unit_words.sum(axis=0)) + 10 * np.eye(words.shape[1], dtype="f")
    carried = space.source_frames @ np.linalg.solve(ridge, words.T @ meanings)
    return product(unit_length(carried), unit_length(whole))


def _claims(frame_synsets: Sparse) -> Sparse:
    """Each frame's share of each synset, less where no unit is sure to mean it."""
    return Sparse(frame_synsets / (frame_synsets.sum(axis=0) + 0.2))


def _neighbourhoods(glosses: Glosses) -> Sparse:
    """Each synset with its hypernyms and relatives, so that sisters and derivations meet."""
    index = Index(glosses.numbers)
    rows = [
        [
            (index[synset.id], 1.0),
            *((index[id], 0.5) for id in synset.hypernyms),
            *((index[id], 0.7 / len(synset.relatives) ** 0.5) for id in synset.relatives),
        ]
        for synset in glosses.synsets
    ]
    return weights(rows, len(index))
