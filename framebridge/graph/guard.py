"""Run a user's Cypher so that it can only read the graph.

Community Edition has no read-only users. A READ transaction refuses writes but lets
administration and LOAD CSV through, so the query's plan is judged first. Its text never is.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import neo4j
from neo4j.graph import Node, Path, Relationship

from framebridge.errors import FramebridgeError
from framebridge.graph.connection import Graph, Row

MAX_QUERY_LENGTH = 100_000
MAX_NESTING = 100  # of brackets; when its parser overflows, the server never answers

_REFUSED_OPERATORS = {
    "LoadCSV": "load files or addresses",
    "ShowSettings": "read the server's settings",
    "ShowTransactions": "list transactions",
    "TerminateTransactions": "stop transactions",
}
_PROCEDURES = (
    "db.labels",
    "db.propertyKeys",
    "db.relationshipTypes",
    "db.schema.nodeTypeProperties",
    "db.schema.relTypeProperties",
    "db.schema.visualization",
)


class QueryError(FramebridgeError):
    """A query that is wrong, or does more than read."""


@dataclass(frozen=True)
class Answer:
    columns: list[str]
    records: list[list[Any]]  # the driver's values, nodes and paths included
    cut: bool  # whether the query had more rows

    def rows(self) -> list[Row]:
        """One object a row, of values that JSON can hold."""
        try:
            return [dict(zip(self.columns, map(plain, row), strict=True)) for row in self.records]
        except RecursionError as error:
            raise QueryError("The result is nested too deeply to be shown.") from error


def run_read_only(graph: Graph, query: str, *, max_rows: int, seconds: float) -> Answer:
    if len(query) > MAX_QUERY_LENGTH:
        raise QueryError(f"The query is longer than {MAX_QUERY_LENGTH:,} characters.")
    if not query.strip():
        raise QueryError("The query is empty.")
    if max(accumulate((c in "([{") - (c in ")]}") for c in query)) > MAX_NESTING:
        raise QueryError(f"The query has more than {MAX_NESTING} brackets inside each other.")
    with graph.session(neo4j.READ_ACCESS) as session:
        try:
            with session.begin_transaction(timeout=seconds) as transaction:
                _check(transaction, query)
                result = transaction.run(query)
                records = [list(record) for record in result.fetch(max_rows + 1)]
                answer = Answer(list(result.keys()), records[:max_rows], len(records) > max_rows)
                transaction.rollback()
                return answer
        except neo4j.exceptions.AuthError:
            raise
        except neo4j.exceptions.ClientError as error:
            raise QueryError(_explain(error, seconds)) from error


def plain(value: Any) -> Any:
    """A value as JSON can hold it: nodes and edges become their properties, paths lists."""
    match value:
        case Node() | Relationship() | dict():
            return {key: plain(item) for key, item in value.items()}
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return plain([value.start_node, *(item for step in steps for item in step)])
        case list():
            return [plain(item) for item in value]
        case float() if value - value != 0:  # NaN or infinite
            return None
        case None | bool() | int() | float() | str():
            return value
    return str(value)


def _check(transaction: neo4j.Transaction, query: str) -> None:
    summary = transaction.run(f"EXPLAIN {query}").consume()
    if summary.query_type != "r" or not summary.plan:
        raise QueryError("Only queries that read the graph can be run here.")
    # A plugin's functions, such as APOC's, can run other Cypher or read files.
    plugins = transaction.run("SHOW USER DEFINED FUNCTIONS YIELD name").value()
    for operator, details in _steps(summary.plan):
        if operator in _REFUSED_OPERATORS:
            raise QueryError(f"A query here may not {_REFUSED_OPERATORS[operator]}.")
        if operator == "ProcedureCall" and details.partition("(")[0] not in _PROCEDURES:
            raise QueryError(f"A query here may call only {', '.join(_PROCEDURES)}.")
        if any(f"{name.lower()}(" in details.lower() for name in plugins):
            raise QueryError("A query here may not call a plugin's functions.")


def _steps(plan: dict[str, Any]) -> Iterator[tuple[str, str]]:
    yield plan["operatorType"].partition("@")[0], plan["args"].get("Details", "")
    for child in plan.get("children", ()):
        yield from _steps(child)


def _explain(error: neo4j.exceptions.ClientError, seconds: float) -> str:
    message = error.message or ""
    if "TimedOut" in (error.code or ""):
        return f"The query was stopped after {seconds:g} seconds."
    if "conflicting values for execution mode" in message:
        return "PROFILE cannot be used here. Leave it out."
    return message.replace('"EXPLAIN ', '"', 1).replace("\n" + " " * len("EXPLAIN "), "\n", 1)
