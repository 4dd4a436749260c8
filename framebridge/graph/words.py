"""What searching reads from the graph."""

from framebridge.graph.connection import Graph, Row


def read_terms(graph: Graph, resource: str) -> tuple[list[str], list[str]]:
    """The distinct lemmas of a resource, and the names of its frames.

    Each comes as one list in one row, which is several times faster than a row for each.
    """
    (row,) = graph.read(
        """RETURN COLLECT {
            MATCH (:Frame:Framebridge {resource: $resource})<-[:EVOKES]-(unit)
            RETURN DISTINCT unit.lemma
        } AS lemmas, COLLECT {
            MATCH (frame:Frame:Framebridge {resource: $resource}) RETURN frame.name
        } AS names""",
        resource=resource,
    )
    return row["lemmas"], row["names"]


def read_entries(graph: Graph, lemmas: list[str], frames: list[str]) -> list[Row]:
    """The units that have these lemmas, in any resource, and the frames that have these ids."""
    return graph.read(
        """CALL () {
            MATCH (unit:LexicalUnit) USING INDEX SEEK unit:LexicalUnit(lemma)
            WHERE unit.lemma IN $lemmas
            MATCH (unit)-[:EVOKES]->(frame:Frame:Framebridge) RETURN unit, frame
            UNION ALL
            MATCH (frame:Frame) USING INDEX SEEK frame:Frame(id)
            WHERE frame.id IN $frames AND frame:Framebridge RETURN null AS unit, frame
        }
        RETURN DISTINCT frame.resource AS resource, frame.id AS frame_id, frame.name AS frame,
            coalesce(unit.lemma, '') AS lemma, coalesce(unit.pos, '') AS pos,
            coalesce(unit.definition, frame.definition, '') AS definition""",
        lemmas=lemmas,
        frames=frames,
    )
