"""Scores and classes, on links that are given."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framebridge.alignment.pieces import Pieces, windows
from framebridge.corpus import agreement, amr, sentences, translations, words
from framebridge.corpus.bridge import Bridge, Counterpart, Hierarchy, chain, invert
from framebridge.corpus.divergences import classify, survey
from framebridge.corpus.formats import Text
from framebridge.corpus.pharaoh import ErrorRate, Stated
from framebridge.corpus.projection import Projector, as_published
from framebridge.model import Relation
from tests.corpus.writing import FILES, linked, passage, said

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
LINKS = st.sets(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1)


@seeded
@given(LINKS, LINKS, LINKS)
def test_the_error_rate_is_och_and_neys(made, sure, more):
    errors = ErrorRate()
    errors.add(made, Stated(sure, sure | more))
    expected = 1 - (len(made & sure) + len(made & (sure | more))) / (len(made) + len(sure))
    assert errors.scores()["aer"] == pytest.approx(expected, abs=1e-4)


@seeded
@given(st.permutations(range(7)), st.sampled_from(list(words.METHODS)))
def test_every_method_finds_a_permutation_of_words(order, method):
    counts = np.array([1, 2, 1, 3, 1, 1, 2])
    vectors = np.random.default_rng(0).normal(size=(2, 7, 64))
    source = Pieces(
        vectors.repeat(counts, axis=1) + np.random.default_rng(1).normal(size=(2, 11, 64)) / 10,
        counts,
    )
    target = Pieces(vectors[:, order], np.ones(7, int))
    found = words.Links(words.METHODS[method](source, target)).pairs()
    assert set(found) == {(word, place) for place, word in enumerate(order)}


@seeded
@given(st.integers(1, 300), st.integers(4, 40))
def test_windows_keep_every_piece_once(length, width):
    pieces = list(range(length))
    assert [p for seen, kept in windows(length, width) for p in pieces[seen][kept]] == pieces


@seeded
@given(st.lists(st.sampled_from([(1, 1), (1, 2), (2, 1), (1, 3), (1, 0)]), min_size=1, max_size=9))
def test_sentence_alignment_finds_merges_and_gaps(shapes):
    ideas, source, target, expected = iter(np.eye(30)), [], [], []
    for down, across in shapes:
        parts = [next(ideas) for _ in range(max(down, across))]
        expected.append(
            (range(len(source), len(source) + down), range(len(target), len(target) + across))
        )
        source += parts if down > 1 else [sum(parts)]
        target += parts if across > 1 else [sum(parts)] * across
    found = sentences.align(np.array(source), np.array(target).reshape(-1, 30))
    assert [bead for bead in found if all(bead)] == [bead for bead in expected if all(bead)]


BOUGHT = "[Buyer Ada] [*Commerce_buy bought] [Goods a kite]"
TRADE = Hierarchy(
    [
        Relation("Perspective_on", "Commerce_buy", "Commerce"),
        Relation("Perspective_on", "Commerce_sell", "Commerce"),
        Relation("Inheritance", "Commerce_buy", "Getting"),
        Relation("Causative_of", "Owning", "Commerce_buy"),
    ]
)


@pytest.mark.parametrize(
    ("verb", "links", "expected"),
    [
        ("[*commerce_buy y]", "1-1", ("convergence", "name")),
        ("[*Commerce_sell y]", "1-1", ("divergence", "perspective")),
        ("[*Getting y]", "1-1", ("divergence", "inheritance")),
        ("[*Owning y]", "1-1", ("divergence", "causative")),
        ("[*Sleep y]", "1-1", ("divergence", "unrelated")),
        ("[*Commerce_buy/n y]", "1-1", ("non-verbal", "nominal")),
        ("[*Commerce_buy/a y]", "1-1", ("non-verbal", "other")),
        ("y", "1-1", ("non-verbal", "unannotated")),
        ("[*Commerce_buy y]", "0-0", ("misalignment", "")),
    ],
)
def test_the_four_classes(verb, links, expected):
    bridge = Bridge(None, TRADE, TRADE)
    (finding,) = classify(*linked(BOUGHT, f"x {verb} z", links), bridge, bridge)
    assert (finding.category, finding.detail) == expected


def test_other_inventories_and_their_roles_are_compared_through_the_bridge():
    roles = {"buyer": "ARG0", "goods": "ARG1"}
    bridge = Bridge({"commerce buy": [Counterpart("买-01", "link", roles)]})
    pairs = [
        linked(BOUGHT, "[ARG0 x] [*买.01 y] [ARG2 z]", "0-0 1-1 3-2"),
        linked("Hello", "[*笑.01 y]", ""),
    ]
    report, _ = survey(pairs, bridge)
    assert (report.summary["forward_convergence"], report.summary["backward_convergence"]) == (
        1,
        0.5,
    )
    forward = {
        (r["role"], r["outcome"]) for r in report.tables["roles"] if r["direction"] == "forward"
    }
    assert forward == {("Buyer", "same"), ("Goods", "changed")}
    assert report.tables["one_language_only"] == [{"side": "target", "frame": "笑.01", "count": 1}]
    assert {(r["source"], r["target"]) for r in report.tables["predicates_per_pair"]} == {
        (1, 1),
        (0, 1),
    }


def test_frames_meet_in_any_counterpart_that_they_share():
    english = {"say.01": [Counterpart("AFFIRM", "link", {}), Counterpart("SPEAK", "alignment", {})]}
    chinese = {"说.01": [Counterpart("SPEAK", "alignment", {})]}
    bridge = Bridge(chain(english, invert(chinese), "verbatlas"))
    assert bridge.match("say.01", "说.01").basis == "verbatlas"


def test_a_stray_link_does_not_stretch_a_role():
    source, target, links = linked(
        "[Buyer Ada] [*Commerce_buy bought] [Goods a kite] today",
        "a Ada comprou uma pipa hoje",
        "0-1 1-2 2-0 2-3 3-4 4-5",
    )
    target.annotations = [made for _, made in as_published(source, target, links, heads=False)]
    assert said(target)[0][2]["Goods"] == "a Ada comprou uma pipa"
    target.annotations = [made for _, made in Projector("pt").project(source, target, links)]
    assert said(target) == [("Commerce_buy", "comprou", {"Buyer": "Ada", "Goods": "uma pipa"})]


def test_a_role_is_correct_only_under_the_right_frame():
    gold = passage(BOUGHT)
    made = [BOUGHT.replace("[Goods a", "a [Goods"), BOUGHT.replace("Commerce_buy", "Getting")]
    totals = agreement.score((gold, passage(text)) for text in made).tables["totals"]
    counts = [(row["correct"], row["false_positive"], row["false_negative"]) for row in totals]
    assert counts == [(1, 1, 1), (1, 3, 3), (2, 4, 4), (3, 3, 3)]


def test_agreement_lists_each_disagreement():
    first = "[ARG0 Ada] [*buy.01 bought] [ARG1 a kite] [ARG2 from Rui] [ARGM-TMP today]"
    second = "[ARG0 Ada] [*buy.05 bought] a [ARG1 kite] [ARG3 from Rui] today"
    report = agreement.agree([(passage(first), passage(second))])
    assert (report.summary["predicates"], report.summary["rolesets"]) == (1, 0)
    assert report.summary["arguments_exact"] == pytest.approx(2 / 7, abs=1e-4)
    assert report.summary["arguments_partial"] == pytest.approx(4 / 7, abs=1e-4)
    kinds = {row["kind"] for row in report.tables["disagreements"]}
    assert kinds == {"roleset", "span", "role", "argument in one only"}


ANNOTATED = st.lists(
    st.sampled_from(["a", "[A a]", "[B a]", "[*F a]", "[*G a]"]), min_size=5, max_size=5
)


@seeded
@given(ANNOTATED, ANNOTATED)
def test_scores_are_symmetric_and_perfect_for_a_copy(first, second):
    a, b = (passage(" ".join([*marks, "[*F a]"])) for marks in (first, second))
    assert agreement.score([(a, b)]).summary == agreement.score([(b, a)]).summary
    assert agreement.score([(a, a)]).summary["overall_f1"] == 1
    assert agreement.agree([(a, a)]).tables["disagreements"] == []


@pytest.mark.parametrize(
    ("links", "outcomes"),
    [
        ("0-0 1-1 2-2 3-3", ["kept", "kept", "kept"]),
        ("0-0 1-1", ["kept", "kept", "dropped"]),
        ("0-3 1-2 2-0 3-1", ["swapped", "kept", "swapped"]),
        ("0-0 1-3 2-1 3-2", ["kept", "kept", "reordered"]),
        ("0-1 1-2 2-3 3-0", ["kept", "kept", "split"]),
    ],
)
def test_what_becomes_of_roles(links, outcomes):
    source, target, found = linked("[A Ada] [*F got] [B red kite]", "www xxx yyy zzzz", links)
    fates = translations.trace(source, source.annotations[0], target, found)
    assert [fate.outcome for fate in fates][1:] == outcomes[1:]
    assert (translations.consistency(fates) == 1) == (set(outcomes) == {"kept"})


def test_reordering_patterns_are_counted():
    verb_last = linked("[A Ada] [*F got] [B kites]", "x y z", "0-0 1-2 2-1")
    report = translations.check([("ja", *verb_last)] * 2)
    assert report.tables["patterns"] == [
        {"system": "ja", "source": "A V B", "target": "A B V", "count": 2}
    ]


def test_smatch_counts_shared_triples():
    (first, _), (second,) = (Text(FILES / name).meanings() for name in ("en.amr", "en.umr"))
    found = amr.compare([([first], [second])])["smatch"]
    # Shared: the top, three concepts and two arguments. Not: a name's three triples; the aspect.
    assert (found["correct"], found["false_positive"], found["false_negative"]) == (6, 3, 1)
