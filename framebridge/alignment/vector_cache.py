"""Vectors on disk, by model and text, so that each distinct text is encoded once."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from framebridge.errors import FramebridgeError

Batch = tuple[Sequence[str], np.ndarray]
"""Some texts, and a vector for each."""

_LOOKUP = 10_000  # texts a query, under SQLite's limit on parameters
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
        try:
            with closing(sqlite3.connect(self._file, timeout=120)) as store:
                distinct = list(dict.fromkeys(texts))
                known = _read(store, distinct)
                if missing := [text for text in distinct if text not in known]:
                    known |= _write(store, compute(missing))
        except sqlite3.Error as error:
            raise FramebridgeError(
                f"The cache of vectors cannot be used ({error}). It is safe to delete {self._file}."
            ) from error
        packed = np.frombuffer(b"".join(known[text] for text in texts), np.float16)
        return packed.reshape(len(texts), -1).astype(np.float32)


def fingerprint(model: str, recipe: object) -> str:
    """Names a model's vectors. A file's or folder's change with it, since training rewrites it."""
    path = Path(model)
    files = [path] if path.is_file() else sorted(path.rglob("*")) if path.is_dir() else []
    state = [(str(file.resolve()), file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr((model, recipe, state)).encode()).hexdigest()[:16]


def _read(store: sqlite3.Connection, texts: list[str]) -> dict[str, bytes]:
    store.execute("PRAGMA synchronous = NORMAL")
    store.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")
    known: dict[str, bytes] = {}
    for start in range(0, len(texts), _LOOKUP):
        wanted = texts[start : start + _LOOKUP]
        marks = ",".join("?" * len(wanted))
        known.update(
            store.execute(f"SELECT text, vector FROM vectors WHERE text IN ({marks})", wanted)
        )
    return known


def _write(store: sqlite3.Connection, batches: Iterable[Batch]) -> dict[str, bytes]:
    rows: list[tuple[str, bytes]] = []
    saved = 0
    try:
        for texts, vectors in batches:
            rows += zip(texts, map(np.ndarray.tobytes, vectors.astype(np.float16)), strict=True)
            if len(rows) - saved > _UNSAVED:
                _insert(store, rows[saved:])
                saved = len(rows)
    finally:
        _insert(store, rows[saved:])
    return dict(rows)


def _insert(store: sqlite3.Connection, rows: list[tuple[str, bytes]]) -> None:
    with store:
        store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
