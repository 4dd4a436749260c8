import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framebridge.errors import FramebridgeError, InputError
from framebridge.etl.gold import read_gold
from framebridge.etl.sssom import DECISIONS, Verdict, read_verdicts, verdicts_text
from framebridge.etl.text import clean
from framebridge.graph.writer import writing
from framebridge.jobs.queries import cypher
from framebridge.jobs.verdicts import mirror, record, retract, verdicts, verdicts_file
from tests import trade
from tests.conftest import environment

BUY = "butik:Køb", "shop:Commerce_buy"
PAIRS = [
    (f"butik:{a.name}", f"shop:{b.name}")
    for a, b in product(trade.danish().frames, trade.english().frames)
]


def decided(workspace, *resources):
    return [(v.source_id, v.target_id, v.decision) for v in verdicts(workspace, *resources)]


def mirrored(workspace):
    mirror(workspace)
    return trade.links(workspace.graph, "verdicts")


def test_only_positive_verdicts_become_links_and_gold(aligned):
    record(aligned, *BUY, "accept", "=clear\tenough\0")
    record(aligned, "butik:Salg", "shop:Getting", "reject")
    record(aligned, f"butik:{trade.ODD}", "shop:Getting", "broader")
    record(aligned, "butik:Hygge", "shop:Getting", "no_match")

    assert verdicts(aligned)[0].note == "=clear enough"
    assert "\t'=clear enough" in verdicts_file(aligned).read_text("utf-8")
    assert decided(aligned)[-1] == ("butik:Hygge", "shop", "no_match")
    assert mirrored(aligned) == {(*BUY, "exact"), (f"butik:{trade.ODD}", "shop:Getting", "broader")}
    assert [link.source for link in read_gold(verdicts_file(aligned))] == ["Køb", trade.ODD]


def test_a_pair_has_one_verdict_in_whichever_direction(aligned):
    record(aligned, *BUY, "accept")
    record(aligned, *reversed(BUY), "narrower")
    assert decided(aligned, "butik", "shop") == [(*BUY, "broader")]
    assert decided(aligned, "butik", "other") == []
    assert retract(aligned, *BUY).decision == "narrower"
    assert retract(aligned, *BUY) is None
    assert (decided(aligned), mirrored(aligned)) == ([], set())


def test_no_match_gives_way_to_a_match_but_never_erases_one(aligned):
    record(aligned, "butik:Køb", "shop", "no_match")
    record(aligned, *BUY, "accept")
    with pytest.raises(FramebridgeError, match="Undo or reject that first"):
        record(aligned, "butik:Køb", "shop", "no_match")
    assert decided(aligned) == [(*BUY, "accept")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("butik:Kob", BUY[1], "accept"), "No loaded frame has the id 'butik:Kob'"),
        ((BUY[0], "shop", "accept"), "No loaded frame has the id 'shop'"),
        ((BUY[0], "nowhere", "no_match"), "No resource called 'nowhere'"),
        ((*BUY, "maybe"), "not a verdict"),
        ((*BUY, "accept", "x" * 10_001), "at most 10,000"),
    ],
)
def test_mistakes_are_refused(aligned, arguments, cause):
    with pytest.raises(FramebridgeError, match=cause):
        record(aligned, *arguments)
    assert verdicts(aligned) == []


def test_verdicts_outlast_realignment_removal_and_reload(aligned):
    record(aligned, *BUY, "accept")
    mirror(aligned)
    trade.align(aligned.graph)
    trade.remove(aligned.graph, "butik")
    assert (decided(aligned), mirrored(aligned)) == ([(*BUY, "accept")], set())
    trade.store(aligned.graph, trade.danish(), trade.english())
    assert trade.links(aligned.graph, "verdicts") == {(*BUY, "exact")}


def test_recording_does_not_wait_for_a_writer(aligned):
    with writing(aligned.graph):
        record(aligned, *BUY, "accept")
        assert decided(aligned) == [(*BUY, "accept")]
        assert trade.links(aligned.graph, "verdicts") == set()
    assert mirrored(aligned) == {(*BUY, "exact")}


def recorder(workspace, pairs, rounds=1):
    script = f"""
from framebridge.jobs.verdicts import record
from framebridge.jobs.workspace import Workspace
workspace = Workspace()
for pair in {pairs!a} * {rounds}:
    record(workspace, *pair, "accept")
    print(flush=True)"""
    return subprocess.Popen(
        [sys.executable, "-c", script], env=environment(workspace.settings), stdout=subprocess.PIPE
    )


def test_threads_and_processes_lose_nothing(aligned):
    with recorder(aligned, PAIRS[:8]) as process, ThreadPoolExecutor(4) as pool:
        process.stdout.readline()
        list(pool.map(lambda pair: record(aligned, *pair, "accept"), PAIRS[8:]))
        process.communicate()
    assert mirrored(aligned) == {(*pair, "exact") for pair in PAIRS}


def test_a_kill_loses_nothing_that_was_saved(aligned):
    with recorder(aligned, PAIRS, rounds=1000) as process:
        for _ in range(5):
            process.stdout.readline()
        process.kill()
    assert mirrored(aligned) >= {(*pair, "exact") for pair in PAIRS[:5]}


def test_a_query_sees_a_verdict_that_was_typed_into_the_file(aligned):
    rows = "subject_id\tpredicate_id\tobject_id\nbutik:Salg\tskos:exactMatch\tshop:Commerce_sell\n"
    verdicts_file(aligned).write_text(rows, "utf-8")
    query = "MATCH ()-[:LINKED {by: 'verdicts'}]->(frame) RETURN frame.name AS name"
    assert cypher(aligned, query) == [{"name": "Commerce_sell"}]


def test_an_edited_file_keeps_its_columns_and_a_broken_one_is_left_alone(aligned):
    file = verdicts_file(aligned)
    edited = "Subject_ID;predicate_id;object_id;checked by\n\nbutik:Køb;skos:{};shop:Getting;ab\n"
    file.write_text(edited.format("broadMatch"), "utf-8-sig")
    record(aligned, *BUY, "accept")
    assert decided(aligned)[0] == ("butik:Køb", "shop:Getting", "broader")
    assert verdicts(aligned)[0].others == (("checked by", "ab"),)

    file.write_text(edited.format("brodMatch"), "utf-8")
    with pytest.raises(InputError, match="line 3: the predicate 'skos:brodMatch'"):
        record(aligned, *BUY, "accept")
    assert file.read_text("utf-8") == edited.format("brodMatch")


texts = st.text(st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from("\"'=#;,% "))
texts = texts.map(clean)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(*[texts.filter(bool)] * 2, st.sampled_from(DECISIONS), texts)))
def test_any_verdicts_read_back(tmp_path_factory, rows):
    written = [
        Verdict(f"a:{a}", "b" if decision == "no_match" else f"b:{b}", decision, note, "2026-01-02")
        for a, b, decision, note in rows
    ]
    file = tmp_path_factory.getbasetemp() / "any.sssom.tsv"
    file.write_text(verdicts_text(written), "utf-8")
    assert read_verdicts(file) == written
