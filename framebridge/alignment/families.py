"""A frame's family: the frame, and those one relation away in either direction, of any type."""

from scipy import sparse

from framebridge.alignment.matrices import Sparse, counts, present
from framebridge.model import Lexicon


def related(lexicon: Lexicon) -> Sparse:
    """Which frames are one relation apart."""
    place = {frame.name: number for number, frame in enumerate(lexicon.frames)}
    parents: list[list[int]] = [[] for _ in lexicon.frames]
    for relation in lexicon.relations:
        parents[place[relation.child]].append(place[relation.parent])
    upward = counts(parents, len(place))
    return present(upward + upward.T)


def families(lexicon: Lexicon) -> Sparse:
    return present(related(lexicon) + sparse.eye_array(len(lexicon.frames)))
