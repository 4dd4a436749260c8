"""Parallel text. Each job returns a Report; docs/parallel-text.md describes them."""

from framebridge.jobs.corpus.annotation import agree, convert, project, score
from framebridge.jobs.corpus.meaning import compare_amr, convert_amr
from framebridge.jobs.corpus.parallel import Parallel, align_sentences, align_words
from framebridge.jobs.corpus.stored import divergences, remove, store, studies
from framebridge.jobs.corpus.translations import check_translations, rerank

__all__ = [
    "Parallel",
    "agree",
    "align_sentences",
    "align_words",
    "check_translations",
    "compare_amr",
    "convert",
    "convert_amr",
    "divergences",
    "project",
    "remove",
    "rerank",
    "score",
    "store",
    "studies",
]
