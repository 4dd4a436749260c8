"""Train a model on parallel text, so that it gives translated words the same vectors."""

import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from framebridge.errors import FramebridgeError
from framebridge.jobs.corpus.parallel import Parallel
from framebridge.jobs.workspace import Workspace

MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"
_MIN_PAIRS = 10
_MAX_HELD_OUT = 200


@dataclass(frozen=True)
class Finetuned:
    """The sentence pairs used, and word retrieval on those held out."""

    trained_on: int
    held_out: int
    held_out_links: int
    before: float
    after: float


def finetune(
    workspace: Workspace, text: Parallel, output: Path | str, model: str = MULTILINGUAL_BERT
) -> Finetuned:
    """Write a new model folder. The target's language is moved towards the source's."""
    output, progress = Path(output).resolve(), workspace.progress
    if output.exists():
        raise FramebridgeError(f"{output} exists. Name a new folder for the model.")
    paired = text.paired(workspace)
    output.parent.mkdir(parents=True, exist_ok=True)
    # Made first, so that a place that cannot be written to is found before the training.
    with TemporaryDirectory(prefix=f".{output.name[:100]}.", dir=output.parent) as staging:
        from framebridge.alignment.finetuning import MAX_PIECES, Translation, retrieval, train
        from framebridge.alignment.pieces import PieceEncoder

        with progress.task(f"Loading {model}"):
            encoder = PieceEncoder(model, exact=True)
        # By their words, so that a repeated pair cannot be both learnt and judged.
        distinct = {
            (tuple(pair.source.forms), tuple(pair.target.forms)): _one_to_one(links.pairs())
            for pair, links in text.linked(workspace, paired)
        }
        spelled = (
            Translation(encoder.spell(source), encoder.spell(target), links)
            for (source, target), links in distinct.items()
            if links
        )
        usable = [translation for translation in spelled if translation.length <= MAX_PIECES]
        if len(usable) < _MIN_PAIRS:
            raise FramebridgeError(
                f"The text has {len(usable)} sentence pairs with linked words and at most "
                f"{MAX_PIECES} word pieces. Training needs {_MIN_PAIRS}, and gains from thousands."
            )
        random.Random(0).shuffle(usable)
        split = min(len(usable) // 10, _MAX_HELD_OUT)
        held_out, training = usable[:split], usable[split:]
        before = retrieval(encoder, held_out)
        train(encoder, training, progress)
        encoder.save(Path(staging, "model"))
        Path(staging, "model").rename(output)
    links = sum(len(translation.links) for translation in held_out)
    return Finetuned(len(training), split, links, before, retrieval(encoder, held_out))


def _one_to_one(links: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """
    >>> _one_to_one([(0, 0), (1, 1), (1, 2)])
    [(0, 0)]
    """
    sources, targets = Counter(i for i, _ in links), Counter(j for _, j in links)
    return [(i, j) for i, j in links if sources[i] == targets[j] == 1]
