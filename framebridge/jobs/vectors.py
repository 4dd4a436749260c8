"""A workspace's fastText vectors: one file a language, each mapped into the English one's space.

The files stay where the user keeps them. The workspace holds each one's place and mapping.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np

from framebridge.alignment.encoder import TextVectors
from framebridge.alignment.matrices import unit_length
from framebridge.alignment.procrustes import Anchors, Space
from framebridge.alignment.vector_cache import Batch, VectorCache, fingerprint
from framebridge.errors import FramebridgeError
from framebridge.etl.dictionary import read_dictionary, wordnet_translations
from framebridge.etl.languages import language_code
from framebridge.etl.saving import replacing
from framebridge.etl.word_vectors import read_commonest, read_lemmas
from framebridge.etl.wordnets.shelf import Shelf
from framebridge.jobs.workspace import Workspace

_VOCABULARY = 200_000  # words that a mapping is fitted and judged among, as in MUSE


@dataclass(frozen=True)
class WordVectors:
    """One language's file, and how well it translates into English."""

    language: str
    path: str
    version: str  # of the file
    english_version: str  # of the file that it was mapped to
    mapped_by: str = ""
    words: int = 0  # that have a translation
    held_out: int = 0
    precision_at_1: float | None = None
    precision_at_5: float | None = None


def add_vectors(
    workspace: Workspace,
    path: Path | str,
    language: str,
    *,
    dictionary: Path | str | None = None,
    aligned: bool = False,
) -> WordVectors:
    """Use a `.vec` or `.bin` file for a language's lemmas, in place of any other.

    English comes first. Another language is mapped to it by a `dictionary` file, or else by
    wordnet translations, unless it is `aligned` already.
    """
    language, path = language_code(language), Path(path).absolute()
    if language == "en" and dictionary:
        raise FramebridgeError("English needs no dictionary: other languages are mapped to it.")
    if language != "en" and not _file(workspace, "en").exists():
        raise FramebridgeError(
            "Other languages are mapped to English, so add it first: "
            "`framebridge vectors add FILE --lang en`."
        )
    with workspace.progress.task(f"Reading {path.name}"):
        words = read_commonest(path, _VOCABULARY)
    added = WordVectors(language, str(path), _version(path), _version(path))
    if language == "en":
        space = Space.centred(np.array(list(words.values())))
    else:
        added, space = _mapped(workspace, added, words, dictionary, aligned)
    _file(workspace, language).parent.mkdir(parents=True, exist_ok=True)
    with replacing(_file(workspace, language)) as file:
        np.savez(file, about=json.dumps(asdict(added)), mean=space.mean, rotation=space.rotation)
    return added


def list_vectors(workspace: Workspace) -> list[WordVectors]:
    return [_read(file)[0] for file in sorted(_file(workspace, "en").parent.glob("*.npz"))]


def remove_vectors(workspace: Workspace, language: str) -> None:
    """Go back to the encoder for a language. The user's file is left alone."""
    file = _file(workspace, language_code(language))
    if not file.exists():
        raise FramebridgeError(f"No vectors were added for '{language}'.")
    file.unlink()


def word_vectors(workspace: Workspace, source: str, target: str) -> TextVectors | None:
    """The vectors for a pair of languages, if both have some.

    A language against itself gets none: English is added to be mapped to, and that must not
    change how English resources align with each other.
    """
    needed = source, target, "en"
    if source == target or not all(_file(workspace, code).exists() for code in needed):
        return None
    files = {code: _current(workspace, code) for code in (source, target)}
    hub, _ = _read(_file(workspace, "en"))
    for added, _ in files.values():
        if added.english_version != hub.version:
            raise _outdated(added, "The English vectors have changed since these were mapped")
    return _FastText(workspace, files)


class _FastText:
    def __init__(self, workspace: Workspace, files: dict[str, tuple[WordVectors, Space]]) -> None:
        self._workspace, self._files = workspace, files
        states = [(added, space.rotation.tobytes()) for added, space in files.values()]
        self.name = f"fastText {fingerprint('fastText', states)}"

    def encode(self, texts: Sequence[str], language: str = "") -> np.ndarray:
        added, space = self._files[language]
        path, nothing = Path(added.path), np.zeros_like(space.mean)

        def compute(lemmas: list[str]) -> Iterator[Batch]:
            with self._workspace.progress.task(f"Reading {path.name}"):
                found = read_lemmas(path, lemmas)
            yield lemmas, unit_length(np.array([sum(map(unit_length, v), nothing) for v in found]))

        cache = VectorCache(self._workspace.settings.cache, added.path, "lemmas")
        vectors = cache.vectors(texts, compute)
        return space.place(vectors) * vectors.any(axis=1, keepdims=True)


def _mapped(
    workspace: Workspace,
    added: WordVectors,
    words: dict[str, np.ndarray],
    dictionary: Path | str | None,
    aligned: bool,
) -> tuple[WordVectors, Space]:
    hub, hub_space = _current(workspace, "en")
    with workspace.progress.task(f"Mapping {Path(added.path).name} to {Path(hub.path).name}"):
        english = read_commonest(Path(hub.path), _VOCABULARY)
        if dictionary:
            origin = Path(dictionary).name
            pairs = read_dictionary(Path(dictionary), added.language, words, english)
        else:
            shelf = Shelf(workspace.settings, workspace.progress)
            origin, pairs = "wordnet", wordnet_translations(shelf, added.language, words, english)
        anchors = Anchors(words, english, pairs)
        width = len(anchors.unturned.mean)
        added = replace(added, english_version=hub.version, words=len(anchors))
        added = replace(added, mapped_by="publisher" if aligned else origin)
        if aligned and width != len(hub_space.mean):
            raise FramebridgeError(
                f"These vectors have {width} dimensions and the English ones "
                f"{len(hub_space.mean)}, so they are not aligned. Leave out --aligned."
            )
        if len(anchors) < width:
            if aligned:
                return added, anchors.unturned
            raise FramebridgeError(
                f"{origin} translates {len(anchors):,} words that have vectors, and mapping "
                f"{width} dimensions takes at least {width}. Give a larger --dictionary."
            )
        n, at_1, at_5 = anchors.precision(anchors.unturned if aligned else anchors.fit(True))
    if at_5 < 0.01 + 2 * 5 / len(english):  # twice chance, and a little more
        advice = "Leave out --aligned." if aligned else "Check --lang, the file and the dictionary."
        raise FramebridgeError(
            f"These vectors do not translate: {at_5:.1%} of {n:,} words have a translation among "
            f"their five nearest English words. {advice}"
        )
    added = replace(added, held_out=n, precision_at_1=at_1, precision_at_5=at_5)
    return added, anchors.unturned if aligned else anchors.fit()


def _file(workspace: Workspace, language: str) -> Path:
    return workspace.settings.home / "vectors" / f"{language}.npz"


def _read(file: Path) -> tuple[WordVectors, Space]:
    with np.load(file) as saved:
        about = json.loads(str(saved["about"]))
        return WordVectors(**about), Space(saved["mean"], saved["rotation"])


def _current(workspace: Workspace, language: str) -> tuple[WordVectors, Space]:
    added, space = _read(_file(workspace, language))
    if _version(Path(added.path)) != added.version:
        raise _outdated(added, "The file has changed or is gone")
    return added, space


def _version(path: Path) -> str:
    return fingerprint(str(path), None)


def _outdated(added: WordVectors, cause: str) -> FramebridgeError:
    return FramebridgeError(
        f"{added.path}: {cause}. Add it again with `framebridge vectors add FILE --lang "
        f"{added.language}`, or run `framebridge vectors remove {added.language}`."
    )
