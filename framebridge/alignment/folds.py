"""Split frames so that nothing is scored by a model that learned from it or its kin."""

import re
import zlib

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from framebridge.alignment.matrices import Index, counts
from framebridge.model import Frame

FOLDS = 5
_LARGEST_KIN = 0.1


def kin(frames: list[Frame]) -> list[str]:
    """A label for each frame, the same for the senses of one lemma.

    Frames are kin if a chain of shared lemmas joins them. In a FrameNet that joins nearly all,
    and there a frame is known by its first lemma alone.

    >>> kin([Frame("run.01"), Frame("walk.01"), Frame("run.02")])
    ['run', 'walk', 'run']
    """
    keys = [
        re.findall(r"^(.+)\.\d+$", frame.name) + sorted(unit.lemma for unit in frame.units)
        or [frame.name or frame.definition]
        for frame in frames
    ]
    index = Index()
    has = counts([[index[key] for key in own] for own in keys], len(index))
    graph = sparse.block_array([[None, has], [has.T, None]])
    groups = csgraph.connected_components(graph, directed=False)[1][: len(frames)]
    if len(frames) and np.bincount(groups).max() > max(20, _LARGEST_KIN * len(frames)):
        return [own[0] for own in keys]
    labels: dict[int, str] = {}
    for group, own in zip(groups, keys, strict=True):
        labels[group] = min(own[0], labels.get(group, own[0]))
    return [labels[group] for group in groups]


def folds(frames: list[Frame]) -> np.ndarray:
    """Each frame's fold. It depends neither on the order of the frames nor on the gold."""
    return np.array([zlib.crc32(label.encode()) % FOLDS for label in kin(frames)], int)
