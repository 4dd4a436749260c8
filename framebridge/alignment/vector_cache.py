"""Vectors on disk, by model and text, so that each distinct text is encoded once."""

import hashlib
import sqlite3
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from framebridge.errors import FramebridgeError

Batch = tuple[Sequence[str], np.ndarray]
"""Some texts, and a vector for each."""

_STORED = np.float16
_LOOKUP = 2_000  # texts a query, under SQLite's limit on parameters
_UNSAVED = 2_000  # vectors that a kill may lose; a commit for each batch would wait on the disk


class VectorCache:
    """One model's vectors. `recipe` stands for whatever else they depend on."""

    def __init__(self, folder: Path, model: str, recipe: object) -> None:
        self._file = folder / "vectors" / f"{fingerprint(model, recipe)}.sqlite"

    def vectors(
        self, texts: Sequence[str], compute: Callable[[list[str]], Iterable[Batch]]
    ) -> np.ndarray:
        """A row for each text. `compute` is called for those not yet kept, if there are any."""
        if not texts:
            return self.vectors([""], compute)[:0]
        self._file.parent.mkdir(parents=True, exist_ok=True)
        places = {text: row for row, text in enumerate(texts)}  # the last row of each text
        rows = np.array([places[text] for text in texts])
        found = np.empty((0, 0), np.float32)
        try:
            with (
                closing(sqlite3.connect(self._file, timeout=120)) as store,
                closing(_kept_or_computed(store, list(places), compute)) as batches,
            ):
                for batch, vectors in batches:
                    if not found.size:
                        found = np.empty((len(texts), vectors.shape[1]), np.float32)
                    found[[places[text] for text in batch]] = vectors
        except sqlite3.Error as error:
            raise FramebridgeError(
                f"The cache of vectors cannot be used ({error}). It is safe to delete {self._file}."
            ) from error
        return found if len(places) == len(texts) else found[rows]


def fingerprint(model: str, recipe: object) -> str:
    """Names a model's vectors. A file's or folder's change with it, since training rewrites it."""
    path = Path(model)
    files = [path] if path.is_file() else sorted(path.rglob("*")) if path.is_dir() else []
    state = [(str(file.resolve()), file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr((model, recipe, state)).encode()).hexdigest()[:16]


def _kept_or_computed(
    store: sqlite3.Connection, texts: list[str], compute: Callable[[list[str]], Iterable[Batch]]
) -> Generator[Batch, None, None]:
    store.execute("PRAGMA synchronous = NORMAL")
    store.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")
    missing = []
    for start in range(0, len(texts), _LOOKUP):
        wanted = texts[start : start + _LOOKUP]
        query = f"SELECT text, vector FROM vectors WHERE text IN ({','.join('?' * len(wanted))})"
        if kept := dict(store.execute(query, wanted)):
            yield list(kept), np.frombuffer(b"".join(kept.values()), _STORED).reshape(len(kept), -1)
        missing += [text for text in wanted if text not in kept]
    if missing:
        yield from _saved(store, compute(missing))


def _saved(store: sqlite3.Connection, batches: Iterable[Batch]) -> Iterator[Batch]:
    """The batches as they are stored, so that a first use gives the same result as a second."""
    rows: list[tuple[str, bytes]] = []
    try:
        for texts, exact in batches:
            vectors = exact.astype(_STORED)
            rows += zip(texts, map(np.ndarray.tobytes, vectors), strict=True)
            if len(rows) > _UNSAVED:
                _insert(store, rows)
                rows = []
            yield texts, vectors
    finally:
        _insert(store, rows)


def _insert(store: sqlite3.Connection, rows: list[tuple[str, bytes]]) -> None:
    with store:
        store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
