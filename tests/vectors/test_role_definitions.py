"""Each method against a plain statement of its formula, on random frames."""

import random
from itertools import permutations, product
from statistics import fmean

import numpy as np
import pytest

from framebridge.alignment import matrices
from framebridge.alignment.encoder import Encoder
from framebridge.alignment.methods import METHODS, role_definitions
from framebridge.alignment.pair import Pair
from framebridge.model import Frame, Lexicon, Resource, Role
from framebridge.settings import DEFAULT_ENGLISH_ENCODER, Settings

ENCODER = Encoder(DEFAULT_ENGLISH_ENCODER, Settings.from_environment().cache)
NAMES = ["Agent", "AGENT", "Theme", "Goal", "Source", "Money", "Place", "Time", "Manner"]
THINGS = ["person", "thing", "place", "money", "road", "animal", "hour"]
DEEDS = ["buys", "is sold", "moves", "is left", "sleeps"]
DEFINITIONS = [f"the {thing} that {deed}" for thing, deed in product(THINGS, DEEDS)]


def lexicon(seed):
    rng = random.Random(seed)

    def role(name):
        return Role(name, rng.random() < 0.6, rng.choice(DEFINITIONS))

    frames = [
        Frame(f"f{n}", roles=[*map(role, rng.sample(NAMES, size)), Role("Undefined")])
        for n, size in enumerate(rng.sample([0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7], 11))
    ]
    return Lexicon(Resource(f"r{seed}"), frames)


def same_name(xs, ys, cosine):
    return [cosine(x, y) for x, y in product(xs, ys) if x.name.lower() == y.name.lower()]


def all_pairs(xs, ys, cosine):
    return [cosine(x, y) for x, y in product(xs, ys)]


def best_match(xs, ys, cosine):
    few, many = sorted((xs, ys), key=len)
    return max((list(map(cosine, few, chosen)) for chosen in permutations(many, len(few))), key=sum)


FORMULAS = {
    "role_definition": same_name,
    "role_definition_all_pairs": all_pairs,
    "role_definition_best_match": best_match,
}


@pytest.fixture(scope="module")
def cosine():
    vectors = ENCODER.encode(DEFINITIONS)
    table = dict(zip(product(DEFINITIONS, repeat=2), (vectors @ vectors.T).flat, strict=True))
    return lambda x, y: float(table[x.definition, y.definition])


@pytest.mark.parametrize("name", role_definitions.METHODS)
def test_scores_and_evidence_follow_the_formula(name, cosine, monkeypatch):
    monkeypatch.setattr(matrices, "_BLOCK_CELLS", 8)
    pair, method = Pair(lexicon(1), lexicon(2), ENCODER, ENCODER), METHODS[name]
    core = name.startswith("core_")
    scores = method.score(pair)
    matrix = np.vstack([scores(slice(0, 4)), scores(np.arange(4, 11))])
    for x, y in np.ndindex(pair.shape):
        xs, ys = (
            [role for role in frame.roles if role.definition and (role.core or not core)]
            for frame in (pair.source.frames[x], pair.target.frames[y])
        )
        cosines = FORMULAS[name.removeprefix("core_")](xs, ys, cosine)
        if not cosines:
            assert np.isnan(matrix[x, y])
            continue
        assert matrix[x, y] == pytest.approx(fmean(cosines), abs=1e-5)
        working = method.explain(pair, x, y)
        assert fmean(row[1] for row in working.rows) == pytest.approx(fmean(cosines), abs=1e-5)
        assert f"/ {len(cosines)} pairs" in working.arithmetic


@pytest.mark.parametrize("name", role_definitions.METHODS)
def test_scores_are_missing_where_roles_are_hidden_or_undefined(name):
    hidden = Pair(lexicon(1), lexicon(2), ENCODER, ENCODER, using=("words",))
    bare = Pair(lexicon(1), Lexicon(Resource("bare"), [Frame("f")]), ENCODER, ENCODER)
    for pair in hidden, bare:
        assert np.isnan(METHODS[name].score(pair)(slice(None))).all()
