"""Users' own Cypher."""

from framebridge.graph.connection import Row
from framebridge.graph.guard import QueryError, run_read_only
from framebridge.jobs.verdicts import mirror_soon
from framebridge.jobs.workspace import Workspace

MAX_ROWS = 2_000_000
_CATCH_UP = 5  # seconds


def cypher(workspace: Workspace, query: str, *, seconds: float = 120) -> list[Row]:
    """Run a read-only query. Each row is a dictionary, and nodes are their properties."""
    graph = workspace.graph
    mirror_soon(workspace, _CATCH_UP)  # The verdicts' file may have been edited, or just saved.
    answer = run_read_only(graph, query, max_rows=MAX_ROWS, seconds=seconds)
    if answer.cut:
        raise QueryError(f"The query has more than {MAX_ROWS:,} rows. Add a LIMIT.")
    return answer.rows()
