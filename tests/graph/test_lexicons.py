from dataclasses import replace
from itertools import permutations

import pytest

from framebridge.errors import FramebridgeError
from framebridge.etl.lexicons import read_named
from framebridge.graph import alignments, examples, links, storing
from framebridge.jobs.resources import load
from framebridge.matches import FrameMatch
from framebridge.model import Lexicon, Link, Resource
from framebridge.progress import SILENT
from tests import trade
from tests.stored import contents


def real(workspace, name):
    return read_named(name, workspace.settings, SILENT, sentences=True)


@pytest.mark.parametrize("name", ["framenet", "propbank", "verbatlas", "framenet-ko"])
def test_a_lexicon_reads_back_as_it_was_stored(empty, name):
    given = real(empty, name)
    trade.store(empty.graph, given)
    stored = empty.lexicon(name)

    for frame in given.frames:
        for unit in frame.units:
            unit.senses.sort()
        for role in frame.roles:
            role.fillers.sort()
    assert stored.resource == given.resource
    assert stored.frames == given.frames
    assert stored.synsets == given.synsets
    assert {(r.type, r.child, r.parent, *r.roles) for r in stored.relations} == {
        (r.type, r.child, r.parent, *sorted(r.roles)) for r in given.relations
    }

    def annotations(sentences):
        return sorted(repr((s.text, a)) for s in sentences for a in s.annotations)

    sentences = examples.read_examples(empty.graph, name, per_unit=1000)
    assert annotations(sentences) == annotations(given.sentences)


def test_a_resource_too_large_to_replace_is_refused_before_it_is_written(empty, monkeypatch):
    before = contents(empty.graph)
    monkeypatch.setattr(storing, "MAX_NODES", 50)
    with pytest.raises(FramebridgeError, match="a resource may have 50"):
        load(empty, "framenet")
    assert contents(empty.graph) == before


def test_text_that_looks_like_cypher_stays_text(empty):
    odd = "a`}) DETACH DELETE n //'\"\\u0060 $x 🙂"
    given = Lexicon(Resource("odd"), [trade.frame(odd, [odd], [odd], odd)])
    trade.store(empty.graph, given)
    assert empty.lexicon("odd") == given


def test_replacing_and_removing_leave_no_orphans(empty):
    graph, nothing = empty.graph, contents(empty.graph)
    trade.store(graph, trade.english())
    alone = contents(graph)
    trade.store(graph, replace(real(empty, "framenet"), resource=Resource("shop")))
    trade.store(graph, trade.english())
    assert contents(graph) == alone

    trade.store(graph, trade.danish())
    trade.align(graph)
    trade.remove(graph, "butik")
    assert contents(graph) == alone
    trade.remove(graph, "shop")
    assert contents(graph) == nothing


def test_a_shared_synset_is_one_node_and_outlasts_one_of_its_resources(empty):
    english = real(empty, "framenet")
    trade.store(empty.graph, english, real(empty, "framenet-da"))
    (row,) = empty.graph.read("MATCH (s:Synset) RETURN count(s) - count(DISTINCT s.id) AS twice")
    assert row["twice"] == 0
    trade.remove(empty.graph, "framenet-da")
    assert empty.lexicon("framenet").synsets == english.synsets


def test_removing_what_is_not_loaded_names_what_is(empty):
    trade.store(empty.graph, trade.english())
    with pytest.raises(FramebridgeError, match=r"'butik' is loaded \(loaded: shop\)"):
        trade.remove(empty.graph, "butik")


def test_an_alignment_reads_back_and_a_new_one_takes_its_place(empty):
    graph = trade.fill(empty).graph
    run = alignments.read_run(graph, "butik", "shop")
    assert not run["stale"]
    assert alignments.read_frame_matches(graph, run) == sorted(trade.FRAMES, key=lambda m: m.source)
    assert alignments.read_role_matches(graph, run) == sorted(trade.ROLES)

    trade.align(graph, [FrameMatch("Salg", "Getting", 0.5, 1, {})], [])
    (run,) = alignments.list_runs(graph)
    assert graph.read("MATCH ()-[edge:ALIGNED]->() RETURN properties(edge) AS edge") == [
        {"edge": {"score": 0.5, "rank": 1, "run": run["id"]}}
    ]


@pytest.mark.parametrize(("changed", "gone"), [(trade.english, "Getting"), (trade.danish, "Salg")])
def test_a_reload_makes_the_run_stale_and_keeps_the_matches_that_still_apply(empty, changed, gone):
    graph, lexicon = trade.fill(empty).graph, changed()
    lexicon.frames = [frame for frame in lexicon.frames if frame.name != gone]
    trade.store(graph, lexicon, digest="2")

    run = alignments.read_run(graph, "butik", "shop")
    assert run["stale"]
    kept = [match for match in trade.FRAMES if gone not in (match.source, match.target)]
    assert alignments.read_frame_matches(graph, run) == sorted(kept, key=lambda m: m.source)
    assert alignments.read_role_matches(graph, run) == sorted(
        match for match in trade.ROLES if gone not in match[:2]
    )


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_links_are_drawn_in_any_order_of_loading(empty, order):
    stated = Link("shop", "Commerce_sell", "butik", "salg", "exact", [("Seller", "Sælger")])
    given = [trade.english(), trade.danish(), Lexicon(Resource("map", "links"), links=[stated])]
    trade.store(empty.graph, *(given[index] for index in (*order, order[0])))
    assert trade.links(empty.graph, "butik") == {
        ("butik:Køb", "shop:Commerce_buy", "exact"),
        ("butik:Køb#Køber", "shop:Commerce_buy#Buyer", "exact"),
        ("butik:Salg", "shop:Getting", "broader"),
    }
    assert trade.links(empty.graph, "map") == {
        ("shop:Commerce_sell", "butik:Salg", "exact"),
        ("shop:Commerce_sell#Seller", "butik:Salg#Sælger", "exact"),
    }
    found = links.read_links(empty.graph, "shop", "butik")
    assert len(found) == 3
    assert ("butik", Link("shop", "Getting", "butik", "Salg", "narrower")) in found
