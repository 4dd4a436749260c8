"""Store a lexicon, and remove it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict

from framebridge.errors import FramebridgeError
from framebridge.graph import examples, links
from framebridge.graph.connection import Graph, Row
from framebridge.graph.lexicons import LEMMAS, list_resources, read_resource
from framebridge.graph.writer import Statement, Writer
from framebridge.model import (
    Lexicon,
    Synset,
    frame_id,
    role_id,
)

_FRAME = ("name", "definition", "number", "english_name", "note", "semantic_types")
_SYNSET = ("id", "gloss", "babelnet", "hypernyms", "relatives")
MAX_NODES = 700_000  # Old and new change labels in one transaction, at up to 1.3 KB each.
_NODES_A_BATCH = 2500
_COMPUTED_EDGES = (("Frame", "ALIGNED"), ("Role", "ALIGNED"), ("Frame", "PARALLEL"))

# Roles and units go as lists: as maps, each would repeat its keys, and take 40% longer.
_STAGE_FRAME = """
MATCH (resource) WHERE elementId(resource) = $resource
CREATE (frame:Framebridge:StagedFrame)-[:IN]->(resource) SET frame = row.frame
WITH row, frame
CALL (row, frame) {
    UNWIND row.roles AS r
    CREATE (frame)-[:HAS_ROLE]->(role:Framebridge:StagedRole {
        position: r[0], id: r[1], name: r[2], core: r[3], definition: r[4], function: r[5],
        semantic_types: r[6], preferences: r[7]
    })
    WITH role, r UNWIND r[8] AS filler
    MATCH (synset:Synset {id: filler[1]}) USING INDEX SEEK synset:Synset(id)
    WHERE synset:Framebridge
    CREATE (role)-[:FILLED {kind: filler[0], concepts: filler[2]}]->(synset)
}
CALL (row, frame) {
    UNWIND row.units AS u
    CREATE (frame)<-[:EVOKES]-(unit:Framebridge:StagedLexicalUnit {
        position: u[0], lemma: u[1], pos: u[2], definition: u[3], name: u[4], language: $language
    })
    WITH unit, u UNWIND u[5] AS sense
    MATCH (synset:Synset {id: sense[0]}) USING INDEX SEEK synset:Synset(id)
    WHERE synset:Framebridge
    CREATE (unit)-[:MEANS {basis: sense[1], rank: sense[2], frequency: sense[3]}]->(synset)
}"""


def replace_lexicon(writer: Writer, lexicon: Lexicon, summary: Row) -> None:
    """Store a lexicon in place of any of its name. `summary` goes on its Resource node.

    Alignments of frames and roles that keep their names stay, and their Runs become stale.
    """
    name = lexicon.resource.name
    _store_synsets(writer, lexicon)
    (staged,) = writer.stage(
        "CREATE (n:Framebridge:StagedResource) SET n = row RETURN elementId(n) AS resource",
        [asdict(lexicon.resource) | summary],
    )
    size = 1 + _NODES_A_BATCH * len(lexicon.frames) // max(1, _entries(lexicon))
    writer.stage(
        _STAGE_FRAME, _frame_rows(lexicon), size, **staged, language=lexicon.resource.language
    )
    _stage_relations(writer, lexicon)
    examples.stage_examples(writer, lexicon, "StagedFrame")
    replaces = any(stored["name"] == name for stored in list_resources(writer.graph))
    if replaces:
        _carry_over_edges(writer.graph, name)
    relink = links.relink(writer.graph, name, lexicon.links, lexicon)
    writer.commit(_retire(name) if replaces else [], relink)


def check_size(lexicon: Lexicon) -> None:
    nodes = _entries(lexicon) + sum(len(sentence.annotations) for sentence in lexicon.sentences)
    if nodes > MAX_NODES:
        raise FramebridgeError(
            f"{lexicon.resource.name} has {nodes:,} frames, roles, units and examples, and a "
            f"resource may have {MAX_NODES:,}. Split it, or leave out some examples."
        )


def remove_lexicon(writer: Writer, name: str) -> None:
    """Remove a resource with its alignments, their gold files and the links it states."""
    read_resource(writer.graph, name)
    runs = "MATCH (run:Run:Framebridge) WHERE $name IN [run.source, run.target] DETACH DELETE run"
    gold = """MATCH (n:Framebridge:StatedLinks)
        WHERE n.by STARTS WITH 'gold:' AND $name IN n.resources DELETE n"""
    own = [(query, {"name": name}) for query in (runs, gold)]
    writer.commit([*_retire(name), *own], links.relink(writer.graph, name, []))


def _entries(lexicon: Lexicon) -> int:
    return sum(1 + len(frame.roles) + len(frame.units) for frame in lexicon.frames)


def _stated(item: object, keys: tuple[str, ...]) -> Row:
    """An item's properties. Empty ones are left out, so in Cypher they are null."""
    return {key: value for key in keys if (value := getattr(item, key)) not in ("", [])}


def _store_synsets(writer: Writer, lexicon: Lexicon) -> None:
    """Resources share synsets, so these are not staged. The sweep takes any that stay unused."""
    rows = {id: _synset_row(synset) for id, synset in lexicon.synsets.items()}
    for batch in writer.stage(
        """MATCH (n:Synset {id: row.id}) USING INDEX SEEK n:Synset(id) WHERE n:Framebridge
        SET n += row RETURN collect(row.id) AS known""",
        list(rows.values()),
    ):
        for id in batch["known"]:
            del rows[id]
    writer.stage("CREATE (n:Synset:Framebridge) SET n = row", rows.values())


def _synset_row(synset: Synset) -> Row:
    lemmas = {LEMMAS + language: words for language, words in synset.lemmas.items()}
    return _stated(synset, _SYNSET) | lemmas


def _frame_rows(lexicon: Lexicon) -> Iterator[Row]:
    name = lexicon.resource.name
    for position, frame in enumerate(lexicon.frames):
        place = {"id": frame_id(name, frame.name), "resource": name, "position": position}
        core_sets = ["\t".join(roles) for roles in frame.core_sets]  # properties cannot nest
        yield {
            "frame": _stated(frame, _FRAME) | place | {"core_sets": core_sets or None},
            "roles": [
                (
                    *(n, role_id(name, frame.name, r.name), r.name, r.core),
                    *(r.definition or None, r.function or None),
                    *(r.semantic_types or None, r.preferences or None),
                    [tuple(filler) for filler in r.fillers],
                )
                for n, r in enumerate(frame.roles)
            ],
            "units": [
                (
                    *(n, u.lemma, u.pos or None, u.definition or None, u.name or None),
                    [tuple(sense) for sense in u.senses],
                )
                for n, u in enumerate(frame.units)
            ],
        }


def _stage_relations(writer: Writer, lexicon: Lexicon) -> None:
    name = lexicon.resource.name
    rows = defaultdict(list)
    for relation in lexicon.relations:
        child, parent = relation.child, relation.parent
        rows["Frame"].append((frame_id(name, child), frame_id(name, parent), relation.type))
        rows["Role"] += [
            (role_id(name, child, mine), role_id(name, parent, theirs), relation.type)
            for mine, theirs in relation.roles
        ]
    for label, edges in rows.items():
        writer.stage(
            f"""MATCH (child:Staged{label} {{id: row[0]}}) USING INDEX SEEK child:Staged{label}(id)
            MATCH (parent:Staged{label} {{id: row[1]}}) USING INDEX SEEK parent:Staged{label}(id)
            CREATE (child)-[:RELATED {{type: row[2]}}]->(parent)""",
            edges,
        )


def _carry_over_edges(graph: Graph, name: str) -> None:
    """Copy computed edges from the frames and roles about to be retired to their successors."""
    for label, kind in _COMPUTED_EDGES:
        graph.write(
            f"""MATCH (:Frame:Framebridge {{resource: $name}})-[:HAS_ROLE*0..1]->(old:{label})
            MATCH (old)-[edge:{kind}]-(:{label}) WITH DISTINCT edge
            CALL (edge) {{
                WITH edge, startNode(edge) AS a, endNode(edge) AS b
                OPTIONAL MATCH (new_a:Staged{label} {{id: a.id}})
                USING INDEX SEEK new_a:Staged{label}(id)
                OPTIONAL MATCH (new_b:Staged{label} {{id: b.id}})
                USING INDEX SEEK new_b:Staged{label}(id)
                WITH edge,
                    CASE WHEN a.id STARTS WITH $prefix THEN new_a ELSE a END AS source,
                    CASE WHEN b.id STARTS WITH $prefix THEN new_b ELSE b END AS target
                WHERE source IS NOT NULL AND target IS NOT NULL
                CREATE (source)-[copy:{kind}]->(target) SET copy = properties(edge)
            }} IN TRANSACTIONS OF 5000 ROWS""",
            name=name,
            prefix=frame_id(name, ""),
        )


def _retire(name: str) -> list[Statement]:
    frames = "MATCH (frame:Frame:Framebridge {resource: $name})"
    queries = [
        examples.RETIRE,
        f"{frames}-[:HAS_ROLE]->(n) REMOVE n:Role SET n:Retired",
        f"{frames}<-[:EVOKES]-(n) REMOVE n:LexicalUnit SET n:Retired",
        f"{frames} REMOVE frame:Frame SET frame:Retired",
        "MATCH (n:Resource:Framebridge {name: $name}) REMOVE n:Resource SET n:Retired",
    ]
    return [(query, {"name": name}) for query in queries]
