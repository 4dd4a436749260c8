"""Computed alignments in the graph: a Run node, and ALIGNED edges stamped with its id."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import groupby
from operator import attrgetter
from uuid import uuid4

from framebridge.errors import FramebridgeError
from framebridge.graph.connection import Graph, Row
from framebridge.graph.writer import Writer, discard_run
from framebridge.matches import FrameMatch, RoleMatch
from framebridge.model import frame_id, role_id

_RUNS = """MATCH (run:Run:Framebridge)
    MATCH (source:Resource:Framebridge {name: run.source})
    MATCH (target:Resource:Framebridge {name: run.target})
    RETURN run {.*, evaluation: null,
        stale: run.source_digest <> source.digest OR run.target_digest <> target.digest} AS run
    ORDER BY run.source, run.target"""


def replace_alignment(
    writer: Writer,
    run: Row,
    frames: Iterable[FrameMatch],
    roles: Iterable[RoleMatch],
    evaluation: Row | None,
) -> None:
    """Make this the one alignment of run["source"] with run["target"]."""
    source, target, stamp = run["source"], run["target"], uuid4().hex[:12]
    writer.begin_run(stamp, source)
    methods = run["methods"]
    frame_rows = (
        (
            frame_id(source, name),
            [
                (
                    frame_id(target, m.target),
                    m.score,
                    m.rank,
                    m.relation or None,
                    *map(m.scores.get, methods),
                )
                for m in matches
            ],
        )
        for name, matches in groupby(frames, attrgetter("source"))
    )
    role_rows = (
        (
            role_id(source, m.source, m.source_role),
            [(role_id(target, m.target, m.target_role), m.score)],
        )
        for m in roles
    )
    for label, keys, rows, size in (
        ("Frame", ["score", "rank", "relation", *methods], frame_rows, max(1, 1000 // run["top"])),
        ("Role", ["score"], role_rows, 5000),
    ):
        # Values go as lists, and not as maps, in which each edge would repeat the keys.
        properties = ", ".join(f"`{key}`: edge[{i}]" for i, key in enumerate(keys, 1))
        writer.stage(
            f"""MATCH (a:{label} {{id: row[0]}}) USING INDEX SEEK a:{label}(id) WHERE a:Framebridge
            UNWIND row[1] AS edge
            MATCH (b:{label} {{id: edge[0]}}) USING INDEX SEEK b:{label}(id) WHERE b:Framebridge
            CREATE (a)-[:ALIGNED {{run: $run, {properties}}}]->(b)""",
            rows,
            size,
            run=stamp,
        )
    node = run | {
        "id": stamp,
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "evaluation": evaluation and json.dumps(evaluation),
    }
    old = find_run(writer.graph, source, target)
    replace = """MERGE (run:Run:Framebridge {source: $run.source, target: $run.target})
        SET run = $run"""
    discard = [discard_run(old["id"], source)] if old else []
    writer.commit([*discard, (replace, {"run": node})], run=stamp)


def list_runs(graph: Graph) -> list[Row]:
    """Each current Run without its evaluation. It is `stale` if a resource changed since."""
    return [row["run"] for row in graph.read(_RUNS)]


def find_run(graph: Graph, source: str, target: str) -> Row | None:
    runs = list_runs(graph)
    return next((run for run in runs if (run["source"], run["target"]) == (source, target)), None)


def read_run(graph: Graph, source: str, target: str) -> Row:
    if run := find_run(graph, source, target):
        return run
    raise FramebridgeError(
        f"{source} is not aligned with {target}. Run `framebridge align {source} {target}`."
    )


def read_evaluation(graph: Graph, run: str) -> Row | None:
    """The evaluation kept on a Run, or None if the pair had no gold."""
    rows = graph.read("MATCH (run:Run:Framebridge {id: $run}) RETURN run.evaluation AS e", run=run)
    return json.loads(rows[0]["e"]) if rows and rows[0]["e"] else None


def read_frame_matches(graph: Graph, run: Row, frame: str | None = None) -> list[FrameMatch]:
    """A run's candidates for all its source frames, or for one, best first."""
    rows = graph.rows(
        f"""{_sources(frame)} RETURN a.name AS source,
            [(a)-[edge:ALIGNED {{run: $run}}]->(b:Frame) | [b.name, properties(edge)]] AS edges""",
        {"source": run["source"], "run": run["id"], "frame": frame},
    )
    matches = [
        FrameMatch(
            row["source"],
            target,
            edge["score"],
            edge["rank"],
            {method: edge[method] for method in run["methods"] if method in edge},
            edge.get("relation"),
        )
        for row in rows
        for target, edge in row["edges"]
    ]
    return sorted(matches, key=attrgetter("source", "rank", "target"))


def read_role_matches(graph: Graph, run: Row, frame: str | None = None) -> list[RoleMatch]:
    """A run's role pairs for all its source frames, or for one."""
    rows = graph.read(
        f"""{_sources(frame)}
        MATCH (a)-[:HAS_ROLE]->(x)-[edge:ALIGNED {{run: $run}}]->(y)<-[:HAS_ROLE]-(b:Frame)
        RETURN a.name AS source, b.name AS target, x.name AS source_role, y.name AS target_role,
            edge.score AS score""",
        source=run["source"],
        run=run["id"],
        frame=frame,
    )
    return sorted(RoleMatch(**row) for row in rows)


def _sources(frame: str | None) -> str:
    return f"MATCH (a:Frame:Framebridge {{resource: $source{', name: $frame' * bool(frame)}}})"
