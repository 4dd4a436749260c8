"""Choose the settings of corpus/words.py and corpus/frames.py: python -m scripts.corpus_settings

It reads the model-labelled links in corpus_labels and the first half of the TED talk in English
and Portuguese, and nothing that results are given on. The workspace must have `framenet`.
"""

from collections.abc import Callable
from functools import partial
from itertools import product
from statistics import fmean

import numpy as np
from sklearn.linear_model import LogisticRegression

from framebridge.alignment.pieces import PieceEncoder, Pieces
from framebridge.corpus import pharaoh, words
from framebridge.corpus.frames import Evidence
from framebridge.corpus.pairs import Pair, Pairs
from framebridge.corpus.projection import Projector
from framebridge.jobs.corpus import Parallel, knowledge
from scripts.corpus_data import DEVELOPMENT, LABELS, WORKSPACE, pud, ted

GRID = {
    "temperature": (0.04, 0.05, 0.06, 0.07),
    "no_partner": (0.2, 0.3, 0.4),
    "rivalry": (0, 0.2, 0.4),
    "support": (0, 0.015, 0.03, 0.06),
    "strictness": (1.6, 2, 2.5),
}
THRESHOLDS = (0.001, 0.01, 0.1, 0.2, 0.3, 0.4, 0.5)

Labelled = list[tuple[Pieces, Pieces, pharaoh.Stated]]


def complete(parallel: Parallel) -> list[Pair]:
    return [pair for pair in parallel.paired(WORKSPACE) if pair.complete]


def labelled(encoder: PieceEncoder, name: str, pairs: list[Pair]) -> Labelled:
    stated = [links for _, links in pharaoh.read(LABELS / name, Pairs(len(pairs), pairs.__iter__))]
    sources = encoder.encode([pair.source.forms for pair in pairs])
    targets = encoder.encode([pair.target.forms for pair in pairs])
    return list(zip(sources, targets, stated, strict=True))


def error(method: Callable[[Pieces, Pieces], np.ndarray], texts: list[Labelled]) -> float:
    rates = []
    for text in texts:
        errors = pharaoh.ErrorRate()
        for source, target, stated in text:
            errors.add(set(words.Links(method(source, target)).pairs()), stated)
        rates.append(errors.scores()["aer"])
    return fmean(rates)


def choose_links(encoder: PieceEncoder) -> words.Tuning:
    texts = [
        labelled(encoder, "en-zh.txt", complete(pud())[::33][:30]),
        labelled(encoder, "en-pt.txt", complete(ted("pt"))[:DEVELOPMENT:4]),
    ]
    thresholds = {t: error(partial(words.awesome, threshold=t), texts) for t in THRESHOLDS}
    print("awesome's error by threshold:", {t: round(e, 3) for t, e in thresholds.items()})
    tunings = (words.Tuning(*values) for values in product(*GRID.values()))
    least, best = min((error(partial(words.neighbours, tuning=t), texts), t) for t in tunings)
    print(f"{best}, with an error of {least:.3f}")
    return best


def fit_judge(encoder: PieceEncoder, tuning: words.Tuning) -> None:
    talk, portuguese = ted("pt"), knowledge.wordnet(WORKSPACE, "pt")
    judge = knowledge.judge(WORKSPACE, talk.texts()[0], portuguese)
    assert judge, "run `framebridge load framenet`"
    projector, rows, right = Projector("pt", judge=judge, complete=True), [], []
    for pair in complete(talk)[:DEVELOPMENT]:
        source, target = pair.source, pair.target
        portuguese.tag(target)
        links = words.Links(words.neighbours(*encoder.encode([source.forms, target.forms]), tuning))
        gold = {(p, a.frame) for a in target.annotations for p in target.positions(a.target)}
        for place, partner, link, origin in projector.seats(source, target, links):
            given = origin.frame if origin else ""
            for frame, evidence in judge.evidence(target.words[place], partner, link, given):
                rows.append(evidence)
                right.append((place, frame) in gold)
    model = LogisticRegression(max_iter=1000).fit(np.array(rows, float), right)
    print(f"{Evidence(*model.coef_[0].round(2).tolist())}, bias {model.intercept_[0]:.2f}")


if __name__ == "__main__":
    model = PieceEncoder(WORKSPACE.settings.encoder)
    fit_judge(model, choose_links(model))
