from concurrent.futures import ThreadPoolExecutor
from threading import Event

import neo4j
import pytest

from framebridge.errors import DatabaseError
from framebridge.graph import alignments, snapshot
from framebridge.graph.writer import Writer, clear_leftovers, writing
from framebridge.progress import Progress
from tests import trade
from tests.stored import contents


def restore_one_resource(graph):
    with writing(graph) as writer:
        snapshot.replace_graph(writer, [b'{"format": 1}', b'[["Resource"], {"name": "other"}]'])


CHANGES = {
    "reload": lambda graph: trade.store(graph, trade.english(), digest="2"),
    "align": lambda graph: trade.align(graph, trade.FRAMES[:2]),
    "remove": lambda graph: trade.remove(graph, "shop"),
    "restore": restore_one_resource,
}


class Killed(BaseException):
    """Like a kill, it gives the writer no chance to tidy up."""


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_cut_at_any_statement_leaves_the_old_graph_or_the_new(empty, monkeypatch, change):
    graph = trade.fill(empty).graph
    old, write, outcomes = contents(graph), graph.write, []

    def cut_after(statements):
        def counted(query, **parameters):
            nonlocal statements
            if (statements := statements - 1) < 0:
                raise Killed
            return write(query, **parameters)

        return counted

    stamps = ("run", "id", "created")
    for statements in range(100):
        with monkeypatch.context() as patch:
            patch.setattr(graph, "write", cut_after(statements))
            try:
                change(graph)
                break
            except Killed:
                pass
        clear_leftovers(graph)
        if contents(graph) == old:
            outcomes.append("old")
            continue
        outcomes.append(contents(graph, stamps))
        trade.fill(empty)
        old = contents(graph)
    new = contents(graph, stamps)
    assert outcomes[0] == "old" and outcomes[-1] == new
    assert all(outcome in ("old", new) for outcome in outcomes)


def test_readers_see_the_old_alignment_until_the_commit(empty, monkeypatch):
    graph, commit, seen = trade.fill(empty).graph, Writer.commit, []

    def look_first(*arguments, **options):
        clear_leftovers(graph)  # as another command would: a live job's batches are not its to take
        seen.append(alignments.read_frame_matches(graph, alignments.list_runs(graph)[0]))
        commit(*arguments, **options)

    monkeypatch.setattr(Writer, "commit", look_first)
    trade.align(graph, trade.FRAMES[:2])
    assert len(seen[0]) == len(trade.FRAMES)
    assert alignments.read_frame_matches(graph, alignments.list_runs(graph)[0]) == trade.FRAMES[:2]


def test_a_commit_is_among_the_writes_that_the_next_writer_waits_for(empty, monkeypatch):
    end, seen = neo4j.Transaction.__exit__, []

    def look_first(*arguments):
        seen.append(empty.graph.is_running(neo4j.WRITE_ACCESS))
        end(*arguments)

    with writing(empty.graph) as writer, monkeypatch.context() as patch:
        patch.setattr(neo4j.Transaction, "__exit__", look_first)
        writer.commit()
    assert seen == [True]


def test_a_failed_batch_names_its_cause_and_leaves_nothing(empty):
    before = contents(empty.graph)
    with pytest.raises(DatabaseError, match="by zero"), writing(empty.graph) as writer:
        writer.stage("CREATE (:Framebridge:StagedFrame {n: 1 / row})", range(-20, 20), size=3)
    assert contents(empty.graph) == before


def test_batches_that_deadlock_are_each_written_once(empty):
    empty.graph.write("UNWIND range(0, 199) AS n CREATE (:Counter {n: n, count: 0})")
    up = list(range(200))
    with writing(empty.graph) as writer:
        query = "MATCH (c:Counter {n: row}) SET c.count = c.count + 1"
        writer.stage(query, (up + up[::-1]) * 5, size=200)
    assert empty.graph.read("MATCH (c:Counter) RETURN DISTINCT c.count AS n") == [{"n": 10}]


def test_a_second_writer_waits_and_says_so(empty):
    waiting, order = Event(), []

    class Listener(Progress):
        def say(self, message):
            waiting.set()

    def second():
        with writing(empty.graph, Listener()):
            order.append("second")

    with ThreadPoolExecutor() as pool, writing(empty.graph):
        pool.submit(second)
        assert waiting.wait(60)
        order.append("first")
    assert order == ["first", "second"]
