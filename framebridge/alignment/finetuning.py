"""Fine-tuning for word alignment, after Cao, Kitaev and Klein (2020).

Words that translate each other in parallel sentences are drawn together, while the source
language's words are held where the model had them, so that the space does not collapse:

    loss = |f(source word) - f(target word)|² + |f(source word) - f₀(source word)|²

The vectors are those that `lu_context` reads, and only the layers beneath them are trained.
"""

import copy
import random
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch

from framebridge.alignment.encoder import batches_by_length, has_bfloat16
from framebridge.alignment.matrices import unit_length
from framebridge.alignment.neighbours import nearest
from framebridge.alignment.pieces import PieceEncoder
from framebridge.progress import Progress

MAX_PIECES = 128  # in a sentence to learn from
_BATCH_PIECES = 512
_LEARNING_RATE = 5e-5

Spelled = list[list[int]]
"""The pieces of each word of a sentence."""


class Translation(NamedTuple):
    """A sentence pair, and the positions of the words that translate each other."""

    source: Spelled
    target: Spelled
    links: list[tuple[int, int]]

    @property
    def length(self) -> int:
        return max(sum(map(len, side)) for side in (self.source, self.target))


def train(model: PieceEncoder, translations: Sequence[Translation], progress: Progress) -> None:
    """One pass, in a fixed random order. The table of pieces is left as it is."""
    table = model.network.embeddings.requires_grad_(False)
    original = copy.copy(model)
    original.network = copy.deepcopy(model.network, {id(table): table}).requires_grad_(False)
    batches = _batches(translations)
    random.Random(0).shuffle(batches)
    optimizer = torch.optim.Adam(model.network.encoder.parameters(), _LEARNING_RATE, fused=True)
    warm_up = 1 + len(batches) // 10
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / warm_up, 1 - step / len(batches))
    )
    with progress.task(
        f"Training on {len(translations):,} sentence pairs", len(batches)
    ) as advance:
        for batch in batches:
            sources = [translation.source for translation in batch]
            source, target = _words(model, sources), _words(model, [t.target for t in batch])
            apart = torch.sub(*_linked(batch, source, target))
            moved = torch.cat(source) - torch.cat(_words(original, sources))
            (apart.square().sum(1).mean() + moved.square().sum(1).mean()).backward()
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
            advance(1)


@torch.no_grad()
def retrieval(model: PieceEncoder, translations: Sequence[Translation]) -> float:
    """The share of linked target words whose nearest linked source word, of all, is their own."""
    linked = [
        _linked(b, _words(model, [t.source for t in b]), _words(model, [t.target for t in b]))
        for b in _batches(translations)
    ]
    source, target = (
        unit_length(torch.cat(side).cpu().numpy()) for side in zip(*linked, strict=True)
    )
    found, _ = nearest(target, source, 1)
    return float(np.mean(found[:, 0] == np.arange(len(found))))


def _batches(translations: Sequence[Translation]) -> list[list[Translation]]:
    lengths = [2 * translation.length for translation in translations]
    return [[translations[i] for i in batch] for batch in batches_by_length(lengths, _BATCH_PIECES)]


def _words(model: PieceEncoder, sentences: list[Spelled]) -> list[torch.Tensor]:
    """For each sentence, the mean vector of each word's pieces."""
    device = model.network.device
    with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device.type)):
        states = model.states([list(chain.from_iterable(words)) for words in sentences])[:, -1]
    means = []
    for words, pieces in zip(sentences, states, strict=True):
        sizes = torch.tensor(list(map(len, words)), device=device)
        shares = (torch.eye(len(words), device=device) / sizes).repeat_interleave(sizes, dim=1)
        means.append(shares @ pieces[: shares.shape[1]])
    return means


def _linked(
    batch: list[Translation], source: list[torch.Tensor], target: list[torch.Tensor]
) -> tuple[torch.Tensor, torch.Tensor]:
    """The vectors at the two ends of each link."""
    return (
        torch.cat([words[[i for i, _ in t.links]] for t, words in zip(batch, source, strict=True)]),
        torch.cat([words[[j for _, j in t.links]] for t, words in zip(batch, target, strict=True)]),
    )
