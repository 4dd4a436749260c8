"""Results on parallel text: a Study node each. Divergences add PARALLEL edges and their pairs."""

import json
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from uuid import uuid4

from framebridge.errors import FramebridgeError
from framebridge.graph.connection import Graph, Row
from framebridge.graph.writer import Statement, Writer, discard_run
from framebridge.model import frame_id

_STUDY = "MATCH (study:Study:Framebridge {name: $name, kind: $kind})"


def band(direction: str, frame: str, counterpart: str, category: str) -> str:
    """The key under which the sentence pairs behind one row of frame pairs are found."""
    return "\t".join((direction, frame, counterpart, category))


def replace_study(
    writer: Writer,
    name: str,
    report: Row,
    resources: tuple[str, str] | None = None,
    edges: Iterable[tuple[str, str, Row]] = (),
    pairs: Iterable[Row] = (),
) -> None:
    """Store a report in place of any of its name and kind. An edge is two frames and its counts."""
    run, (source, target) = uuid4().hex[:12], resources or ("", "")
    study = {
        "name": name,
        "kind": report["kind"],
        "run": run,
        "source": source,
        "target": target,
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "report": json.dumps(report, ensure_ascii=False),
    }
    writer.begin_run(run, source)
    writer.stage("CREATE (study:Framebridge:StagedStudy) SET study = row", [study])
    writer.stage(
        """MATCH (a:Frame {id: row[0]}) USING INDEX SEEK a:Frame(id) WHERE a:Framebridge
        MATCH (b:Frame {id: row[1]}) USING INDEX SEEK b:Frame(id) WHERE b:Framebridge
        CREATE (a)-[edge:PARALLEL]->(b) SET edge = row[2]""",
        (
            (frame_id(source, a), frame_id(target, b), counts | {"corpus": name, "run": run})
            for a, b, counts in edges
        ),
    )
    writer.stage(
        """MATCH (study:Framebridge:StagedStudy)
        CREATE (pair:Framebridge:StagedSentencePair)-[:IN]->(study) SET pair = row""",
        (_pair_row(position, pair) for position, pair in enumerate(pairs)),
        size=500,
    )
    writer.commit(_retire(writer.graph, name, report["kind"]), run=run)


def remove_studies(writer: Writer, name: str) -> None:
    """Remove every result of one name."""
    kinds = [study["kind"] for study in list_studies(writer.graph) if study["name"] == name]
    if not kinds:
        raise FramebridgeError(f"Nothing is stored as '{name}'. See `framebridge corpus list`.")
    writer.commit([step for kind in kinds for step in _retire(writer.graph, name, kind)])


def list_studies(graph: Graph) -> list[Row]:
    return graph.read(
        """MATCH (s:Study:Framebridge)
        RETURN s.name AS name, s.kind AS kind, s.source AS source, s.target AS target,
            s.created AS created ORDER BY name, kind"""
    )


def read_report(graph: Graph, name: str, kind: str) -> Row:
    for row in graph.read(f"{_STUDY} RETURN study.report AS report", name=name, kind=kind):
        return json.loads(row["report"])
    raise FramebridgeError(f"No {kind} are stored as '{name}'. See `framebridge corpus list`.")


def read_pairs(
    graph: Graph, name: str, key: str, skip: int = 0, limit: int = 10
) -> tuple[int, list[Row]]:
    """How many sentence pairs are behind a band, and some of them, in the order of the text."""
    (row,) = graph.read(
        f"""{_STUDY}<-[:IN]-(pair:SentencePair) WHERE $key IN pair.bands
        WITH pair ORDER BY pair.position WITH collect(pair) AS pairs
        RETURN size(pairs) AS total, [pair IN pairs[$skip..$skip + $limit] | pair.data] AS data""",
        name=name,
        kind="divergences",
        key=key,
        skip=skip,
        limit=limit,
    )
    return row["total"], [json.loads(data) for data in row["data"]]


def parallel_counts(graph: Graph, source: str, target: str) -> dict[tuple[str, str], int]:
    """How often a frame of `source` and one of `target` translate each other, in all corpora."""
    counts: dict[tuple[str, str], int] = defaultdict(int)
    for row in graph.read(
        """MATCH (study:Study:Framebridge) WITH collect(study.run) AS runs
        MATCH (a:Frame:Framebridge {resource: $source})-[edge:PARALLEL]-(b:Frame)
        WHERE b.resource = $target AND edge.run IN runs
        RETURN a.name AS source, b.name AS target, edge.count AS count""",
        source=source,
        target=target,
    ):
        counts[row["source"], row["target"]] += row["count"]
    return dict(counts)


def _pair_row(position: int, pair: Row) -> Row:
    return {
        "position": position,
        "source": pair["source"]["text"],
        "target": pair["target"]["text"],
        "bands": sorted({band_of(finding) for finding in pair["findings"]}),
        "data": json.dumps(pair, ensure_ascii=False),
    }


def band_of(finding: Row) -> str:
    counterpart = finding["counterpart"]["frame"] if finding["counterpart"] else ""
    return band(
        finding["direction"], finding["predicate"]["frame"], counterpart, finding["category"]
    )


def _retire(graph: Graph, name: str, kind: str) -> list[Statement]:
    which = {"name": name, "kind": kind}
    old = graph.read(f"{_STUDY} RETURN study.run AS run, study.source AS source", **which)
    return [
        *(discard_run(**study) for study in old),
        (f"{_STUDY}<-[:IN]-(pair) REMOVE pair:SentencePair SET pair:Retired", which),
        (f"{_STUDY} REMOVE study:Study SET study:Retired", which),
    ]
