"""Links that people state between resources, as LINKED edges.

A statement may name a resource that is loaded later, or again. So each stater's statements are
kept whole in a StatedLinks node, and edges are drawn from them whenever both ends are there.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple

from framebridge.graph.connection import Graph
from framebridge.graph.lexicons import read_outlines
from framebridge.graph.writer import Statement, Writer
from framebridge.model import Lexicon, Link, frame_id, role_id, turned
from framebridge.names import Inventory


def gold_stater(source: str, target: str) -> str:
    """Who states the links of the gold file that a pair was aligned with."""
    return f"gold:{source}:{target}"


def replace_links(writer: Writer, by: str, stated: Sequence[Link]) -> None:
    """Make these the links of `by`, a stater that is not a loaded resource."""
    writer.commit(after=relink(writer.graph, by, stated))


def relink(
    graph: Graph, by: str, stated: Sequence[Link], arriving: Lexicon | None = None
) -> list[Statement]:
    """The statements that replace the links of `by`, and draw others' links to a new lexicon."""
    wanted = [(by, link) for link in stated]
    inventories = {}
    if arriving:
        inventories[by] = Inventory(arriving.frames)
        for row in graph.read(
            """MATCH (n:Framebridge:StatedLinks) WHERE n.by <> $by AND $by IN n.resources
            RETURN n.by AS by, n.links AS links""",
            by=by,
        ):
            theirs = _decoded(row["links"])
            wanted += [(row["by"], link) for link in theirs if by in _resources([link])]
    for name in _resources(link for _, link in wanted) - inventories.keys():
        inventories[name] = read_inventory(graph, name, (link for _, link in wanted))

    statements: list[Statement] = [
        ("MATCH (:Framebridge)-[edge:LINKED {by: $by}]->() DELETE edge", {"by": by}),
        ("MATCH (n:Framebridge:StatedLinks {by: $by}) DELETE n", {"by": by}),
    ]
    if stated:
        record = {
            "by": by,
            "resources": sorted(_resources(stated)),
            "links": json.dumps(list(map(astuple, stated))),
        }
        statements.append(("CREATE (n:Framebridge:StatedLinks) SET n = $n", {"n": record}))
    edges = dict(_edges(wanted, inventories))
    for label in ("Frame", "Role"):
        draw = f"""UNWIND $rows AS row
            MATCH (a:{label} {{id: row[0]}}) USING INDEX SEEK a:{label}(id) WHERE a:Framebridge
            MATCH (b:{label} {{id: row[1]}}) USING INDEX SEEK b:{label}(id) WHERE b:Framebridge
            CREATE (a)-[:LINKED {{by: row[2], relation: row[3], computed: row[4]}}]->(b)"""
        rows = [
            (*key[1:], link.relation, link.computed or None)
            for key, link in edges.items()
            if key[0] == label
        ]
        statements.append((draw, {"rows": rows}))
    return statements


def read_links(graph: Graph, source: str, target: str) -> list[tuple[str, Link]]:
    """Who links frames of the two resources, and each link, read from `source` to `target`."""
    rows = graph.read(
        """MATCH (a:Frame:Framebridge {resource: $source})-[link:LINKED]-(b:Frame)
        WHERE b.resource = $target
        RETURN a.name AS source, b.name AS target, link.by AS by,
            link.relation AS relation, startNode(link) = a AS forward, link.computed AS computed,
            [(a)-[:HAS_ROLE]->(x)-[:LINKED {by: link.by}]-(y)<-[:HAS_ROLE]-(b)
             | [x.name, y.name]] AS roles
        ORDER BY source, target, by""",
        source=source,
        target=target,
    )
    return [
        (
            row["by"],
            Link(
                source,
                row["source"],
                target,
                row["target"],
                row["relation"] if row["forward"] else turned(row["relation"]),
                sorted(map(tuple, row["roles"])),
                bool(row["computed"]),
            ),
        )
        for row in rows
    ]


def read_stated(graph: Graph, by: str) -> list[Link]:
    """The links that `by` states, whether or not their frames are loaded."""
    rows = graph.read("MATCH (n:Framebridge:StatedLinks {by: $by}) RETURN n.links AS links", by=by)
    return [link for row in rows for link in _decoded(row["links"])]


def read_inventory(graph: Graph, resource: str, links: Iterable[Link]) -> Inventory:
    """Enough of a resource to resolve some links: all of it only if one is spelt otherwise."""
    ends = (((x.source_resource, x.source), (x.target_resource, x.target)) for x in links)
    named = {frame for end in ends for owner, frame in end if owner == resource}
    frames = read_outlines(graph, resource, named)
    return Inventory(frames if len(frames) == len(named) else read_outlines(graph, resource))


def _decoded(stored: str) -> list[Link]:
    return [Link(*fields) for fields in json.loads(stored)]


def _resources(links: Iterable[Link]) -> set[str]:
    return {name for link in links for name in (link.source_resource, link.target_resource)}


def _edges(
    wanted: list[tuple[str, Link]], inventories: dict[str, Inventory]
) -> Iterator[tuple[tuple[str, str, str, str], Link]]:
    """(label, source id, target id, stater) and the link, for ends that exist."""
    for by, stated in wanted:
        here, there = stated.source_resource, stated.target_resource
        if link := inventories[here].resolve(stated, inventories[there]):
            ends = frame_id(here, link.source), frame_id(there, link.target)
            yield ("Frame", *ends, by), link
            for mine, theirs in link.roles:
                ends = role_id(here, link.source, mine), role_id(there, link.target, theirs)
                yield ("Role", *ends, by), link
