"""Vectors for texts, from a sentence-transformers model. Each distinct text is encoded once."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np

from framebridge.alignment.matrices import unit_length
from framebridge.alignment.vector_cache import Batch, VectorCache
from framebridge.errors import UnavailableError
from framebridge.progress import SILENT, Progress

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

MAX_TOKENS = 96  # a definition has said what it defines by then
_BATCH_TOKENS = 2048  # keeps a batch's activations in the processor's cache
# Models that are known to keep their vectors in 8-bit integers, and the files of their weights.
QUANTIZED = {
    "sentence-transformers/LaBSE": ["model.safetensors", "2_Dense/model.safetensors"],
    "sentence-transformers/all-MiniLM-L6-v2": ["model.safetensors"],
}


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
        self._cache = VectorCache(cache_folder, name, MAX_TOKENS)

    def encode(self, texts: Sequence[str], language: str = "") -> np.ndarray:
        return self._cache.vectors(texts, self._compute)

    @cached_property
    def _model(self) -> Callable[[list[str]], Iterator[Batch]]:
        with self._progress.task(f"Loading {self.name}"):
            return _backend(self.name)

    def _compute(self, texts: list[str]) -> Iterator[Batch]:
        encode, characters = self._model, sum(map(len, texts))
        with self._progress.task(f"Encoding {len(texts):,} texts", characters) as advance:
            for batch, vectors in encode(texts):
                yield batch, unit_length(vectors)
                advance(sum(map(len, batch)))


def load_model(name: str) -> "SentenceTransformer":
    """The model in full precision, on the best device."""
    import transformers
    from sentence_transformers import SentenceTransformer

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with _loading(name):
        try:
            model = SentenceTransformer(name, local_files_only=True)
        except (OSError, ValueError):
            transformers.logging.enable_progress_bar()
            model = SentenceTransformer(name)
    return model


def has_bfloat16(device: str) -> bool:
    """Whether it is fast there. Elsewhere it crawls."""
    import torch

    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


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


@cache
def _backend(name: str) -> Callable[[list[str]], Iterator[Batch]]:
    if name in QUANTIZED and not _has_gpu():
        from framebridge.alignment.quantized import QuantizedBert

        with _loading(name):
            return QuantizedBert(_downloaded(name), MAX_TOKENS).encode
    model = load_model(name)
    if has_bfloat16(model.device.type):
        model.bfloat16()
    model.max_seq_length = min(model.max_seq_length or MAX_TOKENS, MAX_TOKENS)
    return partial(_encode_with, model)


def _encode_with(model: "SentenceTransformer", texts: list[str]) -> Iterator[Batch]:
    tokens = model.tokenizer(texts, truncation=True, max_length=model.max_seq_length)
    for indexes in batches_by_length([len(ids) for ids in tokens["input_ids"]]):
        batch = [texts[index] for index in indexes]
        vectors = model.encode(batch, batch_size=len(batch), show_progress_bar=False)
        yield batch, np.asarray(vectors, np.float32)


def _has_gpu() -> bool:
    if not shutil.which("nvidia-smi"):  # comes with the driver; asking torch takes seconds
        return False
    import torch

    return torch.cuda.is_available()


def _downloaded(name: str) -> Path:
    """The model's folder, with all that sentence-transformers would want of it too."""
    from huggingface_hub import snapshot_download

    needed = [*QUANTIZED[name], "config.json", "tokenizer.json"]
    download = partial(snapshot_download, name, allow_patterns=[*needed, "*.json"])
    with suppress(OSError):
        folder = Path(download(local_files_only=True))
        if all((folder / file).exists() for file in needed):
            return folder
    return Path(download())


@contextmanager
def _loading(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub's client raises many kinds
        cause = str(error).strip().partition("\n")[0]
        raise UnavailableError(
            f"The model '{name}' cannot be loaded ({cause}). FRAMEBRIDGE_ENCODER and "
            "FRAMEBRIDGE_ENGLISH_ENCODER each take a model's name on Hugging Face, or a folder."
        ) from error
