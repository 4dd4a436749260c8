"""Properties of the measures and of the matrix shapes under them."""

import numpy as np
import pytest
from scipy.stats import binomtest

from framebridge.alignment import measures, neighbours
from framebridge.alignment.folds import folds
from framebridge.alignment.ranker.shortlist import shortlist
from framebridge.model import Frame, LexicalUnit

seeds = pytest.mark.parametrize("seed", range(20))


@seeds
def test_a_rank_is_the_worst_place_in_a_sorted_list(seed):
    chance = np.random.default_rng(seed)
    scores = chance.choice([0, 0.25, 0.5, 1, np.nan], (30, 8))
    right = chance.random(scores.shape) < 0.2
    for row, gold, rank in zip(scores, right, measures.gold_ranks(scores, right), strict=True):
        listed = sorted((-s, is_right) for s, is_right in zip(row, gold, strict=True) if s == s)
        places = [place for place, (_, is_right) in enumerate(listed, 1) if is_right]
        assert rank == min(places, default=np.inf)


@pytest.mark.parametrize(("hits", "n"), [(0, 1), (1, 1), (3, 10), (397, 625), (0, 4000)])
def test_intervals_are_wilsons(hits, n):
    expected = binomtest(hits, n).proportion_ci(method="wilson")
    assert measures.wilson(hits, n) == pytest.approx(list(expected), abs=1e-4)


def test_precision_and_recall_by_threshold():
    scores, right = np.array([0.9, 0.6, 0.4, 0.7]), np.array([True, False, True, False])
    assert measures.by_threshold(scores, right, 3, [0.5, 0.95]) == [
        {"threshold": 0.5, "precision": 1 / 3, "recall": 1 / 3},
        {"threshold": 0.95, "precision": None, "recall": 0},
    ]


def test_true_probabilities_are_calibrated():
    chance = np.random.default_rng(0)
    scores = chance.random(20_000)
    tenths = measures.calibration(scores, chance.random(20_000) < scores)
    assert sum(tenth["n"] for tenth in tenths) == 20_000
    assert all(abs(tenth["predicted"] - tenth["observed"]) < 0.04 for tenth in tenths)


@seeds
def test_the_best_columns_are_those_of_a_full_sort(seed):
    chance = np.random.default_rng(seed)
    block, k = chance.integers(0, 300, (7, chance.integers(1, 3000))), chance.integers(1, 9)
    columns = neighbours.best_columns(block, k)
    assert all(len(set(row)) == len(row) for row in columns)
    np.testing.assert_array_equal(
        np.sort(np.take_along_axis(block, columns, 1)), np.sort(block)[:, -k:]
    )


def test_the_senses_of_a_lemma_share_a_fold():
    frames = [
        Frame(f"verb{n}.0{sense}", units=[LexicalUnit(f"verb{n}"), LexicalUnit(f"noun{n // 2}")])
        for n in range(200)
        for sense in (1, 2)
    ]
    split = folds(frames)
    assert (split.reshape(-1, 4) == split[::4, None]).all()
    assert len(set(split)) == 5
    assert list(folds(frames[::-1])) == list(split[::-1])


@seeds
def test_the_nearest_points_are_those_of_a_full_sort(seed):
    chance = np.random.default_rng(seed)
    queries, points = (chance.normal(size=(n, 6)).astype("f") for n in chance.integers(1, 2500, 2))
    found, products = neighbours.nearest(queries, points, 4)
    whole = queries @ points.T
    np.testing.assert_allclose(products, -np.sort(-whole)[:, :4], atol=1e-5)
    np.testing.assert_allclose(products, np.take_along_axis(whole, found, 1), atol=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_a_shortlist_made_in_blocks_is_that_of_the_whole_matrix(seed):
    chance = np.random.default_rng(seed)
    whole = chance.normal(size=(700, 1500)).astype("f")
    whole[chance.random(whole.shape) < 0.3] = np.nan
    signals = {"some": lambda rows: whole[rows], "none": lambda rows: whole[rows] * np.nan}
    found = shortlist(signals, whole.shape, {"some": 1, "none": 1}, size=5)
    mean, spread = np.nanmean(whole, axis=1), np.nanstd(whole, axis=1)
    np.testing.assert_allclose(found.signal("some"), -np.sort(-whole)[:, :5], atol=1e-5)
    np.testing.assert_allclose(found.row_mean[:, 0], mean, atol=1e-5)
    np.testing.assert_allclose(found.row_spread[:, 0], spread, atol=1e-5)
    standard = np.nan_to_num((whole - mean[:, None]) / spread[:, None])
    np.testing.assert_allclose(found.column_mean[:, 0], standard.mean(axis=0), atol=1e-5)
    assert np.isnan(found.signal("none")).all()
