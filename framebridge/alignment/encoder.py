"""Vectors for texts, from a sentence-transformers model. Each distinct text is encoded once."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np

from framebridge.errors import UnavailableError
from framebridge.progress import SILENT, Progress

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

_MAX_TOKENS = 96  # a definition has said what it defines by then
_BATCH_TOKENS = 2048  # keeps a batch's activations in the processor's cache
_LOOKUP = 10_000  # texts a query, under SQLite's limit on parameters


class TextVectors(Protocol):
    """Anything that puts texts of several languages into one space."""

    name: str

    def encode(self, texts: Sequence[str], language: str = "") -> np.ndarray:
        """One row of length 1 for each text, or of zeros where there is no vector."""


class Encoder:
    """A model, by its name or folder. It is loaded only when a text is not in the cache."""

    def __init__(self, name: str, cache_folder: Path, progress: Progress = SILENT) -> None:
        self.name = name
        self._progress = progress
        self._file = cache_folder / "vectors" / f"{_fingerprint(name)}.sqlite"

    def encode(self, texts: Sequence[str], language: str = "") -> np.ndarray:
        distinct = list(dict.fromkeys(texts))
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._file, timeout=120)) as store:
            store.execute("PRAGMA synchronous = NORMAL")
            store.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")
            known: dict[str, bytes] = {}
            for start in range(0, len(distinct), _LOOKUP):
                wanted = distinct[start : start + _LOOKUP]
                marks = ",".join("?" * len(wanted))
                query = f"SELECT text, vector FROM vectors WHERE text IN ({marks})"
                known.update(store.execute(query, wanted))
            for batch in self._compute([text for text in distinct if text not in known]):
                with store:  # a batch at a time, so that Ctrl-C loses little
                    store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", batch.items())
                known |= batch
        if not texts:
            return self.encode([""])[:0]
        packed = np.frombuffer(b"".join(known[text] for text in texts), np.float16)
        return packed.reshape(len(texts), -1).astype(np.float32)

    def _compute(self, texts: list[str]) -> Iterator[dict[str, bytes]]:
        if not texts:
            return
        with self._progress.task(f"Loading {self.name}"):
            model = _truncating_model(self.name)
        tokens = model.tokenizer(texts, truncation=True, max_length=model.max_seq_length)
        lengths = [len(ids) for ids in tokens["input_ids"]]
        with self._progress.task(f"Encoding {len(texts):,} texts", sum(lengths)) as advance:
            for indexes in batches_by_length(lengths):
                batch = [texts[index] for index in indexes]
                vectors = model.encode(batch, batch_size=len(batch), show_progress_bar=False)
                vectors = unit_length(np.asarray(vectors, np.float32)).astype(np.float16)
                yield dict(zip(batch, map(np.ndarray.tobytes, vectors), strict=True))
                advance(sum(lengths[index] for index in indexes))


def load_model(name: str) -> "SentenceTransformer":
    """The model on the best device, in bfloat16 only where that is fast: elsewhere it crawls."""
    import torch
    import transformers
    from sentence_transformers import SentenceTransformer

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        try:
            model = SentenceTransformer(name, local_files_only=True)
        except (OSError, ValueError):
            transformers.logging.enable_progress_bar()
            model = SentenceTransformer(name)
    except Exception as error:  # the hub's client raises many kinds
        cause = str(error).strip().splitlines()[0]
        raise UnavailableError(
            f"The model '{name}' cannot be loaded ({cause}). FRAMEBRIDGE_ENCODER and "
            "FRAMEBRIDGE_ENGLISH_ENCODER each take a model's name on Hugging Face, or a folder."
        ) from error
    if model.device.type == "cuda":
        fast = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        fast = model.device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)
    return model.to(torch.bfloat16) if fast else model


def batches_by_length(lengths: Sequence[int], tokens: int = _BATCH_TOKENS) -> Iterator[list[int]]:
    """Indexes in batches of like length and about `tokens` tokens, so that little is padding.

    >>> list(batches_by_length([5, 2, 9, 2], tokens=10))
    [[2], [0, 1], [3]]
    """
    order = sorted(range(len(lengths)), key=lambda index: -lengths[index])
    start = 0
    while start < len(order):
        size = max(1, tokens // max(1, lengths[order[start]]))
        yield order[start : start + size]
        start += size


def unit_length(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1. A row of zeros stays one."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


@cache
def _truncating_model(name: str) -> "SentenceTransformer":
    model = load_model(name)
    model.max_seq_length = min(model.max_seq_length or _MAX_TOKENS, _MAX_TOKENS)
    return model


def _fingerprint(name: str) -> str:
    """Names a model's vectors. A folder's change with its files, since training rewrites them."""
    files = sorted(Path(name).rglob("*")) if Path(name).is_dir() else []
    state = [(str(file.resolve()), file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr((name, _MAX_TOKENS, state)).encode()).hexdigest()[:16]
