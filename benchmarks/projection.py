"""Projection against a plain loop, on ten copies of a text.

    python -m benchmarks.projection

The text is the TED talk in English and Portuguese, in FRAMEBRIDGE_DATA, and the workspace must
have `framenet`. The baseline runs the whole model in full precision, a sentence at a time.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import machine, measure, measure_command
from framebridge.cli.terminal import print_table
from framebridge.corpus import formats
from framebridge.corpus.pairs import Pair
from scripts.corpus_data import WORKSPACE, ted


def project(pairs: list[Pair], folder: Path) -> list[object]:
    """The whole command, start-up included. Copies lie too far apart to share a batch."""
    source, target = folder / "source.xml", folder / "target.txt"
    formats.write((pair.source for pair in pairs), source, "framenet")
    formats.write((pair.target for pair in pairs), target, "text")
    options = "--target-lang", "pt", "-o", folder / "projected.xml"
    run = measure_command("corpus", "project", source, target, *options)
    return ["framebridge corpus project", len(pairs), len(pairs) / run.seconds, round(run.peak_mb)]


def baseline(pairs: list[Pair]) -> list[object]:
    """Token vectors alone, with the model loaded already."""
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(WORKSPACE.settings.encoder, local_files_only=True)
    texts = [side.text for pair in pairs for side in (pair.source, pair.target)]
    run = measure(lambda: model.encode(texts, batch_size=1, output_value="token_embeddings"))
    return ["a sentence at a time", len(pairs), len(pairs) / run.seconds, round(run.peak_mb)]


def main() -> None:
    pairs = [pair for pair in ted("pt").paired(WORKSPACE) if pair.complete]
    WORKSPACE.graph  # noqa: B018  # starts the server
    with TemporaryDirectory() as folder:
        ours = project(pairs * 10, Path(folder))
    print_table(("", "pairs", "pairs/s", "peak MB"), [ours, baseline(pairs[::4])])
    print(machine())


if __name__ == "__main__":
    main()
