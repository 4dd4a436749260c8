"""What the graph knows of a text's frames, as the plain data that the corpus package reads."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from framebridge.corpus.bridge import (
    Bridge,
    Counterpart,
    Counterparts,
    Hierarchy,
    chain,
    invert,
    merge,
)
from framebridge.corpus.formats import Text
from framebridge.corpus.frames import FrameJudge
from framebridge.corpus.lemmas import Wordnet
from framebridge.corpus.names import name_key
from framebridge.errors import FramebridgeError
from framebridge.etl.wordnets.forms import lookup_key
from framebridge.etl.wordnets.shelf import Shelf
from framebridge.graph import alignments, lexicons, links
from framebridge.graph.connection import Graph
from framebridge.graph.matches import likely_matches
from framebridge.jobs.workspace import Workspace
from framebridge.model import Sense

PIVOT = "verbatlas"
LIKELY = 0.5  # the least probability at which an alignment may change an annotation


class Inventories(NamedTuple):
    """The loaded resources that two texts take their frames from, and what joins them."""

    names: tuple[str, str] | None
    bridge: Bridge


def frames_of(text: Text) -> Counter[str]:
    frames = Counter(annotation.frame for passage in text for annotation in passage.annotations)
    if not frames:
        raise FramebridgeError(f"{text.path} has no annotated predicates.")
    return frames


def recognise(
    graph: Graph, frames: Iterable[str], language: str = "", stated: str = ""
) -> str | None:
    """The loaded resource that has most of these frames, if it has half of them.

    Many resources reuse one's names. Among near equals the original is taken: the one in
    English, which has the relations and roles, unless only that of `language` fits.
    """
    if stated:
        return lexicons.read_resource(graph, stated)["name"]
    wanted = set(map(name_key, frames))
    found = {
        row["resource"]: (len(wanted.intersection(map(name_key, row["frames"]))), row["language"])
        for row in lexicons.list_frame_names(graph)
    }
    least = max([len(wanted) / 2, *(0.9 * count for count, _ in found.values())])
    fitting = [
        (code != "en", code != language, -n, name)
        for name, (n, code) in found.items()
        if n >= least
    ]
    return min(fitting)[-1] if fitting else None


def counterparts(graph: Graph, source: str, target: str, least: float = 0) -> Counterparts:
    """Stated links, then each frame's best aligned one, in whichever direction that was run.

    Roles that a link leaves out are taken from the alignment.
    """
    stated = defaultdict(list)
    for _, link in links.read_links(graph, source, target):
        roles = {name_key(mine): theirs for mine, theirs in link.roles}
        stated[name_key(link.source)].append(Counterpart(link.target, "link", roles))
    forward, backward = (
        _aligned(graph, source, target, least),
        _aligned(graph, target, source, least),
    )
    return merge(stated, forward, invert(backward))


def _aligned(graph: Graph, source: str, target: str, least: float) -> Counterparts:
    run = alignments.find_run(graph, source, target)
    found = defaultdict(list)
    for row in likely_matches(graph, run, least) if run else []:
        roles = {name_key(mine): theirs for mine, theirs in row["roles"]}
        found[name_key(row["source"])].append(Counterpart(row["target"], "alignment", roles))
    return found


def inventories(
    workspace: Workspace, texts: tuple[Text, Text], stated: tuple[str, str] = ("", "")
) -> Inventories:
    frames = [frames_of(text) for text in texts]
    graph = workspace.graph
    source, target = (
        recognise(graph, names, text.language, name)
        for text, names, name in zip(texts, frames, stated, strict=True)
    )
    if not (source and target):
        unknown = texts[1 if source else 0].path.name
        cause = f"No loaded resource has the frames of {unknown}"
        if (
            len(set(map(name_key, frames[0])) & set(map(name_key, frames[1])))
            < min(map(len, frames)) / 10
        ):
            raise FramebridgeError(
                f"{cause}, and the texts name theirs differently. Load its lexicon."
            )
        workspace.progress.say(f"{cause}, so frames are compared by name alone.")
        return Inventories(None, Bridge())
    hierarchies = [
        Hierarchy(workspace.lexicon(name).relations) for name in dict.fromkeys((source, target))
    ]
    if source == target:
        return Inventories((source, target), Bridge(None, *hierarchies * 2))
    near, far = counterparts(graph, source, PIVOT), counterparts(graph, target, PIVOT)
    # Only the frames in use: a frame of VerbAtlas leads back to hundreds of rolesets.
    used = [set(map(name_key, names)) for names in frames]
    near = {frame: options for frame, options in near.items() if frame in used[0]}
    far = {frame: options for frame, options in far.items() if frame in used[1]}
    matches = merge(counterparts(graph, source, target), chain(near, invert(far), PIVOT))
    if not matches:
        raise FramebridgeError(
            f"Nothing joins {source} and {target}. Run `framebridge align {target} {source}`."
        )
    return Inventories((source, target), Bridge(matches, *hierarchies))


def wordnet(workspace: Workspace, language: str) -> Wordnet:
    shelf = Shelf(workspace.settings, workspace.progress)
    if not (language and (english := shelf.english)):
        return Wordnet(language)
    vocabulary = shelf.vocabulary(language)

    @lru_cache(maxsize=50_000)
    def look_up(lemma: str) -> list[Sense]:
        key = lookup_key(lemma, language)
        if language == "en":
            return english.senses(key)
        return [Sense(synset, "lemma") for synset in vocabulary.synsets(key)]

    return Wordnet(language, look_up)


def judge(workspace: Workspace, source: Text, target: Wordnet) -> FrameJudge | None:
    """A judge of the source's frames. Rolesets belong to one language's words, and get none."""
    usage, graph = frames_of(source), workspace.graph
    name = recognise(graph, usage, source.language)
    if not name:
        workspace.progress.say("No loaded resource has the source's frames, so none is checked.")
    if not name or lexicons.read_resource(graph, name)["kind"] == "propbank":
        return None
    found = FrameJudge(workspace.lexicon(name), wordnet(workspace, source.language), target, usage)
    local = {r["name"] for r in lexicons.list_resources(graph) if r["language"] == target.language}
    for other in sorted(local - {name}):
        if matches := counterparts(graph, other, name, LIKELY):
            found.target.learn(workspace.lexicon(other), matches)
    return found
