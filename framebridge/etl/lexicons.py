"""Read a resource of the catalogue, or a user's file, into a finished Lexicon."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from framebridge.errors import FramebridgeError, InputError
from framebridge.etl import archives, catalogue
from framebridge.etl.draft import Draft
from framebridge.etl.formats import FORMATS
from framebridge.etl.languages import language_code
from framebridge.etl.recognise import recognise
from framebridge.etl.sources import locate
from framebridge.etl.wordnets.senses import attach_senses
from framebridge.etl.wordnets.shelf import Shelf
from framebridge.model import Lexicon, Resource
from framebridge.progress import Progress
from framebridge.settings import Settings


def read_named(
    name: str, settings: Settings, progress: Progress, *, sentences: bool = False
) -> Lexicon:
    """With `sentences`, also the annotated sentences that are costly: Berkeley XML's and Korean."""
    entries = catalogue.entries()
    if name not in entries:
        raise FramebridgeError(f"The catalogue has no '{name}'. Choose from {', '.join(entries)}.")
    entry = entries[name]
    folder = locate(entry.files, settings, progress)
    _, place = recognise(folder, entry.format)
    draft = Draft(entry.resource, folder, Shelf(settings, progress), sentences)
    return _read(entry.format, place, draft, progress)


def read_path(
    path: Path | str,
    *,
    name: str,
    language: str | None,
    format: str | None = None,
    settings: Settings,
    progress: Progress,
    sentences: bool = False,
) -> Lexicon:
    """Read a file, a folder or a zip of either. `format` is a key of `formats.FORMATS`.

    Only a file of links needs no language.
    """
    code = language_code(language or "en")
    with archives.opened(Path(path), settings.cache) as root:
        format, place = recognise(root, format)
        resource = Resource(name, FORMATS[format].kind, code)
        if not language and resource.kind != "links":
            raise FramebridgeError(f"Give the language of {path}, as in: --lang sv")
        draft = Draft(resource, root, Shelf(settings, progress), sentences)
        return _read(format, place, draft, progress)


def _read(format: str, place: Path, draft: Draft, progress: Progress) -> Lexicon:
    with _without_garbage_collection():
        with progress.task(f"Reading {draft.lexicon.resource.name}"):
            FORMATS[format].read(place, draft)
            lexicon = draft.finish()
        if not lexicon.frames and not lexicon.links:
            raise InputError(place, f"has no frames when read as '{format}'")
        attach_senses(draft.shelf, lexicon, progress, draft.heads)
    return lexicon


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Reading makes millions of objects and no cycles, so collecting would only cost time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
