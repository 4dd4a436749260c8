"""The steps of `framebridge up`. Each does only what is missing, so a kill loses one at most."""

import gc
from collections.abc import Iterator

from framebridge.errors import InputError, UnavailableError
from framebridge.etl import catalogue
from framebridge.graph import alignments, lexicons
from framebridge.graph.connection import Row
from framebridge.jobs import resources
from framebridge.jobs.verdicts import mirror
from framebridge.jobs.workspace import Workspace


def up(workspace: Workspace) -> list[Row]:
    """Load, align and evaluate the default resources. Returns the workspace's Runs."""
    load_defaults(workspace)
    return finish(workspace)


def finish(workspace: Workspace) -> list[Row]:
    """All that the dashboard can be served without."""
    _align_defaults(workspace)
    _load_sentences(workspace)
    return alignments.list_runs(workspace.graph)


def load_defaults(workspace: Workspace) -> None:
    """Load each default resource or, if it cannot be had, its fallback."""
    present = _present(workspace)
    for name, entry in catalogue.entries().items():
        for choice in filter(None, (name, entry.fallback)) if entry.default else ():
            if choice in present or _load(workspace, choice):
                break
    mirror(workspace)


def _align_defaults(workspace: Workspace) -> None:
    """Align the catalogue's pairs. One that is stale is aligned again as it was before."""
    models = True
    for source, target in _pairs(workspace):
        run = alignments.find_run(workspace.graph, source, target)
        current = run and not run["stale"]
        if run and current and run["encoder"]:
            continue
        try:
            if models:
                _align(workspace, source, target, run, models)
        except UnavailableError as error:
            workspace.progress.say(f"{error} Until then, alignments do without vectors.")
            models = False
        if not (models or current):
            _align(workspace, source, target, run, models)


def _load_sentences(workspace: Workspace) -> None:
    """Add the annotated sentences that are slow to read. No default method needs them."""
    entries = catalogue.entries()
    for name, stored in _present(workspace).items():
        entry = entries.get(name)
        if entry and entry.sentences_later and stored["from_catalogue"] and not stored["annotated"]:
            _load(workspace, name, sentences=True)


def _present(workspace: Workspace) -> dict[str, Row]:
    return {stored["name"]: stored for stored in lexicons.list_resources(workspace.graph)}


def _pairs(workspace: Workspace) -> Iterator[tuple[str, str]]:
    present = _present(workspace)
    for name, entry in catalogue.entries().items():
        if name in present:
            yield from ((name, target) for target in entry.align_with if target in present)


def _load(workspace: Workspace, name: str, sentences: bool = False) -> bool:
    try:
        workspace.progress.say(resources.load(workspace, name, sentences=sentences).summary())
    except (UnavailableError, InputError) as error:
        workspace.progress.say(f"Skipped {name}{' sentences' * sentences}: {error}")
        return False
    return True


def _align(workspace: Workspace, source: str, target: str, last: Row | None, models: bool) -> None:
    from framebridge.jobs.align import align, summary

    options = {key: last[key] for key in ("methods", "using", "top")} if last else {}
    workspace.progress.say(summary(align(workspace, source, target, **options, models=models)))
    gc.collect()  # A pair's matrices are in reference cycles, and the next pair needs the room.
