"""Queries for a few of a run's matches."""

from collections.abc import Sequence

from framebridge.graph.connection import Graph, Row


def best_matches(
    graph: Graph, run: Row, frames: Sequence[str], method: str, top: int, *, of_targets: bool
) -> list[Row]:
    """The `top` stored matches by one method of each source frame, or of each target frame.

    A row has the ids of the `source` and the `target`, and the `score`.
    """
    return graph.read(
        f"""UNWIND $frames AS id
        MATCH (frame:Frame {{id: id}}) USING INDEX SEEK frame:Frame(id) WHERE frame:Framebridge
        CALL (frame) {{
            MATCH (frame){"<" * of_targets}-[edge:ALIGNED]-{">" * (not of_targets)}()
            WHERE edge.run = $run AND edge[$key] > 0
            RETURN edge ORDER BY edge[$key] DESC, edge.score DESC LIMIT $top
        }}
        RETURN startNode(edge).id AS source, endNode(edge).id AS target, edge[$key] AS score""",
        frames=list(frames),
        run=run["id"],
        key=_key(method),
        top=top,
    )


def strongest_matches(graph: Graph, run: Row, method: str, limit: int) -> list[Row]:
    """The best of all the run's stored matches by one method, in rows of the same kind."""
    return graph.read(
        """MATCH (frame:Frame:Framebridge {resource: $source})-[edge:ALIGNED]->()
        WHERE edge.run = $run AND edge[$key] > 0
        WITH frame, edge ORDER BY edge[$key] DESC, edge.score DESC LIMIT $limit
        RETURN frame.id AS source, endNode(edge).id AS target, edge[$key] AS score""",
        source=run["source"],
        run=run["id"],
        key=_key(method),
        limit=limit,
    )


def likely_matches(graph: Graph, run: Row, least: float) -> list[Row]:
    """A run's first candidates that score `least`, and its linked ones, with their role pairs."""
    return graph.read(
        """MATCH (a:Frame:Framebridge {resource: $source})-[edge:ALIGNED {run: $run}]->(b:Frame)
        WHERE (edge.rank = 1 AND edge.score >= $least) OR EXISTS { (a)-[:LINKED]-(b) }
        RETURN a.name AS source, b.name AS target, COLLECT {
            MATCH (a)-[:HAS_ROLE]->(x)-[pair:ALIGNED {run: $run}]->(y)<-[:HAS_ROLE]-(b)
            RETURN [x.name, y.name] ORDER BY pair.score
        } AS roles ORDER BY edge.score DESC, source""",
        source=run["source"],
        run=run["id"],
        least=least,
    )


def _key(method: str) -> str:
    return "score" if method == "combined" else method
