"""What reviewing reads from the graph."""

from typing import NamedTuple

from framebridge.graph.connection import Graph, Row


class Candidate(NamedTuple):
    target: str
    score: float
    rank: int


def read_candidates(graph: Graph, run: Row, top: int) -> dict[str, list[Candidate]]:
    """For each source frame, its `top` best candidates and any that is linked to it, best first."""
    rows = graph.read(
        """MATCH (a:Frame:Framebridge {resource: $source})
        WITH a, [(a)-[:LINKED]-(b) | b] AS linked
        RETURN a.name AS source, [(a)-[edge:ALIGNED]->(b)
            WHERE (edge.rank <= $top OR b IN linked) AND edge.run = $run
            | [b.name, edge.score, edge.rank]] AS candidates""",
        source=run["source"],
        run=run["id"],
        top=top,
    )
    return {
        row["source"]: sorted(map(Candidate._make, row["candidates"]), key=lambda c: c.rank)
        for row in rows
    }
