"""Links that people state between resources, as LINKED edges.

A statement may name a resource that is loaded later, or again. So each stater's statements are
kept whole in a StatedLinks node, and edges are drawn from them whenever both ends are there.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple

from framebridge.graph.connection import Graph
from framebridge.graph.writer import Statement, Writer
from framebridge.model import Lexicon, Link, frame_id, role_id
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
        inventories[by] = Inventory.of(arriving)
        for row in graph.read(
            """MATCH (n:Framebridge:StatedLinks) WHERE n.by <> $by AND $by IN n.resources
            RETURN n.by AS by, n.links AS links""",
            by=by,
        ):
            theirs = (Link(*fields) for fields in json.loads(row["links"]))
            wanted += [(row["by"], link) for link in theirs if by in _resources([link])]
    for name in _resources(link for _, link in wanted) - inventories.keys():
        inventories[name] = read_inventory(graph, name)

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
            CREATE (a)-[:LINKED {{by: row[2], relation: row[3]}}]->(b)"""
        rows = [(*key[1:], relation) for key, relation in edges.items() if key[0] == label]
        statements.append((draw, {"rows": rows}))
    return statements


def read_links(graph: Graph, source: str, target: str) -> list[tuple[str, Link]]:
    """Who links frames of the two resources, and each link, read from `source` to `target`."""
    rows = graph.read(
        """MATCH (a:Frame:Framebridge {resource: $source})-[link:LINKED]-(b:Frame)
        WHERE b.resource = $target
        RETURN a.name AS source, b.name AS target, link.by AS by,
            CASE WHEN startNode(link) = a THEN link.relation
                WHEN link.relation = 'broader' THEN 'narrower'
                WHEN link.relation = 'narrower' THEN 'broader' ELSE link.relation END AS relation,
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
                row["relation"],
                sorted(map(tuple, row["roles"])),
            ),
        )
        for row in rows
    ]


def read_inventory(graph: Graph, resource: str) -> Inventory:
    """The names of a resource's frames and roles. It is empty if the resource is not loaded."""
    rows = graph.read(
        """MATCH (frame:Frame:Framebridge {resource: $resource})
        RETURN frame.name AS name, [(frame)-[:HAS_ROLE]->(role) | role.name] AS roles""",
        resource=resource,
    )
    return Inventory({row["name"]: row["roles"] for row in rows})


def _resources(links: Iterable[Link]) -> set[str]:
    return {name for link in links for name in (link.source_resource, link.target_resource)}


def _edges(
    wanted: list[tuple[str, Link]], inventories: dict[str, Inventory]
) -> Iterator[tuple[tuple[str, str, str, str], str]]:
    """(label, source id, target id, stater) and the relation, for ends that exist."""
    for by, stated in wanted:
        here, there = stated.source_resource, stated.target_resource
        if link := inventories[here].resolve(stated, inventories[there]):
            ends = frame_id(here, link.source), frame_id(there, link.target)
            yield ("Frame", *ends, by), link.relation
            for mine, theirs in link.roles:
                ends = role_id(here, link.source, mine), role_id(there, link.target, theirs)
                yield ("Role", *ends, by), link.relation
