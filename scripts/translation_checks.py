"""Role consistency against BLEU and chrF on the MQM TED translations. corpus_results runs it.

All three compare a translation with the reference `refB`, whose roles are model-labelled.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

import numpy as np
from sacrebleu import sentence_bleu, sentence_chrf

from framebridge.corpus.text import Passage
from framebridge.corpus.translations import judge
from framebridge.jobs.corpus.parallel import aligner
from framebridge.model import Annotation, Label
from scripts.corpus_data import LABELS, WORKSPACE, data

REFERENCE, DAMAGED = "refB", "Online-W"

Case = tuple[Passage, str, str]
"""A reference, a better translation and a worse one."""


def marks(text: str) -> dict[str, list[int]]:
    found = re.findall(r"(\S+)=(\d+)-?(\d*)", text)
    return {role: list(range(int(a), int(b or a) + 1)) for role, a, b in found}


def annotated(text: str, labels: str) -> Passage:
    passage = Passage.of(text)
    for roles in map(marks, labels.split(";")):
        target = passage.spans(roles.pop("V"))
        spoken = [Label(role, passage.spans(words)) for role, words in roles.items()]
        passage.annotations.append(Annotation("", "", "v", target, spoken))
    return passage


def damage(text: str, labels: str) -> Iterator[tuple[str, str]]:
    """Subject or object dropped; the two swapped; the later one's end put before the other."""
    passage, roles = Passage.of(text), marks(labels)
    first, second = sorted((roles["ARG0"], roles["ARG1"]))
    (a, b), (c, d) = passage.spans(first)[0], passage.spans(second)[0]
    yield "a role dropped", text[:a] + text[b:]
    yield "a role dropped", text[:c] + text[d:]
    yield "two roles swapped", text[:a] + text[c:d] + text[b:c] + text[a:b] + text[d:]
    if len(second) > 1:
        middle = passage.words[second[len(second) // 2]].span.start
        yield "a role split", f"{text[:a]}{text[middle:d]} {text[a:middle]}{text[d:]}"


def cases() -> dict[str, list[Case]]:
    texts: dict[str, dict[str, str]] = defaultdict(dict)
    wrong = set()
    with data("mqm-ted/mqm_ted_zhen.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            texts[row["seg_id"]][row["system"]] = re.sub("</?v>", "", row["target"])
            if row["category"].startswith("Accuracy") and row["severity"] == "Major":
                wrong.add((row["seg_id"], row["system"]))
    found = defaultdict(list)
    for line in (LABELS / "mqm-roles.tsv").read_text("utf-8").splitlines():
        segment, reference_labels, labels = line.split("\t")
        systems = texts[segment]
        reference = annotated(systems.pop(REFERENCE), reference_labels)
        for kind, worse in damage(systems[DAMAGED], labels):
            found[kind].append((reference, systems[DAMAGED], worse))
        ranked = sorted(systems, key=lambda system: (segment, system) in wrong)
        found["a major accuracy error, by MQM's raters"] += [
            (reference, systems[a], systems[b])
            for a, b in combinations(ranked, 2)
            if (segment, a) not in wrong and (segment, b) in wrong and systems[a] != systems[b]
        ]
    return found


def checks() -> Iterator[Iterable[object]]:
    """How often each score prefers the better translation, a tie counting a half."""
    yield "the worse translation has", "comparisons", "role consistency", "BLEU", "chrF"
    for kind, found in cases().items():
        sides = [(reference, Passage.of(text)) for reference, *both in found for text in both]
        scores = np.array(
            [
                (
                    judge(reference, made, links),
                    sentence_bleu(made.text, [reference.text]).score,
                    sentence_chrf(made.text, [reference.text]).score,
                )
                for (reference, made), links in aligner(WORKSPACE).align(sides, lambda side: side)
            ]
        )
        yield kind, len(found), *((np.sign(scores[::2] - scores[1::2]) + 1) / 2).mean(axis=0)
