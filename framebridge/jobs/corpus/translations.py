"""Check machine translations against an annotated source or reference, and rerank them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest
from pathlib import Path

from framebridge.corpus import translations
from framebridge.corpus.files import File, protect, save
from framebridge.corpus.formats import Text
from framebridge.corpus.pairs import Pair
from framebridge.corpus.report import Report, Row, ratio
from framebridge.corpus.text import Passage
from framebridge.corpus.words import Links
from framebridge.jobs.corpus import knowledge
from framebridge.jobs.corpus.parallel import Parallel, aligner
from framebridge.jobs.workspace import Workspace


def check_translations(
    workspace: Workspace, parallel: Parallel, others: Sequence[File] = ()
) -> Report:
    """Which predicates and roles survive in the target and in other systems' translations.

    A sentence without a translation loses them all.
    """
    source, target = parallel.texts()
    knowledge.frames_of(source)
    paths = [target.path, *map(Path, others)]
    unique = len({path.stem for path in paths}) == len(paths)
    systems = {
        path.stem if unique else str(path): replace(parallel, target=path).paired(workspace)
        for path in paths
    }
    # The systems take turns, so that a source sentence is encoded once for all of them.
    turns: Iterator[tuple[str, Pair]] = (
        (name, pair)
        for turn in zip_longest(*systems.values())
        for name, pair in zip(systems, turn, strict=True)
        if pair and pair.sources
    )
    linked = aligner(workspace, parallel.method).align(turns, lambda t: (t[1].source, t[1].target))
    size = sum(paired.size for paired in systems.values())

    def translated() -> Iterator[tuple[str, Passage, Passage, Links]]:
        with workspace.progress.task(f"Checking {size:,} translations", size) as advance:
            for (name, pair), links in linked:
                advance(pair.complete)
                yield name, pair.source, pair.target, links

    return translations.check(translated())


def rerank(
    workspace: Workspace,
    source: File,
    nbest: File,
    output: File | None = None,
    language: str = "en",
) -> Report:
    """Choose each sentence's candidate with the best role consistency; of equals, the earliest."""
    protect(output, [source, nbest])
    text, path = Text(source, language), Path(nbest)
    knowledge.frames_of(text)
    size = sum(1 for _ in translations.candidates(path, text))
    linked = aligner(workspace).align(translations.candidates(path, text), lambda sides: sides)
    rows: list[Row] = []
    with workspace.progress.task(f"Judging {size:,} candidates", size) as advance:
        for _, group in groupby(linked, lambda item: item[0][0].place):
            judged = [(sides, translations.judge(*sides, links)) for sides, links in group]
            credits = [credit or 0 for _, credit in judged]
            place = credits.index(max(credits))
            (sentence, best), credit = judged[place]
            scores = {"consistency": credit, "consistency_of_first": judged[0][1]}
            rows.append({"sentence": sentence.id, "rank": place + 1, **scores, "text": best.text})
            advance(len(judged))
    if output:
        save(output, (row["text"] + "\n" for row in rows))
    changed = ratio(sum(row["rank"] > 1 for row in rows), len(rows))
    summary = {"sentences": len(rows), "candidates": size, "changed": changed}
    return Report("reranking", summary, {"best": rows})
