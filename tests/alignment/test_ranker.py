"""The combined ranker, on the miniature resources."""

from dataclasses import replace

import numpy as np
import pytest

from framebridge.alignment import selection, shipped
from framebridge.alignment.folds import FOLDS
from framebridge.alignment.gold import Decided, Gold, equal_frames, make_gold
from framebridge.alignment.lessons import learn
from framebridge.alignment.methods import DEFAULTS, readable
from framebridge.alignment.pair import NO_VECTORS, Pair
from framebridge.alignment.relations import relations
from framebridge.alignment.roles import match_roles
from framebridge.alignment.scoring import score
from framebridge.model import Frame, LexicalUnit, Lexicon, Link, Relation, Resource
from tests.alignment.lexicons import lexicon, pair

WORDS = ("words",)


def best(sides, gold=None):
    scoring = score(sides, readable(DEFAULTS, sides.using), gold or Gold())
    return {m.source: m for m in selection.frame_matches(scoring, 1) if m.rank == 1}


def german(**frames):
    made = [
        Frame(n, units=[LexicalUnit(w, "v") for w in words.split()]) for n, words in frames.items()
    ]
    return Lexicon(Resource("mine", language="de"), made)


def test_a_language_without_gold_or_wordnet_is_aligned():
    found = best(
        pair(german(a="kaufen erwerben einkaufen", b="Rache Vergeltung rächen", c="essen trinken"))
    )
    assert [found[name].target for name in "abc"] == ["Commerce_buy", "Revenge", "Ingestion"]


def test_no_match_is_likeliest_for_a_frame_that_the_target_lacks():
    sides = pair(german(a="kaufen erwerben einkaufen", b="schneien regnen hageln"))
    buying, weather = score(sides, DEFAULTS, Gold()).ranking.scores
    assert 1 - buying.sum() < buying.max()
    assert 1 - weather.sum() > weather.max()


def test_a_frame_without_evidence_has_no_candidate():
    assert set(best(pair(german(a="kaufen", b=""), using=WORDS))) == {"a"}


def test_names_definitions_and_roles_of_its_own_do_not_mean_that_nothing_matches():
    found = best(pair("verbatlas"))
    for source, target in (("BUY", "Commerce_buy"), ("EAT_BITE", "Ingestion")):
        assert (found[source].target, found[source].score > 0.5) == (target, True)


def test_any_name_can_be_ranked():
    names = ["kaufen.00", "1.0", "1.10", "NA", "_", "=1+1", "kaufen.999"]
    found = best(pair(german(**dict.fromkeys(names, "kaufen erwerben"))))
    assert sorted(found) == sorted(names)


def test_names_count_where_the_source_has_them():
    source = german(Commerce_sell="handeln", Commerce_pay="handeln")
    assert {name: m.target for name, m in best(pair(source)).items()} == {
        name: name for name in ("Commerce_sell", "Commerce_pay")
    }


def test_probabilities_sum_to_at_most_one():
    scores = score(pair("propbank"), DEFAULTS, Gold()).ranking.scores
    assert scores.min() >= 0
    assert 0.9 < scores.sum(axis=1).max() <= 1


def test_it_ranks_by_wordnets_without_any_model():
    found = best(Pair(lexicon("propbank"), lexicon("framenet"), NO_VECTORS, NO_VECTORS))
    assert found["buy.01"].target == "Commerce_buy"
    assert "centroid" not in found["buy.01"].scores


def test_parallel_text_raises_a_candidate():
    source = german(a="bekommen kaufen")
    before = best(pair(source))["a"].target
    other = ({"Getting", "Commerce_buy"} - {before}).pop()
    assert best(pair(source, parallel={("a", other): 500}))["a"].target == other
    hidden = best(pair(source, parallel={("a", other): 500}, using=WORDS))
    assert hidden == best(pair(source, using=WORDS))


def test_relations_follow_from_how_targets_are_shared():
    frames = [Frame(name) for name in "ABCDEF"]
    target = Lexicon(Resource("t"), frames, [Relation("Inheritance", c, "E") for c in "BC"])
    sides = Pair(german(p="", q="", r="", s="", f=""), target, NO_VECTORS, NO_VECTORS)
    columns = np.array([[0, 1], [0, 1], [1, 2], [3, 0], [5, 0]])
    scores = np.array([[0.9, 0], [0.8, 0], [0.45, 0.4], [0.1, 0], [0.9, 0]])
    assert relations(sides, columns, scores) == ["broader", "broader", "narrower", None, "exact"]


def test_it_learns_from_gold_but_never_from_a_frames_own_fold():
    """The right option is the one with the highest first feature."""
    features = np.random.default_rng(0).normal(size=(1500, 4, 3)).astype(np.float32)
    right, folds = np.eye(5, dtype=bool)[features[:, :, 0].argmax(axis=1)], np.arange(1500) % FOLDS

    def learnt(allowed):
        return learn(lambda rows, known: features[rows], np.zeros((1500, 4), "f"), allowed, folds)

    odds = learnt(right)
    assert (odds.argmax(axis=1) == right.argmax(axis=1)).mean() > 0.85
    again = learnt(np.where(folds[:, None] == 2, np.roll(right, 1, axis=1), right))
    np.testing.assert_array_equal(again[folds == 2], odds[folds == 2])
    assert not np.array_equal(again[folds == 3], odds[folds == 3])


def test_equal_names_are_never_learned_from():
    source, target = lexicon("framenet-ko"), lexicon("framenet")
    gold = make_gold(source, target, equal_frames(source, target), "name")
    assert gold.links
    assert score(pair(source, using=WORDS), ["combined"], gold).shipped is None


def test_verdicts_overrule_other_gold():
    source, target = german(a="", b="", c=""), lexicon("framenet")
    stated = [Link("", name, "", "Getting") for name in ("A", "b", "c", "gone")]
    decided = Decided([Link("", "b", "", "Revenge")], [("b", "Getting")], ["c"])
    gold = make_gold(source, target, stated, "links", decided)
    assert {(x.source, x.target) for x in gold.links.values()} == {
        ("a", "Getting"),
        ("b", "Revenge"),
    }
    assert [link.source for link in gold.unknown] == ["gone"]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("ko", "framenet"),
        ("da", "framenet"),
        ("pt", "propbank"),
        ("en", "framenet"),
        ("en", "verbatlas"),
    ],
)
def test_shipped_networks_have_not_seen_the_pairs_they_rank(source, target):
    """A user's own name for a resource changes nothing."""
    here, there = Resource("mine", language=source), Resource("theirs", kind=target)
    unseen = shipped.networks_for(Resource("mine", language="sv"), there)
    assert shipped.networks_for(here, there) is shipped.networks_for(there, here) is not unseen


def test_roles_are_matched_one_to_one():
    sides = pair("propbank")
    frames = sides.source.names.index("buy.01"), sides.target.names.index("Commerce_buy")
    matches, accuracy = match_roles(sides, [frames], Gold())
    found = {match.source_role: match.target_role for match in matches}
    assert found.items() >= {"ARG0": "Buyer", "ARG1": "Goods"}.items()
    assert len(matches) == len(found) == len(set(found.values()))
    assert accuracy is None


def test_roles_are_matched_across_languages():
    source = german(a="kaufen")
    english = next(f for f in lexicon("framenet").frames if f.name == "Commerce_buy")
    source.frames[0].roles = [
        replace(english.roles[0], name=n, definition="") for n in ("Ware", "Käufer")
    ]
    sides = pair(source)
    matches, _ = match_roles(sides, [(0, sides.target.names.index("Commerce_buy"))], Gold())
    assert {match[2:4] for match in matches} == {("Käufer", "Buyer"), ("Ware", "Goods")}
