"""AMR and UMR in the frames of VerbAtlas or FrameNet."""

from collections import deque
from collections.abc import Iterator
from functools import partial

from framebridge.corpus import amr
from framebridge.corpus.bridge import chain, merge
from framebridge.corpus.files import File, protect, save
from framebridge.corpus.formats import Text
from framebridge.corpus.report import Report, Row
from framebridge.errors import FramebridgeError
from framebridge.graph import lexicons
from framebridge.jobs.corpus import knowledge
from framebridge.jobs.corpus.parallel import Parallel
from framebridge.jobs.workspace import Workspace

_ENGLISH = "propbank"


def convert_amr(
    workspace: Workspace,
    path: File,
    to: str = knowledge.PIVOT,
    output: File | None = None,
    resource: str = "",
    least: float = knowledge.LIKELY,
) -> Report:
    """Put the frames and roles of `to` in place of rolesets and arguments, and count how many.

    A roleset without a link takes its best aligned frame, if that has the `least` probability.
    """
    protect(output, [path])
    text = Text(path)
    resource, converter = _converter(workspace, text, to, resource, least)
    converted = map(converter.convert, text.meanings())
    if output:
        save(output, (meaning.written() for meaning in converted))
    else:
        deque(converted, maxlen=0)
    missing = [{"roleset": name, "count": count} for name, count in converter.missing.most_common()]
    summary = {"from": resource, "to": to} | converter.coverage()
    return Report("amr", summary, {"not_replaced": missing})


def compare_amr(
    workspace: Workspace, parallel: Parallel, to: str = "", least: float = knowledge.LIKELY
) -> Report:
    """Smatch and the overlap of predicates, the target being gold: as they are, and in `to`."""
    texts = parallel.texts()
    first, second = (list(text.meanings()) for text in texts)
    groups: list[amr.Group] = [
        ([first[p.place] for p in pair.sources], [second[p.place] for p in pair.targets])
        for pair in parallel.paired(workspace)
        if pair.complete
    ]
    versions = {"before": groups}
    if to:
        mine, theirs = (_converter(workspace, text, to, "", least)[1].convert for text in texts)
        versions["after"] = [(list(map(mine, a)), list(map(theirs, b))) for a, b in groups]

    def shown(when: str) -> Iterator[amr.Group]:
        with workspace.progress.task(f"Matching the graphs {when}", len(groups)) as advance:
            for group in versions[when]:
                yield group
                advance(1)

    summary: Row = {"pairs": len(groups)}
    rows = []
    for when in versions:
        for measure, result in amr.compare(shown(when)).items():
            summary[f"{measure}_{when}"] = result["f1"]
            rows.append({"measure": measure, "when": when} | result)
    tables = {"scores": rows, "predicate_counts": amr.predicate_counts(versions.popitem()[1])}
    return Report("smatch", summary, tables)


def _converter(
    workspace: Workspace, text: Text, to: str, stated: str, least: float
) -> tuple[str, amr.Converter]:
    """A PropBank of another language reaches `to` directly, or else through the English one."""
    rolesets = {name for meaning in text.meanings() for name in meaning.predicates().values()}
    graph = workspace.graph
    lexicons.read_resource(graph, to)
    resource = knowledge.recognise(graph, rolesets, stated=stated)
    if not resource:
        raise FramebridgeError(
            f"No loaded resource has the rolesets of {text.path}. Load its PropBank."
        )
    if resource == to:
        return resource, amr.Converter({})
    counterparts = partial(knowledge.counterparts, graph, least=least)
    found = counterparts(resource, to)
    if english := counterparts(resource, _ENGLISH):
        found = merge(found, chain(english, counterparts(_ENGLISH, to)))
    if not found:
        raise FramebridgeError(
            f"Nothing joins {resource} and {to}. Run `framebridge align {resource} {to}`."
        )
    return resource, amr.Converter(found)
