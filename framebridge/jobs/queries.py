"""Users' own Cypher."""

from framebridge.graph.connection import Row
from framebridge.graph.guard import QueryError, run_read_only
from framebridge.jobs.workspace import Workspace

MAX_ROWS = 2_000_000


def cypher(workspace: Workspace, query: str, *, seconds: float = 120) -> list[Row]:
    """Run a read-only query. Each row is a dictionary, and nodes are their properties."""
    answer = run_read_only(workspace.graph, query, max_rows=MAX_ROWS, seconds=seconds)
    if answer.cut:
        raise QueryError(f"The query has more than {MAX_ROWS:,} rows. Add a LIMIT.")
    return answer.rows()
