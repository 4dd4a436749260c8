"""Divergences, and results kept in the graph for the dashboard and the ranker."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from framebridge.corpus.divergences import survey
from framebridge.corpus.names import name_key
from framebridge.corpus.report import Report, Row
from framebridge.corpus.text import Passage
from framebridge.corpus.words import Links
from framebridge.errors import FramebridgeError
from framebridge.graph import corpus, lexicons
from framebridge.graph.writer import writing
from framebridge.jobs.corpus import knowledge
from framebridge.jobs.corpus.parallel import Parallel
from framebridge.jobs.workspace import Workspace
from framebridge.model import Lexicon


def divergences(
    workspace: Workspace,
    parallel: Parallel,
    name: str = "",
    source_resource: str = "",
    target_resource: str = "",
    verbs: bool = False,
) -> Report:
    """Class every predicate of two annotated texts, and store the result under `name`.

    The resources are recognised by their frames unless they are stated.
    """
    texts, paired = parallel.texts(), parallel.paired(workspace)
    resources, bridge = knowledge.inventories(workspace, texts, (source_resource, target_resource))
    mine, theirs = (knowledge.wordnet(workspace, text.language) for text in texts)
    unpaired = 0

    def tagged() -> Iterator[tuple[Passage, Passage, Links]]:
        nonlocal unpaired
        for pair, found in parallel.linked(workspace, paired):
            if pair.complete:
                mine.tag(pair.source)
                theirs.tag(pair.target)
                yield pair.source, pair.target, found
            else:
                unpaired += len(pair.sources) + len(pair.targets)

    report, evidence = survey(tagged(), bridge, verbs)
    name = name or "–".join(text.path.stem for text in texts)
    about: Row = {"name": name}
    for side, text, resource in zip(
        ("source", "target"), texts, resources or ("", ""), strict=True
    ):
        about |= {f"{side}_language": text.language, f"{side}_resource": resource}
    report.summary = about | {"unpaired_sentences": unpaired} | report.summary
    with writing(workspace.graph, workspace.progress) as writer:
        names = [lexicons.read_names(workspace.graph, x) for x in resources or ()]
        edges = _edges(report.tables["frame_pairs"], *names) if names else ()
        corpus.replace_study(writer, name, report.as_json(), resources, edges, evidence)
    return report


def store(workspace: Workspace, name: str, report: Report) -> None:
    """Keep any other report for the dashboard, in place of one of its name and kind."""
    if report.kind in ("divergences", "conversion"):
        raise FramebridgeError(f"A report on {report.kind} is not stored this way.")
    with writing(workspace.graph, workspace.progress) as writer:
        corpus.replace_study(writer, name, report.as_json())


def studies(workspace: Workspace) -> list[Row]:
    """The name, kind, resources and time of each stored result."""
    return corpus.list_studies(workspace.graph)


def remove(workspace: Workspace, name: str) -> None:
    """Remove the results of one name, with their edges and sentence pairs."""
    with writing(workspace.graph, workspace.progress) as writer:
        corpus.remove_studies(writer, name)


def _edges(rows: list[Row], *sides: Lexicon) -> Iterator[tuple[str, str, Row]]:
    """A pair of predicates is mostly found from both sides, so `count` is the larger of the two."""
    source, target = ({name_key(f.name): f.name for f in side.frames} for side in sides)
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for row in rows:
        ends = row["frame"], row["counterpart"]
        mine, theirs = ends if row["direction"] == "forward" else ends[::-1]
        if (a := source.get(name_key(mine))) and (b := target.get(name_key(theirs))):
            counts[a, b][row["direction"]] += row["count"]
    for (a, b), found in counts.items():
        ways = {"forward": found["forward"], "backward": found["backward"]}
        yield a, b, ways | {"count": max(ways.values())}
