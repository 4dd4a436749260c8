"""Print the tables of docs/parallel-text.md: python -m scripts.corpus_results [PART...]

It works in the current workspace, after `framebridge up`. It loads and aligns the Chinese and
Portuguese PropBanks if they are missing, and stores the divergences for the dashboard.
"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import framebridge
from framebridge.corpus import agreement
from framebridge.corpus.divergences import CLASSES, DIRECTIONS
from framebridge.corpus.formats import Text
from framebridge.corpus.words import DEFAULT_METHOD, METHODS
from framebridge.jobs import corpus
from framebridge.jobs.corpus import Parallel
from scripts import translation_checks
from scripts.corpus_data import DEVELOPMENT, WORKSPACE, data, ted

Rows = Iterator[Iterable[object]]

AMR, OLDER_AMR = "little-prince/amr-bank-struct-v3.0.txt", "little-prince/amr-bank-struct-v1.6.txt"
BRAZILIAN, CHINESE = "little-prince/amr_br-v1.0.xml", "little-prince/chinese_umr-0025.umr"


def words() -> Rows:
    yield "method", "zh–en", "en–fr"
    cases = {method: (method, "") for method in METHODS}
    cases["awesome-align's published output"] = DEFAULT_METHOD, "awesome-align.out"
    for label, (method, links) in cases.items():
        rates = []
        for name in ("zhen", "enfr"):
            stem = data(f"word-alignment/{name}")
            given = f"{stem}.{links}" if links else None
            text = Parallel(f"{stem}.src-tgt", method=method, links=given)
            rates.append(corpus.align_words(WORKSPACE, text, gold=f"{stem}.gold").summary["aer"])
        yield label, *rates


def sentences() -> Rows:
    yield "text", "precision", "recall", "F1"
    for language in ("pt", "de"):
        talk = ted(language)
        found = corpus.align_sentences(WORKSPACE, talk, gold=talk.pairs).summary
        yield f"TED en–{language}", found["precision"], found["recall"], found["f1"]


def projection() -> Rows:
    yield "text", "method", "predicates", "roles", "precision", "recall", "F1", "F1, partial spans"
    cases = [("xsrl", False), ("awesome", False), (DEFAULT_METHOD, False), (DEFAULT_METHOD, True)]
    for language, start in (("pt", DEVELOPMENT), ("de", 0)):
        talk = ted(language)
        pairs = [pair for pair in talk.paired(WORKSPACE) if pair.complete][start:]
        for method, complete in cases:
            with TemporaryDirectory() as folder:
                output = Path(folder, "projected.xml")
                corpus.project(WORKSPACE, replace(talk, method=method), output, complete=complete)
                made = {passage.id: passage for passage in Text(output)}
            report = agreement.score((gold, made[gold.id]) for p in pairs for gold in p.targets)
            predicates, roles, overall, partial = report.tables["totals"]
            yield (
                *(f"en–{language}, {len(pairs)} pairs", method + " --complete" * complete),
                *(predicates["f1"], roles["f1"], overall["precision"], overall["recall"]),
                *(overall["f1"], partial["f1"]),
            )


def divergences() -> Rows:
    yield "text", "direction", "pairs", "predicates", *CLASSES
    _align("propbank-zh", "verbatlas")
    prince = Parallel(data("little-prince/umr-en"), data(CHINESE), "en", "zh", find_pairs=True)
    texts = {"TED en–pt": ted("pt"), "TED en–de": ted("de"), "The Little Prince en–zh": prince}
    for name, text in texts.items():
        found = corpus.divergences(WORKSPACE, text, name).summary
        for way in DIRECTIONS:
            shares = (found[f"{way}_{category}"] for category in CLASSES)
            yield name, way, found["pairs"], found[f"{way}_predicates"], *shares


def amr() -> Rows:
    yield "graphs", "into", "predicates", "replaced", "by a link", "arguments", "replaced"
    _align("propbank-zh", "verbatlas")
    _align("propbank-pt", "propbank")
    cases = [(AMR, "verbatlas"), (AMR, "framenet"), (BRAZILIAN, "verbatlas")]
    for name, to in [*cases, (CHINESE, "verbatlas")]:
        found = corpus.convert_amr(WORKSPACE, data(name), to).summary
        yield Path(name).name, *(v for key, v in found.items() if key not in ("from", "graphs"))


def smatch() -> Rows:
    yield "graphs", "gold", "pairs", "Smatch", "predicates", "in VerbAtlas: Smatch", "predicates"
    for name, gold in ((OLDER_AMR, AMR), (BRAZILIAN, AMR), (CHINESE, "little-prince/umr-en")):
        text = Parallel(data(name), data(gold), find_pairs=name != OLDER_AMR)
        found = corpus.compare_amr(WORKSPACE, text, "verbatlas").summary
        yield Path(name).name, Path(gold).name, *found.values()


def _align(source: str, target: str) -> None:
    if not any((r["source"], r["target"]) == (source, target) for r in framebridge.runs(WORKSPACE)):
        framebridge.load(WORKSPACE, source)
        framebridge.align(WORKSPACE, source, target)


PARTS = {
    part.__name__: part
    for part in (words, sentences, projection, divergences, translation_checks.checks, amr, smatch)
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        print(f"\n{part}")
        for row in PARTS[part]():
            cells = (f"{100 * cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row)
            print(f"| {' | '.join(cells)} |", flush=True)
