"""Read a resource of the catalogue, or a user's file, into a finished Lexicon."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from framebridge.errors import FramebridgeError, InputError
from framebridge.etl import archives, catalogue
from framebridge.etl.draft import Draft
from framebridge.etl.formats import FORMATS
from framebridge.etl.languages import language_code
from framebridge.etl.recognise import recognise
from framebridge.etl.sources import locate
from framebridge.etl.wordnets.senses import attach_from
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
    language: str,
    format: str | None = None,
    settings: Settings,
    progress: Progress,
    sentences: bool = False,
) -> Lexicon:
    """Read a file, a folder or a zip of either. `format` is a key of `formats.FORMATS`."""
    resource = Resource(name, language=language_code(language))
    with _unpacked(Path(path), settings) as root:
        format, place = recognise(root, format)
        resource = replace(resource, kind=FORMATS[format].kind)
        draft = Draft(resource, root, Shelf(settings, progress), sentences)
        return _read(format, place, draft, progress)


def _read(format: str, place: Path, draft: Draft, progress: Progress) -> Lexicon:
    with _without_garbage_collection():
        with progress.task(f"Reading {draft.lexicon.resource.name}"):
            FORMATS[format].read(place, draft)
            lexicon = draft.finish()
        if not lexicon.frames and not lexicon.links:
            raise InputError(place, f"has no frames when read as '{format}'")
        attach_from(draft.shelf, lexicon, progress, draft.heads)
    return lexicon


@contextmanager
def _unpacked(path: Path, settings: Settings) -> Iterator[Path]:
    if not path.exists():
        raise InputError(path, "there is no such file or folder")
    if path.is_dir() or path.suffix.lower() != ".zip":
        yield path
        return
    settings.cache.mkdir(parents=True, exist_ok=True)  # The system's temporary folder may be RAM.
    with TemporaryDirectory(prefix="unzipped-", dir=settings.cache) as folder:
        archives.unpack(path, [archives.Wanted("", ["*"], Path(folder))])
        try:
            yield Path(folder)
        except InputError as error:
            error.args = (str(error).replace(folder, str(path)),)
            raise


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
