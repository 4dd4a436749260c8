"""Everything that the ranker knows about a pair of lexicons."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from framebridge.alignment.matrices import Scores, shares, unit_length
from framebridge.alignment.methods import METHODS
from framebridge.alignment.pair import Pair, Side
from framebridge.alignment.ranker.meanings import Glosses, Meanings
from framebridge.alignment.ranker.sense_signals import projection, sense_signals
from framebridge.alignment.ranker.text_signals import lemma_signals, text_signals
from framebridge.alignment.ranker.word_signals import WordSpace, word_signals

READ_METHODS = (
    *("name", "name_similarity", "roles", "core_roles", "definition"),
    *("lu_translation", "lu_translation_inverse", "lu_neighbours", "centroid"),
)
_VOTES = {"words_whole": 4, "projection": 3, "name": 5, "definition": 3, "parts_of_speech": 0}


@dataclass
class Facts:
    """What is known of each frame alone."""

    source_traits: np.ndarray
    target_traits: np.ndarray
    likeness: list[np.ndarray]  # vectors of the source frames, to compare them with each other
    target_likeness: np.ndarray


def votes(signals: Iterable[str]) -> dict[str, float]:
    """Each signal's weight in choosing the candidates."""
    return {name: _VOTES.get(name, 1.0) for name in signals}


def gather(pair: Pair, methods: Mapping[str, Scores]) -> tuple[dict[str, Scores], Facts]:
    """The signals and facts. `methods` holds those that are already set up for this pair."""
    space = pair.from_words(WordSpace)
    # The English model reads nothing of a source in another language but its words' synsets.
    english = pair.source.language == "en"
    source, target, senses = _meanings(pair) if english else pair.from_words(_meanings)
    scores = {name: methods.get(name) or METHODS[name].on(pair) for name in READ_METHODS}
    scores |= pair.from_words(word_signals) | senses
    scores |= text_signals(pair, space, source, target) | lemma_signals(pair, source, target)
    likeness = [space.source_frames, unit_length(source.frames + source.described), source.roles]
    return scores, Facts(
        _traits(pair.source), _traits(pair.target), likeness, space.target_texts[2]
    )


def _meanings(pair: Pair) -> tuple[Meanings, Meanings, dict[str, Scores]]:
    glosses = pair.from_words(Glosses)
    source, target = Meanings(pair.source, glosses), glosses.target
    projected = projection(pair.from_words(WordSpace), target)
    return source, target, sense_signals(source, target, glosses) | {"projection": projected}


def _traits(side: Side) -> np.ndarray:
    numbers = (re.findall(r"\.(\d{1,3})$", frame.name) for frame in side.frames)
    polysemy = side.unit_words @ side.frame_words.sum(axis=0)
    frequency = [max((s.frequency for s in unit.senses), default=0) for unit in side.units]
    of_units = np.log1p([polysemy, [len(unit.senses) for unit in side.units], frequency])
    of_frames = [
        [len(frame.units) for frame in side.frames],
        [max(0, int(n[0]) - 1) if n else 0 for n in numbers],  # PropBank's commonest sense is .01
    ]
    return np.hstack([np.log1p(of_frames).T, shares(side.frame_units) @ of_units.T]).astype(
        np.float32
    )
