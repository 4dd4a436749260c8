"""Queries that find frames and read one at a time, for people who browse."""

import re

from framebridge.graph.connection import Graph, Row


def read_stamps(graph: Graph) -> list[Row]:
    """Rows that change whenever a resource, an alignment or a corpus study does."""
    return graph.read(
        """MATCH (n:Resource:Framebridge)
        RETURN n.name AS name, [n.digest, n.examples] AS stamp ORDER BY name
        UNION ALL MATCH (n:Run:Framebridge)
        RETURN n.id AS name, [n.n, n.accuracy] AS stamp ORDER BY name
        UNION ALL MATCH (n:Study:Framebridge) RETURN n.run AS name, [] AS stamp ORDER BY name"""
    )


def read_frame_names(graph: Graph, resource: str) -> list[str]:
    query = "MATCH (f:Frame:Framebridge {resource: $resource}) RETURN collect(f.name) AS names"
    return sorted(graph.read(query, resource=resource)[0]["names"])


def find_frame_names(graph: Graph, resource: str, text: str, limit: int) -> list[str]:
    """Names that hold the text, whatever its case and with spaces for underscores."""
    rows = graph.read(
        """MATCH (frame:Frame:Framebridge {resource: $resource})
        WITH frame.name AS name, replace(toLower(frame.name), '_', ' ') AS folded
        WHERE folded CONTAINS $text
        RETURN name ORDER BY NOT folded STARTS WITH $text, size(name), name LIMIT $limit""",
        resource=resource,
        text=text.lower().replace("_", " "),
        limit=limit,
    )
    return [row["name"] for row in rows]


def find_lemmas(graph: Graph, resource: str, text: str, limit: int) -> list[str]:
    """Lemmas that start with the text, the shortest first."""
    rows = graph.read(
        """UNWIND $starts AS start
        MATCH (unit:LexicalUnit) USING INDEX SEEK unit:LexicalUnit(lemma)
        WHERE unit.lemma STARTS WITH start
        MATCH (unit)-[:EVOKES]->(frame:Frame:Framebridge {resource: $resource})
        RETURN DISTINCT unit.lemma AS lemma ORDER BY size(lemma), lemma LIMIT $limit""",
        resource=resource,
        starts=list({text, text.lower(), text.capitalize()}),
        limit=limit,
    )
    return [row["lemma"] for row in rows]


def frames_of_lemma(graph: Graph, resource: str, lemma: str) -> list[str]:
    rows = graph.read(
        """MATCH (unit:LexicalUnit {lemma: $lemma}) USING INDEX SEEK unit:LexicalUnit(lemma)
        MATCH (unit)-[:EVOKES]->(frame:Frame:Framebridge {resource: $resource})
        RETURN DISTINCT frame.id AS id ORDER BY id""",
        resource=resource,
        lemma=lemma,
    )
    return [row["id"] for row in rows]


def read_family(graph: Graph, frame: str) -> list[str]:
    """The ids of a frame, of those one relation away, and of its lemma's other rolesets."""
    roleset = re.fullmatch(r"(.+[.-])\d+", frame)
    rows = graph.read(
        """MATCH (:Frame:Framebridge {id: $frame})-[:RELATED*0..1]-(kin:Frame) RETURN kin.id AS id
        UNION UNWIND $stems AS stem
        MATCH (kin:Frame) WHERE kin.id STARTS WITH stem AND kin:Framebridge RETURN kin.id AS id""",
        frame=frame,
        stems=[roleset[1]] if roleset else [],
    )
    return sorted(row["id"] for row in rows)


def find_polysemous_lemma(graph: Graph, run: Row, senses: int) -> str | None:
    """A source lemma with about `senses` frames, which lead surely to different targets.

    A match that someone has linked counts double, so that the example shows some gold.
    """
    rows = graph.read(
        """MATCH (frame:Frame:Framebridge {resource: $source})<-[:EVOKES]-(unit)
        WITH unit.lemma AS lemma, collect(DISTINCT frame) AS frames WHERE size(frames) > 2
        WITH lemma, frames ORDER BY abs(size(frames) - $senses), lemma LIMIT 40
        UNWIND frames AS frame
        MATCH (frame)-[best:ALIGNED]->(target) WHERE best.rank = 1 AND best.run = $run
        WITH lemma, target, best.score * (1 + toInteger(EXISTS { (frame)-[:LINKED]-(target) })) AS x
        WITH lemma, target, max(x) AS score
        WITH lemma, sum(score) AS spread
        RETURN lemma ORDER BY round(spread, 3) DESC, size(lemma), lemma LIMIT 1""",
        source=run["source"],
        run=run["id"],
        senses=senses,
    )
    return rows[0]["lemma"] if rows else None


def read_lemmas(graph: Graph, resource: str) -> dict[str, list[str]]:
    """The lemma of each unit, by the name of its frame."""
    (row,) = graph.read(
        """MATCH (frame:Frame:Framebridge {resource: $resource})
        RETURN collect([frame.name, [(frame)<-[:EVOKES]-(unit) | unit.lemma]]) AS frames""",
        resource=resource,
    )
    return dict(row["frames"])


def read_glosses(graph: Graph, frames: list[str]) -> dict[str, str]:
    """A few words on each frame, by id: a roleset's definition, or else three lemmas."""
    rows = graph.read(
        """MATCH (frame:Frame) USING INDEX SEEK frame:Frame(id)
        WHERE frame.id IN $frames AND frame:Framebridge
        RETURN frame.id AS id,
            CASE WHEN frame.name =~ '.*[.-][0-9]+' THEN frame.definition END AS sense,
            COLLECT {
                MATCH (frame)<-[:EVOKES]-(unit) RETURN unit.lemma ORDER BY unit.position LIMIT 8
            } AS lemmas""",
        frames=frames,
    )
    return {r["id"]: r["sense"] or ", ".join([*dict.fromkeys(r["lemmas"])][:3]) for r in rows}


def read_relations(graph: Graph, frame: str) -> list[Row]:
    """The `type`, `child` and `parent` of each relation of the frame of this id."""
    return graph.read(
        """MATCH (:Frame:Framebridge {id: $frame})-[relation:RELATED]-(:Frame)
        RETURN DISTINCT relation.type AS type, startNode(relation).id AS child,
            endNode(relation).id AS parent
        ORDER BY type, child, parent""",
        frame=frame,
    )


def read_counterparts(graph: Graph, frame: str, top: int) -> list[Row]:
    """A frame's `top` matches in each resource that is aligned with its own, either way round.

    A row has the `resource` and `id` of the match, the edge's `source`, `target`, `score`
    and `rank`, and who has `linked` the two.
    """
    return graph.read(
        """WITH COLLECT { MATCH (run:Run:Framebridge) RETURN run.id } AS runs
        MATCH (frame:Frame:Framebridge {id: $frame})-[edge:ALIGNED]-(other:Frame)
        WHERE edge.run IN runs
        WITH frame, other, edge ORDER BY edge.score DESC
        WITH frame, other, collect(edge)[0] AS edge ORDER BY edge.score DESC
        WITH frame, other.resource AS resource, collect([other, edge])[..$top] AS best
        UNWIND best AS pair WITH frame, resource, pair[0] AS other, pair[1] AS edge
        RETURN resource, other.id AS id, edge.score AS score, edge.rank AS rank,
            startNode(edge).id AS source, endNode(edge).id AS target,
            [(frame)-[link:LINKED]-(other) | link.by] AS linked
        ORDER BY resource, score DESC""",
        frame=frame,
        top=top,
    )


def read_linked(graph: Graph, frame: str, top: int) -> list[Row]:
    """Up to `top` frames of each resource that are linked with a frame, as counterparts."""
    return graph.read(
        """MATCH (frame:Frame:Framebridge {id: $frame})-[link:LINKED]-(other:Frame)
        WITH frame, other, collect(link.by) AS linked ORDER BY other.id
        WITH frame, other.resource AS resource, collect([other.id, linked])[..$top] AS some
        UNWIND some AS one
        RETURN resource, one[0] AS id, null AS score, frame.id AS source, one[0] AS target,
            one[1] AS linked
        ORDER BY resource, id""",
        frame=frame,
        top=top,
    )


def read_synsets(graph: Graph, ids: list[str]) -> dict[str, Row]:
    """The `gloss` and English `lemmas` of synsets, by id."""
    rows = graph.read(
        """MATCH (synset:Synset) USING INDEX SEEK synset:Synset(id)
        WHERE synset.id IN $ids AND synset:Framebridge
        RETURN synset.id AS id, synset.gloss AS gloss, coalesce(synset.lemmas_en, []) AS lemmas""",
        ids=ids,
    )
    return {row["id"]: row for row in rows}
