"""Read stored lexicons back."""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import starmap
from sys import intern

from framebridge.errors import FramebridgeError
from framebridge.graph.connection import Graph, Row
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
)

LEMMAS = "lemmas_"  # a Synset has one property a language, such as lemmas_ko

_BY_ID = """MATCH (frame:Frame) USING INDEX SEEK frame:Frame(id)
    WHERE frame.id IN $ids AND frame:Framebridge"""
# Lists in the order of the model's fields are read twice as fast as maps of properties.
_RETURN_FRAMES = """
RETURN frame.position AS position, frame.core_sets AS core_sets,
    [frame.name, coalesce(frame.definition, ''), coalesce(frame.number, ''),
     coalesce(frame.english_name, ''), coalesce(frame.note, ''), coalesce(frame.semantic_types, [])
    ] AS fields,
    [(frame)-[:HAS_ROLE]->(role) | [
        role.position, role.name, role.core, coalesce(role.definition, ''),
        coalesce(role.function, ''), coalesce(role.semantic_types, []),
        coalesce(role.preferences, []), [(role)-[f:FILLED]->(s) | [f.kind, s.id, f.concepts]]
    ]] AS roles,
    [(unit)-[:EVOKES]->(frame) | [
        unit.position, unit.lemma, coalesce(unit.pos, ''), coalesce(unit.definition, ''),
        coalesce(unit.name, ''), [(unit)-[m:MEANS]->(s) | [s.id, m.basis, m.rank, m.frequency]]
    ]] AS units"""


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
    return _frame(rows[0]) if rows else None


def has_frame(graph: Graph, frame: str) -> bool:
    return bool(graph.read("MATCH (f:Frame:Framebridge {id: $frame}) RETURN 1", frame=frame))


def list_frame_ids(graph: Graph) -> list[str]:
    return graph.read("MATCH (frame:Frame:Framebridge) RETURN collect(frame.id) AS ids")[0]["ids"]


def list_frame_names(graph: Graph) -> list[Row]:
    """Each loaded resource, with its language and the names of its frames."""
    return graph.read(
        """MATCH (resource:Resource:Framebridge)<-[:IN]-(frame:Frame)
        RETURN resource.name AS resource, resource.language AS language,
            collect(frame.name) AS frames"""
    )


def read_outlines(graph: Graph, name: str, only: Collection[str] | None = None) -> list[Frame]:
    """A resource's frames, or `only` some, with nothing but their names and their roles'."""
    match = "MATCH (frame:Frame:Framebridge {resource: $name})" if only is None else _BY_ID
    ids = [frame_id(name, frame) for frame in only or ()]
    query = f"""{match}
        WITH frame, [(frame)-[:HAS_ROLE]->(role) | role.name] AS roles
        RETURN collect([frame.name, frame.english_name, roles]) AS frames"""
    return [
        Frame(own, english_name=english or "", roles=list(map(Role, roles)))
        for own, english, roles in graph.read(query, name=name, ids=ids)[0]["frames"]
    ]


def read_names(graph: Graph, name: str) -> Lexicon:
    """A stored lexicon with only the outlines of its frames."""
    return Lexicon(_resource(graph, name), read_outlines(graph, name))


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
    sense = cache(Sense)  # Many units have one sense, which is then held once.
    placed = {row["position"]: _frame(row, sense) for row in graph.rows(query, {"name": name})}
    return [placed[position] for position in sorted(placed)]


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
    languages = "en", resource.language
    (row,) = graph.read(
        """MATCH (:Frame:Framebridge {resource: $name})-[:EVOKES|HAS_ROLE]-()-[:MEANS|FILLED]->(s)
        WITH DISTINCT s RETURN collect([
            s.id, coalesce(s.gloss, ''), coalesce(s.babelnet, ''), [key IN $lemmas | s[key]],
            coalesce(s.hypernyms, []), coalesce(s.relatives, [])
        ]) AS synsets""",
        name=resource.name,
        lemmas=[LEMMAS + code for code in languages],
    )
    synsets = {}
    for id, gloss, babelnet, lists, hypernyms, relatives in sorted(row["synsets"]):
        lemmas = {code: words for code, words in zip(languages, lists, strict=True) if words}
        synsets[id] = Synset(id, gloss, babelnet, lemmas, hypernyms, relatives)
    return synsets


def _resource(graph: Graph, name: str) -> Resource:
    stored = read_resource(graph, name)
    return Resource(**{key: stored[key] for key in Resource.__slots__})


def _frame(row: Row, sense: Callable[..., Sense] = Sense) -> Frame:
    frame = Frame(*row["fields"])
    frame.core_sets = [names.split("\t") for names in row["core_sets"] or ()]
    frame.roles = [
        Role(
            intern(name), core, definition, function, types, liked, sorted(starmap(Filler, fillers))
        )
        for _, name, core, definition, function, types, liked, fillers in sorted(row["roles"])
    ]
    frame.units = [
        LexicalUnit(intern(lemma), pos, definition, intern(name), sorted(starmap(sense, senses)))
        for _, lemma, pos, definition, name, senses in sorted(row["units"])
    ]
    return frame
