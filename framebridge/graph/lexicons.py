"""Store a lexicon, read it back, and remove it."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from operator import itemgetter

from framebridge.errors import FramebridgeError
from framebridge.graph import examples, links
from framebridge.graph.connection import Graph, Row
from framebridge.graph.writer import Statement, Writer
from framebridge.model import (
    Filler,
    Frame,
    LexicalUnit,
    Lexicon,
    Relation,
    Resource,
    Role,
    Sense,
    Synset,
    frame_id,
    role_id,
)

_FRAME = ("name", "definition", "number", "english_name", "note", "semantic_types")
_ROLE = ("name", "core", "definition", "function", "semantic_types", "preferences")
_UNIT = ("lemma", "pos", "definition", "name")
_SYNSET = ("id", "gloss", "babelnet", "hypernyms", "relatives")
_LEMMAS = "lemmas_"  # a Synset has one property a language, such as lemmas_ko
_COMPUTED_EDGES = (("Frame", "ALIGNED"), ("Role", "ALIGNED"), ("Frame", "PARALLEL"))

_STAGE_FRAME = """
MATCH (resource) WHERE elementId(resource) = $resource
CREATE (frame:Framebridge:StagedFrame)-[:IN]->(resource) SET frame = row.frame
WITH row, frame
CALL (row, frame) {
    UNWIND row.roles AS given
    CREATE (frame)-[:HAS_ROLE]->(role:Framebridge:StagedRole) SET role = given.role
    WITH role, given UNWIND given.fillers AS filler
    MATCH (synset:Synset {id: filler[1]}) USING INDEX SEEK synset:Synset(id)
    WHERE synset:Framebridge
    CREATE (role)-[:FILLED {kind: filler[0], concepts: filler[2]}]->(synset)
}
CALL (row, frame) {
    UNWIND row.units AS given
    CREATE (unit:Framebridge:StagedLexicalUnit)-[:EVOKES]->(frame) SET unit = given.unit
    WITH unit, given UNWIND given.senses AS sense
    MATCH (synset:Synset {id: sense[0]}) USING INDEX SEEK synset:Synset(id)
    WHERE synset:Framebridge
    CREATE (unit)-[:MEANS {basis: sense[1], rank: sense[2], frequency: sense[3]}]->(synset)
}"""

_RETURN_FRAMES = """
RETURN properties(frame) AS frame,
    COLLECT {
        MATCH (frame)-[:HAS_ROLE]->(role)
        RETURN [properties(role), [(role)-[f:FILLED]->(s) | [f.kind, s.id, f.concepts]]]
        ORDER BY role.position
    } AS roles,
    COLLECT {
        MATCH (unit)-[:EVOKES]->(frame)
        RETURN [properties(unit), [(unit)-[m:MEANS]->(s) | [s.id, m.basis, m.rank, m.frequency]]]
        ORDER BY unit.position
    } AS units
ORDER BY frame.position"""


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
    writer.stage(_STAGE_FRAME, _frame_rows(lexicon), size=100, **staged)
    _stage_relations(writer, lexicon)
    examples.stage_examples(writer, lexicon, "StagedFrame")
    replaces = any(stored["name"] == name for stored in list_resources(writer.graph))
    if replaces:
        _carry_over_edges(writer.graph, name)
    relink = links.relink(writer.graph, name, lexicon.links, lexicon)
    writer.commit(_retire(name) if replaces else [], relink)


def remove_lexicon(writer: Writer, name: str) -> None:
    """Remove a resource with its alignments, their gold files and the links it states."""
    read_resource(writer.graph, name)
    runs = "MATCH (run:Run:Framebridge) WHERE $name IN [run.source, run.target] DETACH DELETE run"
    gold = """MATCH (n:Framebridge:StatedLinks)
        WHERE n.by STARTS WITH 'gold:' AND $name IN n.resources DELETE n"""
    own = [(query, {"name": name}) for query in (runs, gold)]
    writer.commit([*_retire(name), *own], links.relink(writer.graph, name, []))


def list_resources(graph: Graph) -> list[Row]:
    """The properties of each loaded resource: what it is, its counts and its digests."""
    query = "MATCH (r:Resource:Framebridge) RETURN properties(r) AS resource ORDER BY r.name"
    return [row["resource"] for row in graph.read(query)]


def read_resource(graph: Graph, name: str) -> Row:
    loaded = {resource["name"]: resource for resource in list_resources(graph)}
    if name not in loaded:
        raise FramebridgeError(
            f"No resource called '{name}' is loaded (loaded: {', '.join(loaded) or 'none'}). "
            "See `framebridge resources` and `framebridge load --help`."
        )
    return loaded[name]


def count_stored(graph: Graph, name: str) -> dict[str, int]:
    """Count a resource's nodes and edges in the graph itself."""
    query = """MATCH (f:Frame:Framebridge {resource: $name})
        RETURN count(f) AS frames,
            sum(COUNT { (f)-[:HAS_ROLE]->() }) AS roles,
            sum(COUNT { ()-[:EVOKES]->(f) }) AS units,
            sum(COUNT { (f)-[:RELATED]->() }) AS relations,
            sum(COUNT { (f)-[:HAS_ROLE]->()-[:RELATED]->() }) AS role_relations,
            sum(COUNT { (:Example)-[:ILLUSTRATES]->(f) }) AS examples"""
    return graph.read(query, name=name)[0]


def read_frame(graph: Graph, id: str) -> Frame | None:
    rows = graph.read("MATCH (frame:Frame:Framebridge {id: $id})" + _RETURN_FRAMES, id=id)
    return _frame(**rows[0]) if rows else None


def list_frame_ids(graph: Graph) -> list[str]:
    return graph.read("MATCH (frame:Frame:Framebridge) RETURN collect(frame.id) AS ids")[0]["ids"]


def read_names(graph: Graph, name: str) -> Lexicon:
    """A stored lexicon with nothing but the names of its frames and roles."""
    query = """MATCH (frame:Frame:Framebridge {resource: $name})
        WITH frame, [(frame)-[:HAS_ROLE]->(role) | role.name] AS roles
        RETURN collect([frame.name, frame.english_name, roles]) AS frames"""
    frames = [
        Frame(own, english_name=english or "", roles=list(map(Role, roles)))
        for own, english, roles in graph.read(query, name=name)[0]["frames"]
    ]
    return Lexicon(_resource(graph, name), frames)


def read_lexicon(graph: Graph, name: str) -> Lexicon:
    """A stored lexicon, without its links, sentences and defects."""
    resource = _resource(graph, name)
    with ThreadPoolExecutor() as pool:  # The server finds one part while Python builds another.
        frames = pool.submit(_read_frames, graph, name)
        relations = pool.submit(_read_relations, graph, name)
        synsets = pool.submit(_read_synsets, graph, resource)
    return Lexicon(resource, frames.result(), relations.result(), synsets=synsets.result())


def _read_frames(graph: Graph, name: str) -> list[Frame]:
    query = "MATCH (frame:Frame:Framebridge {resource: $name})" + _RETURN_FRAMES
    return [_frame(**row) for row in graph.rows(query, {"name": name})]


def _read_relations(graph: Graph, name: str) -> list[Relation]:
    rows = graph.read(
        """MATCH (child:Frame:Framebridge {resource: $name})-[r:RELATED]->(parent)
        RETURN r.type AS type, child.name AS child, parent.name AS parent,
            [(child)-[:HAS_ROLE]->(a)-[:RELATED {type: r.type}]->(b)<-[:HAS_ROLE]-(parent)
             | [a.name, b.name]] AS roles
        ORDER BY type, child, parent""",
        name=name,
    )
    return [
        Relation(row["type"], row["child"], row["parent"], sorted(map(tuple, row["roles"])))
        for row in rows
    ]


def _read_synsets(graph: Graph, resource: Resource) -> dict[str, Synset]:
    """With their lemmas in English and in the resource's language. One row is the fastest."""
    (row,) = graph.read(
        """MATCH (:Frame:Framebridge {resource: $name})-[:EVOKES|HAS_ROLE]-()-[:MEANS|FILLED]->(s)
        WITH DISTINCT s RETURN collect(properties(s)) AS synsets""",
        name=resource.name,
    )
    languages = ("en", resource.language)
    return {
        stored["id"]: Synset(
            **_known(stored, _SYNSET),
            lemmas={code: words for code in languages if (words := stored.get(_LEMMAS + code))},
        )
        for stored in sorted(row["synsets"], key=itemgetter("id"))
    }


def _resource(graph: Graph, name: str) -> Resource:
    stored = read_resource(graph, name)
    return Resource(**{key: stored[key] for key in Resource.__slots__})


def _stated(item: object, keys: tuple[str, ...]) -> Row:
    """An item's properties. Empty ones are left out, so in Cypher they are null."""
    return {key: value for key in keys if (value := getattr(item, key)) not in ("", [])}


def _known(properties: Row, keys: tuple[str, ...]) -> Row:
    return {key: properties[key] for key in keys if key in properties}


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
    lemmas = {_LEMMAS + language: words for language, words in synset.lemmas.items()}
    return _stated(synset, _SYNSET) | lemmas


def _frame_rows(lexicon: Lexicon) -> Iterator[Row]:
    name, language = lexicon.resource.name, lexicon.resource.language
    for position, frame in enumerate(lexicon.frames):
        place = {"id": frame_id(name, frame.name), "resource": name, "position": position}
        core_sets = ["\t".join(roles) for roles in frame.core_sets]  # properties cannot nest
        yield {
            "frame": _stated(frame, _FRAME) | place | {"core_sets": core_sets or None},
            "roles": [
                {
                    "role": _stated(role, _ROLE)
                    | {"id": role_id(name, frame.name, role.name), "position": index},
                    "fillers": list(map(tuple, role.fillers)),
                }
                for index, role in enumerate(frame.roles)
            ],
            "units": [
                {
                    "unit": _stated(unit, _UNIT) | {"language": language, "position": index},
                    "senses": list(map(tuple, unit.senses)),
                }
                for index, unit in enumerate(frame.units)
            ],
        }


def _frame(frame: Row, roles: list, units: list) -> Frame:
    return Frame(
        **_known(frame, _FRAME),
        core_sets=[names.split("\t") for names in frame.get("core_sets", ())],
        roles=[
            Role(**_known(role, _ROLE), fillers=sorted(map(Filler._make, fillers)))
            for role, fillers in roles
        ],
        units=[
            LexicalUnit(**_known(unit, _UNIT), senses=sorted(map(Sense._make, senses)))
            for unit, senses in units
        ],
    )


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
