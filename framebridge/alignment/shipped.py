"""The networks that come with framebridge. `scripts/train_ranker.py` rebuilds them.

No network may be judged on gold that it learned from. So there is one set for each group of
training data, made without that group, and one made from all of it for every other pair.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from framebridge.alignment.network import Network
from framebridge.model import Resource

FILE = Path(__file__).with_name("shipped.npz")
EVERY_GROUP = "all"


class Networks(NamedTuple):
    first: Network
    second: Network
    roles: Network


def group(source: Resource, target: Resource) -> str:
    """The group of training data that could hold this pair's gold, in either direction.

    >>> group(Resource("mine", language="ko"), Resource("framenet"))
    'ko'
    """
    foreign = [side.language for side in (source, target) if side.language != "en"]
    if foreign:
        return foreign[0]
    atlas = any("atlas" in side.kind + side.name for side in (source, target))
    return "en-verbatlas" if atlas else "en"


def networks_for(source: Resource, target: Resource) -> Networks:
    sets = _load()
    return sets.get(group(source, target), sets[EVERY_GROUP])


def save(sets: Mapping[str, Networks]) -> None:
    """`sets` is keyed by the group that each was made without."""
    layers = {
        f"{without}/{name}/{depth}": layer.astype(np.float16)
        for without, networks in sets.items()
        for name, network in networks._asdict().items()
        for depth, layer in enumerate(network.layers)
    }
    np.savez_compressed(FILE, allow_pickle=False, **layers)


@cache
def _load() -> dict[str, Networks]:
    found: dict[str, dict[str, Network]] = {}
    with np.load(FILE) as layers:
        for key, layer in layers.items():
            without, name, _ = key.split("/")
            network = found.setdefault(without, {}).setdefault(name, Network([]))
            network.layers.append(layer.astype(np.float32))
    return {without: Networks(**networks) for without, networks in found.items()}
