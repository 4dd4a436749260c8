"""fastText's files: `.vec` text as MUSE publishes it, plain or gzipped, and `.bin` models.

They run to gigabytes, so a reader keeps only the words that it was asked for.
"""

import gzip
import struct
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from framebridge.errors import FramebridgeError, InputError

_MAGIC = struct.pack("<i", 793712314)
_HEADER = struct.Struct("<14id3i")  # magic, version, 13 settings, and the dictionary's 3 sizes
_MAX_LINE = 1 << 20


def read_commonest(path: Path, count: int) -> dict[str, np.ndarray]:
    """The first words of a file, which are the commonest."""
    with _reading(path):
        if model := _model(path):
            words = model.get_words(on_unicode_error="replace")[:count]
            return {word: model.get_word_vector(word) for word in words}
        found: dict[str, np.ndarray] = {}
        for word, parse in islice(_lines(path), count):
            found.setdefault(word, parse())
    if not found:
        raise InputError(path, "has no word vectors")
    return found


def read_lemmas(path: Path, lemmas: Sequence[str]) -> list[list[np.ndarray]]:
    """For each lemma, its vector or else those of its words. A model builds any from subwords."""
    with _reading(path):
        if model := _model(path):
            return [list(map(model.get_word_vector, lemma.split())) for lemma in lemmas]
        words = {word for lemma in lemmas for word in (_joined(lemma), *lemma.split())}
        wanted = words | set(map(str.lower, words))  # MUSE's files are in lower case
        known: dict[str, np.ndarray] = {}
        for word, parse in _lines(path):
            if word in wanted:
                known.setdefault(word, parse())

    def vectors(*words: str) -> list[np.ndarray]:
        spelled = (word if word in known else word.lower() for word in words)
        return [known[word] for word in spelled if word in known]

    return [vectors(_joined(lemma)) or vectors(*lemma.split()) for lemma in lemmas]


def _joined(lemma: str) -> str:
    return lemma.replace(" ", "_")


def _lines(path: Path) -> Iterator[tuple[str, partial[np.ndarray]]]:
    """Each word, and a function that parses its numbers: that is the slow part."""
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    # fastText cuts some words in the middle of a character.
    with opener(path, "rt", encoding="utf-8-sig", errors="replace", newline="\n") as file:
        width = 0
        for number, line in enumerate(iter(partial(file.readline, _MAX_LINE), ""), 1):
            word, _, numbers = line.replace("\t", " ", 1).partition(" ")
            if line.isspace():
                continue
            if not width and word.isdecimal() and numbers.strip().isdecimal():
                width = int(numbers[:20])  # the header: how many words, and numbers for each
                continue
            width = width or len(numbers.split())
            yield unicodedata.normalize("NFC", word), partial(_vector, numbers, width, path, number)


def _vector(numbers: str, width: int, path: Path, line: int) -> np.ndarray:
    try:
        with np.errstate(over="ignore"):
            vector = np.array(numbers.split(), np.float32)
    except ValueError:
        vector = np.empty(0, np.float32)
    if not (0 < len(vector) == width and np.isfinite(vector).all()):
        cause = f"is not a word and {width} numbers. Give a whole fastText .vec or .bin file"
        raise InputError(path, cause, line)
    return vector


def _model(path: Path) -> Any:
    """The model in a file, if it is one."""
    with path.open("rb") as file:
        header = file.read(_HEADER.size)
    if not header.startswith(_MAGIC):
        return None
    # The library reads past the end of a cut file without a word, and may never stop.
    _, _, width, *_, buckets, _, _, _, _, _, words, labels = _HEADER.unpack(header)
    if path.stat().st_size < 4 * width * (words + buckets + (labels or words)):
        raise InputError(path, "is cut short, or is a compressed .ftz model. Give the whole .bin")
    try:
        import fasttext
    except ImportError as error:
        raise FramebridgeError(
            f"Reading {path.name} needs fastText: pip install 'framebridge[fasttext]'"
        ) from error
    return fasttext.load_model(str(path))


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, ValueError, struct.error, zlib.error) as error:
        raise InputError(
            path, f"cannot be read ({getattr(error, 'strerror', '') or error})"
        ) from error
