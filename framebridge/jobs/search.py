"""Look a word or a frame's name up in every loaded resource."""

import threading
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple
from weakref import WeakKeyDictionary

from framebridge.errors import FramebridgeError
from framebridge.etl.languages import language_code
from framebridge.etl.text import clean
from framebridge.etl.words import split_name
from framebridge.graph import lexicons, words
from framebridge.graph.connection import Row
from framebridge.jobs.workspace import Workspace
from framebridge.model import frame_id
from framebridge.spelling import Closeness, Found, Vocabulary

MAX_TEXT_LENGTH = 200
MAX_NEAR_HITS = 10  # a resource, besides its exact hits


@dataclass(frozen=True, slots=True)
class Hit:
    """A lexical unit, or a frame found by its name, in which case `lemma` is empty."""

    resource: str
    language: str
    frame_id: str
    frame: str
    lemma: str
    pos: str
    definition: str  # the unit's, or else the frame's
    match: Closeness


class _Index(NamedTuple):
    resource: Row  # as it was when the index was made; a reload changes its digest
    lemmas: Vocabulary
    names: Vocabulary


_indexes: WeakKeyDictionary[Workspace, dict[str, _Index]] = WeakKeyDictionary()
_indexing = threading.Lock()


def search(workspace: Workspace, text: str, language: str | None = None) -> list[Hit]:
    """Hits grouped by resource, best first. Typos are considered only if nothing is exact."""
    if len(text) > MAX_TEXT_LENGTH:
        raise FramebridgeError(f"A search may have at most {MAX_TEXT_LENGTH} characters.")
    if not (text := clean(text)):
        return []
    indexes = _current_indexes(workspace, language and language_code(language))
    resource, colon, name = text.partition(":")
    if colon and resource in indexes and name:
        indexes, text = {resource: indexes[resource]}, name
    word, pos = split_name(text)
    lemmas = {name: index.lemmas.find(word, MAX_NEAR_HITS) for name, index in indexes.items()}
    frames = {
        frame_id(name, frame): found
        for name, index in indexes.items()
        for frame, found in index.names.find(text, MAX_NEAR_HITS).items()
    }
    wanted = sorted({lemma for found in lemmas.values() for lemma in found})
    hits: dict[Hit, Found] = {}
    for row in words.read_entries(workspace.graph, wanted, list(frames)):
        in_resource = lemmas.get(row["resource"], {})
        found = in_resource.get(row["lemma"]) if row["lemma"] else frames[row["frame_id"]]
        if found and (not pos or row["pos"] in (pos, "")):
            language = indexes[row["resource"]].resource["language"]
            hits[Hit(**row, language=language or "", match=found.closeness)] = found
    return _best_first(hits, word)


def _best_first(hits: dict[Hit, Found], word: str) -> list[Hit]:
    exact = any(hit.match == "exact" for hit in hits)
    ranked = sorted(
        (hit for hit in hits if not (exact and hit.match == "typo")),
        key=lambda hit: (hits[hit], word != (hit.lemma or hit.frame), hit.frame_id, hit.lemma),
    )
    order = list(dict.fromkeys(hit.resource for hit in ranked))
    ranked.sort(key=lambda hit: order.index(hit.resource))
    return [
        hit
        for _, group in groupby(ranked, lambda hit: (hit.resource, hit.match == "exact"))
        for hit in _capped(list(group))
    ]


def _capped(hits: list[Hit]) -> list[Hit]:
    return hits if hits[0].match == "exact" else hits[:MAX_NEAR_HITS]


def _current_indexes(workspace: Workspace, language: str | None) -> dict[str, _Index]:
    """An index for each loaded resource of a language, made anew if the resource has changed."""
    loaded = {row["name"]: row for row in lexicons.list_resources(workspace.graph)}
    wanted = [name for name, row in loaded.items() if not language or row["language"] == language]
    if language and not wanted:
        known = ", ".join(sorted({row["language"] for row in loaded.values()})) or "none"
        raise FramebridgeError(f"No loaded resource is in '{language}' (loaded: {known}).")
    with _indexing:
        indexes = _indexes[workspace] = {
            name: index
            for name, index in _indexes.get(workspace, {}).items()
            if index.resource == loaded.get(name)
        }
        for name in wanted:
            if name not in indexes:
                lemmas, names = words.read_terms(workspace.graph, name)
                indexes[name] = _Index(loaded[name], Vocabulary(lemmas), Vocabulary(names))
        return {name: indexes[name] for name in wanted}
