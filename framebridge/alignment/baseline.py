"""The FrameNet tutorial's own combination: logistic regression over its methods."""

from collections.abc import Mapping

import numpy as np

from framebridge.alignment.folds import FOLDS
from framebridge.alignment.matrices import Rows, Scores, blocks

TUTORIAL = (
    *("name", "id", "roles", "core_roles", "lu_translation", "synset", "synset_inverse"),
    *("lu_neighbours", "centroid", "definition"),
)
_NEGATIVES = 30  # wrong targets drawn for each source frame


def baseline(
    methods: Mapping[str, Scores], targets: Mapping[int, list[int]], folds: np.ndarray, width: int
) -> Scores:
    """Scores out of fold. They are missing in a fold whose complement has nothing to learn."""
    from sklearn.linear_model import LogisticRegression

    def features(rows: Rows) -> np.ndarray:
        return np.stack([methods[name](rows) for name in TUTORIAL if name in methods], axis=-1)

    judged, draw = np.array(list(targets)), np.random.default_rng(0)
    examples, labels, owners = [], [], []
    for block in blocks(len(judged), width):
        for x, row in zip(judged[block], features(judged[block]), strict=True):
            columns = np.union1d(targets[x], draw.integers(width, size=_NEGATIVES))
            examples.append(np.nan_to_num(row[columns]))
            labels.append(np.isin(columns, targets[x]))
            owners.append(np.full(len(columns), folds[x]))
    data, right, fold_of = map(np.concatenate, (examples, labels, owners))
    slopes, intercepts = np.full((FOLDS, data.shape[1]), np.nan), np.zeros(FOLDS)
    for fold in range(FOLDS):
        if len(set(right[others := fold_of != fold])) == 2:
            model = LogisticRegression(C=100, solver="newton-cholesky")
            model.fit(data[others].astype(float), right[others])
            slopes[fold], intercepts[fold] = model.coef_[0], model.intercept_[0]

    def scores(rows: Rows) -> np.ndarray:
        block, fold = features(rows), folds[rows]
        odds = np.einsum("xyf,xf->xy", np.nan_to_num(block), slopes[fold]) + intercepts[fold, None]
        return np.where(np.isnan(block).all(axis=-1), np.nan, 1 / (1 + np.exp(-odds)))

    return scores
