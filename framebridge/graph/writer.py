"""The one way to change the graph: whole or not at all, also after a kill.

One transaction cannot hold a large resource, so a change has three steps.

1. Stage it in batches. New nodes get labels such as StagedFrame, and new edges between visible
   nodes get a `run` that no Run has yet. The product's queries see neither.
2. Commit in one transaction, which labels the old nodes Retired and gives the staged ones their
   real labels.
3. Sweep away whatever is still staged or retired. A kill leaves that to the next command.

A whole workspace is too much even for step 2. Its commit is only a note, by which the sweep
changes the labels in batches.

A look-up that runs for each row needs `USING INDEX SEEK`. Without it, a server whose statistics
are those of an empty store may plan a scan for each row.
"""

import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

import neo4j

from framebridge.graph.connection import DeadlockError, Graph, Row
from framebridge.progress import SILENT, Progress

Statement = tuple[str, Row]

_IN_BATCHES = "IN TRANSACTIONS OF 5000 ROWS"
_BATCHES_AT_ONCE = 2
_LOCK = "LOCK"
_CONTENT = r"(?!(Framebridge|FramebridgeStore|Leftover|Retired|Staged\w+)$)\w+"  # of labels
_HEADS = ("Resource", "Run", "Study")  # They say what is stored, so go first and come last.


class _Batch(list):
    """The driver takes the repr of all that it sends, for a log, at several times the cost."""

    def __repr__(self) -> str:
        return f"<{len(self)} rows>"


class Writer:
    """Made by `writing`, which holds the lock for it."""

    def __init__(self, graph: Graph, lock: neo4j.Transaction) -> None:
        self.graph = graph
        self._lock = lock

    def stage(
        self, query: str, rows: Iterable[Any], size: int = 2500, **parameters: Any
    ) -> list[Row]:
        """Run `query` for each `row`, in one transaction a batch, and give what it returns."""

        def write(batch: _Batch) -> list[Row]:
            while True:
                with suppress(DeadlockError):  # with the other batch, which then goes through
                    return self.graph.write(
                        f"UNWIND $rows AS row {query}", rows=batch, **parameters
                    )

        remaining, returned = iter(rows), []
        sent: deque[Future[list[Row]]] = deque()
        with ThreadPoolExecutor(_BATCHES_AT_ONCE) as pool:
            while batch := _Batch(islice(remaining, size)):
                if len(sent) == _BATCHES_AT_ONCE:
                    returned += sent.popleft().result()
                self._check_lock()
                sent.append(pool.submit(write, batch))
        return returned + [row for future in sent for row in future.result()]

    def begin_run(self, run: str, source: str) -> None:
        """Have edges stamped `run`, from frames or roles of `source`, swept unless committed."""
        query, parameters = discard_run(run, source)
        self.graph.write(query, **parameters)

    def commit(
        self, before: Sequence[Statement] = (), after: Sequence[Statement] = (), run: str = ""
    ) -> None:
        """In one transaction: run `before`, show what is staged, keep `run`, and run `after`."""
        self._check_lock()
        show: list[Statement] = [
            (f"MATCH (n:Framebridge:Staged{label}) REMOVE n:Staged{label} SET n:{label}", {})
            for label in self._staged()
        ]
        keep = ("MATCH (n:Framebridge:Leftover {run: $run}) DELETE n", {"run": run})
        mark = {"framebridge": neo4j.WRITE_ACCESS}  # by which the next writer knows to wait for it
        with self.graph.session() as session, session.begin_transaction(mark) as transaction:
            for query, parameters in [*before, *show, keep, *after]:
                transaction.run(query, parameters).consume()

    def commit_everything(self) -> None:
        """Have what is staged take the place of all that framebridge has stored."""
        self._check_lock()
        self.graph.write("CREATE (:Framebridge:Leftover {step: 'retire'})")

    def sweep(self) -> None:
        """Delete all that no commit made current."""
        self._check_lock()
        self._replace_everything()
        for left in self.graph.read(
            """MATCH (left:Framebridge:Leftover) WHERE left.run IS NOT NULL
            MATCH (frame:Frame:Framebridge {resource: left.source})
            RETURN left.run AS run, collect(elementId(frame)) AS frames"""
        ):
            self.stage(
                """MATCH (frame) WHERE elementId(frame) = row
                MATCH (frame)-[:HAS_ROLE*0..1]->()-[edge]->()
                WHERE edge.run = $run DELETE edge""",
                left["frames"],
                size=50,
                run=left["run"],
            )
        for label in self._labels(r"Retired|Staged\w+"):
            # Edges first: one frame can have more of them than a transaction should hold.
            nodes = f"MATCH (n:Framebridge:{label})"
            for edge in ("-[edge]->", "<-[edge]-"):
                self.graph.write(f"{nodes}{edge}() CALL (edge) {{ DELETE edge }} {_IN_BATCHES}")
            self.graph.write(f"{nodes} CALL (n) {{ DELETE n }} {_IN_BATCHES}")
        self.graph.write(
            f"""MATCH (n:Synset:Framebridge) WHERE COUNT {{ (n)--() }} = 0
            CALL (n) {{ DELETE n }} {_IN_BATCHES}"""
        )
        self.graph.write("MATCH (n:Framebridge:Leftover) DELETE n")

    def _replace_everything(self) -> None:
        """Carry out `commit_everything`, from the step that it has reached."""
        note = "MATCH (note:Framebridge:Leftover {step: $step})"
        if self.graph.read(f"{note} RETURN 1", step="retire"):
            for label in sorted(self._labels(_CONTENT), key=lambda label: label not in _HEADS):
                self._relabel(label, "Retired")
            self.graph.write(f"{note} SET note.step = 'show'", step="retire")
        if self.graph.read(f"{note} RETURN 1", step="show"):
            for label in sorted(self._staged(), key=lambda label: label in _HEADS):
                self._relabel(f"Staged{label}", label)

    def _relabel(self, old: str, new: str) -> None:
        self.graph.write(
            f"MATCH (n:Framebridge:{old}) CALL (n) {{ REMOVE n:{old} SET n:{new} }} {_IN_BATCHES}"
        )

    def _staged(self) -> list[str]:
        """The labels that staged nodes are to get."""
        return [label.removeprefix("Staged") for label in self._labels(r"Staged\w+")]

    def _check_lock(self) -> None:
        """Fail if the server restarted meanwhile: another writer may have swept our batches."""
        self._lock.run("RETURN 1").consume()

    def _labels(self, pattern: str) -> list[str]:
        """The labels in use that match a regular expression."""
        query = "CALL db.labels() YIELD label WHERE label =~ $pattern RETURN label"
        return [row["label"] for row in self.graph.read(query, pattern=pattern)]


def discard_run(run: str, source: str) -> Statement:
    """The statement that hands a run's edges to the sweep."""
    query = "CREATE (:Framebridge:Leftover {run: $run, source: $source})"
    return query, {"run": run, "source": source}


@contextmanager
def writing(graph: Graph, progress: Progress = SILENT) -> Iterator[Writer]:
    """Be the only writer of the graph, waiting for another if there is one."""
    if graph.is_running(_LOCK):
        progress.say("Waiting for another framebridge command to finish writing.")
    with _lock(graph) as writer:
        if _has_leftovers(graph):
            writer.sweep()
        graph.write("CREATE (:Framebridge:Leftover)")
        try:
            yield writer
        except Exception:
            with suppress(Exception):  # the first failure is the one to report
                writer.sweep()
            raise
        writer.sweep()


def clear_leftovers(graph: Graph) -> None:
    """Sweep after a killed job, unless the leftovers belong to a live one."""
    if _has_leftovers(graph) and not graph.is_running(_LOCK):
        with _lock(graph) as writer:
            writer.sweep()


def _has_leftovers(graph: Graph) -> bool:
    return bool(graph.read("MATCH (n:Framebridge:Leftover) RETURN 1 LIMIT 1"))


@contextmanager
def _lock(graph: Graph) -> Iterator[Writer]:
    """Hold the store node's write lock in a transaction that is never committed.

    The server frees the lock when the connection ends, so it cannot go stale, and it holds
    between machines that share a server.
    """
    with (
        graph.session() as session,
        session.begin_transaction({"framebridge": _LOCK}, timeout=0) as transaction,
    ):
        transaction.run("MATCH (store:FramebridgeStore) SET store.locked = true").consume()
        while graph.is_running(neo4j.WRITE_ACCESS):  # A killed writer's work can outlast its lock.
            time.sleep(0.05)
        yield Writer(graph, transaction)
        transaction.rollback()
