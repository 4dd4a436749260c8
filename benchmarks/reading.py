"""Read FrameNet 1.7 against NLTK's reader, and a table ten times FrameNet's size.

Run `python -m benchmarks.reading [framenet] [table]`. Storing in Neo4j is not timed here.
"""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from nltk.corpus.reader.framenet import FramenetCorpusReader, FramenetError

from benchmarks import sizes
from benchmarks.measure import machine, measure, measuring
from benchmarks.nltk_framenet import nltk_reader
from framebridge.etl import report
from framebridge.etl.lexicons import read_named, read_path
from framebridge.etl.sources import locate
from framebridge.progress import SILENT
from framebridge.settings import Settings


def framenet(settings: Settings, folder: Path) -> None:
    reader = nltk_reader(locate("framenet_v17", settings, SILENT), folder)
    with measuring() as ours:
        counts = report.counts(read_named("framenet", settings, SILENT, sentences=True))
    print(f"framebridge: {ours.seconds:.1f} s, {ours.peak_mb:.0f} MB, {counts}", flush=True)
    with measuring() as theirs:
        sentences = _read_with_nltk(reader)
    print(f"NLTK: {theirs.seconds:.1f} s, {sentences:,} sentences, with repeats")
    print(f"framebridge is {theirs.seconds / ours.seconds:.1f} times as fast")


def _read_with_nltk(reader: FramenetCorpusReader) -> int:
    """Each unit's sentences are dropped once read, which spares NLTK several gigabytes."""
    count = sum(len(document.sentence) for document in reader.docs())
    for frame in reader.frames():
        for unit in frame.lexUnit.values():
            try:
                count += len(unit.exemplars)
            except FramenetError:  # The unit has no file.
                continue
            unit["exemplars"] = unit["subCorpus"] = None
    return count


def table(settings: Settings, folder: Path) -> None:
    lexicon = read_named("framenet", settings, SILENT)
    seconds = []
    for copies in (1, 10):
        frames = [replace(f, name=f"{f.name}_{n}") for n in range(copies) for f in lexicon.frames]
        path = sizes.table(frames, folder / f"{copies}.tsv")
        run = measure(
            lambda path=path: read_path(
                path, name="table", language="en", settings=settings, progress=SILENT
            ),
            repeats=3,
        )
        seconds.append(run.seconds)
        print(f"A table of {len(frames):,} frames: {run.seconds:.1f} s, {run.peak_mb:.0f} MB")
    print(f"Ten times the table takes {seconds[1] / seconds[0]:.1f} times as long")


if __name__ == "__main__":
    print(machine())
    for benchmark in (framenet, table):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with TemporaryDirectory() as scratch:
                benchmark(Settings.from_environment(), Path(scratch))
