"""The encoders against sentence-transformers' defaults: speed, start-up and fidelity.

    python -m benchmarks.encoding

The texts are a sample of what `up` encodes: lemmas and definitions for the multilingual model, and
WordNet's glosses for the English one. It takes about a minute and a half.
"""

import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import machine, measure, measuring
from framebridge.alignment.encoder import MAX_TOKENS, Encoder
from framebridge.cli.terminal import print_table
from framebridge.etl.lexicons import read_named
from framebridge.progress import SILENT
from framebridge.settings import Settings

OURS = "from framebridge.alignment.encoder import *; Encoder({!r}, Path({!r})).encode(['buy'])"
THEIRS = """import sentence_transformers as library
library.SentenceTransformer({!r}, local_files_only=True).encode(['buy'])"""


def samples(settings: Settings) -> dict[str, list[str]]:
    names = "framenet", "framenet-da", "framenet-ko"
    lexicons = [read_named(name, settings, SILENT) for name in names]
    frames = [frame for lexicon in lexicons for frame in lexicon.frames]

    def some(texts: set[str], count: int) -> list[str]:
        return random.Random(0).sample(sorted(texts - {""}), count)

    return {
        settings.encoder: some({unit.lemma for frame in frames for unit in frame.units}, 2000)
        + some({frame.definition for frame in frames}, 60),
        settings.english_encoder: some({s.gloss for s in lexicons[0].synsets.values()}, 2000),
    }


def start_up(code: str) -> float:
    """Seconds for a new process to encode one word."""
    command = [sys.executable, "-c", code]
    return measure(lambda: subprocess.run(command, check=True, capture_output=True)).seconds


def compare(name: str, texts: list[str], scratch: Path) -> list[object]:
    from sentence_transformers import SentenceTransformer

    encoder = Encoder(name, scratch)
    encoder.encode(["warm up"])
    with measuring() as ours:
        vectors = encoder.encode(texts)
    model = SentenceTransformer(name, local_files_only=True)
    model.max_seq_length = MAX_TOKENS  # so that both read the same tokens
    model.encode(["warm up"])
    with measuring() as theirs:
        exact = model.encode(texts, normalize_embeddings=True)
    cosines = (vectors * exact).sum(axis=1)
    tokens = sum(map(len, model.tokenizer(texts, truncation=True)["input_ids"]))
    return [
        *(name, round(tokens / ours.seconds), round(tokens / theirs.seconds)),
        *(theirs.seconds / ours.seconds, float(cosines.mean()), float(cosines.min())),
        float((cosines >= 0.99).mean()),
        *(start_up(OURS.format(name, str(scratch / "new"))), start_up(THEIRS.format(name))),
    ]


def main() -> None:
    with TemporaryDirectory() as scratch:
        texts = samples(Settings.from_environment())
        rows = [compare(name, sample, Path(scratch)) for name, sample in texts.items()]
    speed = "tokens/s", "default's", "ratio"
    fidelity = "mean cosine", "least", "share over .99"
    print_table(("model", *speed, *fidelity, "start-up s", "default's"), rows)
    print(machine())


if __name__ == "__main__":
    main()
