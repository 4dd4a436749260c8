"""Contextual vectors of word pieces, from the lower layers of a multilingual encoder."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from framebridge.alignment.encoder import batches_by_length, has_bfloat16, load_model
from framebridge.errors import FramebridgeError

if TYPE_CHECKING:
    from torch import Tensor

MAX_PIECES = 4_000
_BATCH_PIECES = 512  # small batches waste little on padding, and stay in the processor's cache


class Pieces(NamedTuple):
    """The word pieces of one passage."""

    vectors: np.ndarray  # layer (the 5th and 8th of 12), piece, dimension
    counts: np.ndarray  # pieces in each word; never 0


class PieceEncoder:
    """Words match across languages best in the middle layers, so the upper ones are never run."""

    def __init__(self, name: str, exact: bool = False) -> None:
        self._model = model = load_model(name)
        self._tokenizer = model.tokenizer
        network: Any = model[0].auto_model
        if not hasattr(getattr(network, "encoder", None), "layer"):
            raise FramebridgeError(f"'{name}' gives no word vectors: it is not a BERT or RoBERTa.")
        self.network = network.eval()
        self._layers = layers(network.config.num_hidden_layers)
        self._upper = network.encoder.layer[self._layers[-1] :]
        del network.encoder.layer[self._layers[-1] :]
        if not exact and has_bfloat16(network.device.type):
            _halve_precision(network)
        # Two places go to the opening and closing marks, and RoBERTa reserves two more.
        self._window = network.config.max_position_embeddings - 4

    def encode(self, passages: Sequence[Sequence[str]]) -> list[Pieces]:
        """Vectors for passages of at least one word. Long ones are read in overlapping windows."""
        spelled = [self.spell(words) for words in passages]
        ids = [list(chain.from_iterable(words)) for words in spelled]
        plans = [windows(len(pieces), self._window) for pieces in ids]
        read = iter(
            self._run([p[seen] for p, plan in zip(ids, plans, strict=True) for seen, _ in plan])
        )
        return [
            Pieces(
                np.concatenate([next(read)[:, kept] for _, kept in plan], axis=1),
                np.array([len(word) for word in words]),
            )
            for words, plan in zip(spelled, plans, strict=True)
        ]

    def spell(self, words: Sequence[str]) -> list[list[int]]:
        """The numbers of each word's pieces."""
        spelled = self._tokenizer(list(words), add_special_tokens=False, verbose=False)["input_ids"]
        if sum(len(pieces) or 1 for pieces in spelled) > MAX_PIECES:
            raise FramebridgeError(
                f"The sentence that starts '{' '.join(words)[:40]}' has more than {MAX_PIECES:,} "
                "word pieces. Split the text into sentences."
            )
        return [pieces or [self._tokenizer.unk_token_id] for pieces in spelled]

    def states(self, rows: Sequence[Sequence[int]]) -> "Tensor":
        """For rows of pieces that fit a window: row, layer, piece (padded), dimension."""
        import torch

        first, last = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        marked = [{"input_ids": [first, *row, last]} for row in rows]
        inputs = self._tokenizer.pad(marked, return_tensors="pt").to(self.network.device)
        states = self.network(**inputs, output_hidden_states=True).hidden_states
        return torch.stack([states[layer] for layer in self._layers], 1)[:, :, 1:].float()

    def save(self, folder: Path) -> None:
        """The whole model, as sentence-transformers reads it."""
        self.network.encoder.layer.extend(self._upper)
        self._model.save(str(folder), create_model_card=False)
        del self.network.encoder.layer[self._layers[-1] :]

    def _run(self, rows: list[list[int]]) -> list[np.ndarray]:
        import torch

        results = {}
        for batch in batches_by_length([len(row) + 2 for row in rows], _BATCH_PIECES):
            with torch.inference_mode():
                chosen = self.states([rows[row] for row in batch]).cpu().numpy()
            for row, vectors in zip(batch, chosen, strict=True):
                results[row] = vectors[:, : len(rows[row])]
        return [results[row] for row in range(len(rows))]


def _halve_precision(network: Any) -> None:
    """The table of pieces stays in its file: to convert LaBSE's would take 2.3 GB of memory."""
    table = network.get_input_embeddings()
    for module in network.modules():
        if module is not table and not any(module.children()):
            module.bfloat16()
    table.register_forward_hook(lambda module, pieces, rows: rows.bfloat16())


def layers(depth: int) -> tuple[int, int]:
    """Which layers of a model are read."""
    return depth * 5 // 12, depth * 8 // 12


def windows(length: int, width: int) -> list[tuple[slice, slice]]:
    """What each window sees of a sequence, and which part of that is kept.

    Every item is kept once, with a quarter of a window or more on each side where there is any.

    >>> [("abcdefghijkl"[seen], "abcdefghijkl"[seen][kept]) for seen, kept in windows(12, 8)]
    [('abcdefgh', 'abcdef'), ('efghijkl', 'ghijkl')]
    """
    margin = width // 4
    starts = range(0, max(1, length - 2 * margin), width - 2 * margin)
    return [
        (
            slice(s, s + width),
            slice(margin if s else 0, None if s == starts[-1] else width - margin),
        )
        for s in starts
    ]
