"""Writing a lexicon to the graph, against row-by-row MERGE through py2neo.

    python -m benchmarks.writing [RESOURCE] [--sample FRAMES]

Both write the same frames, roles and units, with their edges, to a warm server with indexes.
The baseline's time grows with its rows, so it writes a sample and is scaled up.
"""

import argparse
from dataclasses import replace
from statistics import median

from py2neo import Graph, Node, Relationship

from benchmarks.measure import machine, measure, scratch_workspace
from framebridge.etl.lexicons import read_named
from framebridge.graph import storing
from framebridge.graph.writer import writing
from framebridge.jobs.workspace import Workspace
from framebridge.model import Frame, Lexicon
from framebridge.ogm import repository


def size(frames: list[Frame]) -> int:
    return sum(1 + len(frame.roles) + len(frame.units) for frame in frames)


def merge_rows(graph: Graph, frames: list[Frame]) -> None:
    """A transaction for each node and its edge, which is py2neo's documented way."""
    resource = Node("PlainResource", id="resource")
    for frame in frames:
        node = Node("PlainFrame", id=frame.name, definition=frame.definition, note=frame.note)
        edges = [Relationship(node, "IN", resource)]
        for role in frame.roles:
            fields = {"name": role.name, "core": role.core, "definition": role.definition}
            other = Node("PlainRole", id=f"{frame.name}#{role.name}", **fields)
            edges.append(Relationship(node, "HAS_ROLE", other))
        for index, unit in enumerate(frame.units):
            fields = {"lemma": unit.lemma, "pos": unit.pos, "definition": unit.definition}
            other = Node("PlainUnit", id=f"{frame.name}#{index}", **fields)
            edges.append(Relationship(other, "EVOKES", node))
        for edge in edges:
            for end in edge.nodes:
                (end.__primarylabel__,), end.__primarykey__ = end.labels, "id"
            graph.merge(edge)


def store(workspace: Workspace, lexicon: Lexicon, name: str) -> float:
    def write() -> None:
        with writing(workspace.graph) as writer:
            renamed = replace(lexicon, resource=replace(lexicon.resource, name=name))
            storing.replace_lexicon(writer, renamed, {"digest": ""})

    return measure(write).seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("resource", nargs="?", default="propbank")
    parser.add_argument("--sample", type=int, default=400)
    options = parser.parse_args()
    with scratch_workspace() as workspace:
        whole = read_named(options.resource, workspace.settings, workspace.progress)
        frames = [
            replace(
                frame,
                units=[replace(unit, senses=[]) for unit in frame.units],
                roles=[replace(role, fillers=[]) for role in frame.roles],
            )
            for frame in whole.frames
        ]
        bare = Lexicon(whole.resource, frames)
        workspace.graph.read("RETURN 1")
        times = [store(workspace, bare, f"copy{index}") for index in range(9)]
        cold, warm = times[0], times[-3:]  # Java takes several rounds to compile its hot code.

        for label in ("Resource", "Frame", "Role", "Unit"):
            workspace.graph.write(f"CREATE INDEX FOR (n:Plain{label}) ON (n.id)")
        workspace.graph.write("CALL db.awaitIndexes()")
        plain, step = repository(workspace).graph, max(2, len(frames) // options.sample)
        merge_rows(plain, frames[1 :: step * 2])
        sample = frames[::step]
        baseline = measure(lambda: merge_rows(plain, sample)).seconds * size(frames) / size(sample)

    print(machine())
    print(f"{options.resource}: {size(frames):,} nodes, each with one edge")
    print(f"py2neo, scaled from {size(sample):,} nodes: {baseline:.1f} s")
    for name, seconds in (("warm server", median(warm)), ("first write of a new server", cold)):
        print(f"framebridge, {name}: {seconds:.2f} s, {baseline / seconds:.0f}x")


if __name__ == "__main__":
    main()
