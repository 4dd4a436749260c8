"""Loaded resources, read back from the graph and made ready for the methods."""

from collections.abc import Collection
from typing import NamedTuple

from framebridge.alignment.context_encoder import ContextEncoder
from framebridge.alignment.evidence import KINDS
from framebridge.alignment.methods import context
from framebridge.alignment.pair import NO_VECTORS, Pair
from framebridge.errors import FramebridgeError
from framebridge.graph import corpus, examples, lexicons
from framebridge.jobs.vectors import word_vectors
from framebridge.jobs.workspace import Workspace
from framebridge.model import Frame, Lexicon


class Stored(NamedTuple):
    lexicon: Lexicon
    digest: str


def loaded(
    workspace: Workspace, name: str, methods: Collection[str] = (), names_only: bool = False
) -> Stored:
    """A resource with all that these methods read.

    Its frames are in the order of their words, so that no result depends on their names or on
    their order in a file.
    """
    # The digest is read first: if the resource is replaced meanwhile, what is made of it is stale.
    digest = lexicons.read_resource(workspace.graph, name)["digest"]
    lexicon = (lexicons.read_names if names_only else lexicons.read_lexicon)(workspace.graph, name)
    if not lexicon.frames:
        raise FramebridgeError(f"{name} only states links. It has no frames to align.")
    lexicon.frames.sort(key=_content)
    if context.METHODS.keys() & methods:
        lexicon.sentences = examples.read_examples(
            workspace.graph, name, per_unit=context.SENTENCES_PER_UNIT
        )
        if not lexicon.sentences:
            raise FramebridgeError(
                f"lu_context reads annotated sentences, and {name} has none loaded. "
                "Load it again with --sentences."
            )
    return Stored(lexicon, digest)


def pair_of(
    workspace: Workspace,
    source: Lexicon,
    target: Lexicon,
    using: tuple[str, ...] = KINDS,
    models: bool = True,
) -> Pair:
    """Two lexicons with the workspace's models and parallel texts."""
    settings, here, there = workspace.settings, source.resource, target.resource
    uses = corpus.parallel_counts(workspace.graph, here.name, there.name)
    if not models:
        return Pair(source, target, NO_VECTORS, NO_VECTORS, using=using, parallel=uses)
    return Pair(
        source,
        target,
        workspace.encoder(),
        workspace.encoder(settings.english_encoder),
        word_vectors(workspace, here.language, there.language),
        ContextEncoder(settings.context_encoder, settings.cache, workspace.progress),
        using,
        uses,
    )


def _content(frame: Frame) -> tuple:
    return sorted((unit.lemma, unit.pos) for unit in frame.units), frame.definition, frame.name
