"""Put resources into the graph, list them and take them out."""

import hashlib
import re
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from framebridge.errors import DatabaseError, FramebridgeError
from framebridge.etl import catalogue
from framebridge.graph import examples, lexicons, links, storing
from framebridge.graph.connection import Graph, Row
from framebridge.graph.writer import writing
from framebridge.jobs.workspace import Workspace
from framebridge.model import Defect, Lexicon, Link

if TYPE_CHECKING:
    from framebridge.etl.wordnets import AddedWordnet

_NAME = re.compile(r"[^\W_][\w.-]{0,63}")
_RESERVED = "verdicts"  # who states the links that reviewers accept


@dataclass(frozen=True)
class Loaded:
    """What one load read from the files, and what the graph then held."""

    name: str
    read: dict[str, int]
    stored: dict[str, int]
    coverage: float | None  # the share of units that have a synset
    defects: list[Defect]
    broken_links: list[Link]  # to a frame that a loaded resource does not have
    waiting_links: Counter[str]  # by the resource that is not loaded yet

    def summary(self) -> str:
        parts = [
            f"{count:,} {kind.replace('_', ' ')}" for kind, count in self.stored.items() if count
        ]
        text = f"{self.name}:" + f" read and stored {', '.join(parts)}." * bool(parts)
        if self.read["links"]:
            text += f" {self._links()}."
        if self.coverage is not None:
            text += f" {self.coverage:.0%} of units have a synset."
        return text

    def _links(self) -> str:
        drawn = self.read["links"] - len(self.broken_links) - self.waiting_links.total()
        parts = [f"Of {self.read['links']:,} links, {drawn:,} are in the graph"]
        parts += [f"{count:,} wait for {name}" for name, count in self.waiting_links.items()]
        if broken := self.broken_links:
            example = f"{broken[0].source} → {broken[0].target}"
            parts.append(f"{len(broken):,} name a missing frame (such as {example})")
        return ", ".join(parts)


def resources(workspace: Workspace) -> list[Row]:
    """The catalogue, then the user's own resources. Loaded ones have their counts."""
    listed = {
        name: asdict(entry.resource) | {"title": entry.title, "loaded": False}
        for name, entry in catalogue.entries().items()
    }
    for stored in lexicons.list_resources(workspace.graph):
        listed[stored["name"]] = stored | {"loaded": True}
    return list(listed.values())


def load(workspace: Workspace, name: str, *, sentences: bool = False) -> Loaded:
    """Load a resource of the catalogue. `sentences` adds its annotated sentences."""
    from framebridge.etl.lexicons import read_named

    lexicon = read_named(name, workspace.settings, workspace.progress, sentences=sentences)
    origin = {"title": catalogue.entries()[name].title, "from_catalogue": True}
    return _store(workspace, lexicon, origin, sentences)


def load_path(
    workspace: Workspace,
    path: Path | str,
    *,
    name: str,
    language: str | None = None,
    format: str | None = None,
    sentences: bool = False,
) -> Loaded:
    """Load a user's file, folder or zip under `name`, in place of any resource of that name."""
    from framebridge.etl.lexicons import read_path

    if not _NAME.fullmatch(name) or name == _RESERVED:
        raise FramebridgeError(
            f"'{name}' cannot name a resource. Use up to 64 letters, digits, '-', '_' or '.', "
            f"starting with a letter or digit, and not '{_RESERVED}'."
        )
    lexicon = read_path(
        path,
        name=name,
        language=language,
        format=format,
        settings=workspace.settings,
        progress=workspace.progress,
        sentences=sentences,
    )
    origin = {"title": Path(path).resolve().name, "from_catalogue": False}
    return _store(workspace, lexicon, origin, sentences)


def add_wordnet(workspace: Workspace, path: Path | str, language: str) -> "AddedWordnet":
    """Keep a user's wordnet. Resources in its language use it from their next load."""
    from framebridge.etl import wordnets

    return wordnets.add_wordnet(Path(path), language, workspace.settings, workspace.progress)


def remove(workspace: Workspace, name: str) -> None:
    """Remove a resource and its alignments. Verdicts about it stay."""
    with writing(workspace.graph, workspace.progress) as writer:
        storing.remove_lexicon(writer, name)


def _store(workspace: Workspace, lexicon: Lexicon, origin: Row, sentences: bool) -> Loaded:
    from framebridge.etl import report

    storing.check_size(lexicon)
    name, graph = lexicon.resource.name, workspace.graph
    read = report.counts(lexicon)
    read["examples"] = read.pop("annotations")
    coverage = report.synset_coverage(lexicon)
    content = (lexicon.resource, lexicon.frames, lexicon.relations, lexicon.links)
    digest = hashlib.sha256(repr(content).encode()).hexdigest()[:16]
    summary = read | origin | {"coverage": coverage, "digest": digest, "annotated": sentences}
    with writing(graph, workspace.progress) as writer, workspace.progress.task(f"Storing {name}"):
        old = next((r for r in lexicons.list_resources(graph) if r["name"] == name), {})
        if old.get("digest") != digest:
            storing.replace_lexicon(writer, lexicon, summary)
        elif old["annotated"] and not sentences:
            read["examples"] = old["examples"]  # the same lexicon keeps its sentences
        else:
            examples.replace_examples(writer, lexicon, summary)
        stored = lexicons.count_stored(graph, name)
    for kind, count in stored.items():
        if count != read[kind]:
            raise DatabaseError(f"{name}: {read[kind]:,} {kind} were read but {count:,} stored.")
    return Loaded(name, read, stored, coverage, lexicon.defects, *_undrawn(graph, lexicon.links))


def _undrawn(graph: Graph, stated: list[Link]) -> tuple[list[Link], Counter[str]]:
    named = {name for link in stated for name in (link.source_resource, link.target_resource)}
    loaded = named & {resource["name"] for resource in lexicons.list_resources(graph)}
    inventories = {name: links.read_inventory(graph, name, stated) for name in loaded}
    broken, waiting = [], Counter[str]()
    for link in stated:
        here, there = link.source_resource, link.target_resource
        if here not in loaded or there not in loaded:
            waiting[there if here in loaded else here] += 1
        elif not inventories[here].resolve(link, inventories[there]):
            broken.append(link)
    return broken, waiting
