"""Each method against the plain statement of its formula in benchmarks/formulas.py."""

import re
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.formulas import Formulas
from framebridge.alignment.methods import METHODS
from framebridge.alignment.methods.vectors import lu_neighbours
from framebridge.model import Frame
from tests.alignment.lexicons import lexicon, pair

STATED = [name for name in METHODS if hasattr(Formulas, name)]
ALL = slice(None)


@pytest.fixture(scope="module", params=["framenet-fr", "framenet-ko", "propbank"])
def sides(request):
    source = lexicon(request.param)
    return pair(replace(source, frames=[*source.frames, Frame("Bare")]))


def stated(sides, formula):
    return np.array(
        [[formula(x, y) for y in sides.target.frames] for x in sides.source.frames], float
    )


@pytest.mark.parametrize("name", STATED)
def test_a_method_is_its_formula(sides, name):
    expected = stated(sides, getattr(Formulas(sides), name))
    scores = METHODS[name].on(sides)
    np.testing.assert_allclose(scores(ALL), expected, atol=1e-3)
    np.testing.assert_allclose(scores(np.array([3, 0])), expected[[3, 0]], atol=1e-3)


@pytest.mark.parametrize(("k", "t"), [(1, 0.0), (3, 0.5), (20, 0.1)])
def test_neighbourhoods_of_other_sizes(sides, k, t):
    formulas = Formulas(sides)
    expected = stated(sides, lambda x, y: formulas.lu_neighbours(x, y, k, t))
    np.testing.assert_allclose(lu_neighbours(sides, k, t)(ALL), expected, atol=1e-6)


@pytest.mark.parametrize(
    "name", [n for n in STATED if n.startswith(("lu_", "synset")) or "roles" in n]
)
def test_the_arithmetic_of_the_evidence_gives_the_score(name):
    sides = pair("framenet-fr")
    scores = METHODS[name].on(sides)(ALL)
    assert (scores > 0).any()
    for x, y in np.argwhere(scores > 0):
        working = METHODS[name].explain(sides, x, y)
        part, whole = map(int, re.match(r"(\d+) .* / (\d+) ", working.arithmetic).groups())
        assert part / whole == pytest.approx(scores[x, y], abs=1e-6)
        assert working.rows


def test_names_are_compared_across_languages():
    source = replace(lexicon("framenet-fr"), frames=[Frame("Commerce_achat"), Frame("Vengeance")])
    sides = pair(source)
    scores = METHODS["name_similarity"].on(sides)(ALL)
    assert [sides.target.names[y] for y in scores.argmax(axis=1)] == ["Commerce_buy", "Revenge"]
    a, b = sides.encoder.encode(["vengeance", "revenge"])
    assert scores[1].max() == pytest.approx(a @ b, abs=1e-3)


def test_parallel_is_the_share_of_a_frames_translations():
    uses = {("buy.01", "Commerce_buy"): 3, ("buy.01", "Getting"): 1, ("gone.01", "Getting"): 9}
    sides = pair("propbank", parallel=uses)
    scores = METHODS["parallel"].on(sides)(ALL)
    x, y = sides.source.names.index("buy.01"), sides.target.names.index("Commerce_buy")
    assert (scores[x, y], scores[x].sum()) == (0.75, 1)
    assert np.isnan(np.delete(scores, x, axis=0)).all()
    assert METHODS["parallel"].explain(sides, x, y).rows == [("Commerce_buy", 3), ("Getting", 1)]


@pytest.mark.parametrize("name", [name for name, method in METHODS.items() if method.default])
def test_a_method_reads_only_what_it_declares(name):
    method, whole = METHODS[name], pair("framenet-fr")
    alone = method.score(pair("framenet-fr", using=method.reads))(ALL)
    np.testing.assert_array_equal(alone, method.score(whole)(ALL))
    assert np.isnan(method.score(whole.showing(("examples",)))(ALL)).all()
