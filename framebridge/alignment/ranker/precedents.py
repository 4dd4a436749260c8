"""What the gold of other frames says about a frame's candidates."""

import numpy as np

from framebridge.alignment.gold import Gold
from framebridge.alignment.matrices import Sparse, at, counts, scattered, shares
from framebridge.alignment.neighbours import nearest
from framebridge.alignment.network import probabilities

_NEIGHBOURS = 15


class Precedents:
    """Where similar frames were linked to, and which choices people overruled."""

    def __init__(
        self,
        gold: Gold,
        likeness: list[np.ndarray],
        columns: np.ndarray,
        odds: np.ndarray,
        width: int,
    ) -> None:
        targets = gold.targets(stated_only=True)
        # Where targets are not shared, precedents could only rule out those that are taken.
        # That would flatter the accuracy of a pair whose frames are nearly all linked.
        if len({y for right in targets.values() for y in right}) > 0.8 * len(targets):
            targets = {}
        self._right = counts([targets.get(x, ()) for x in range(len(columns))], width)
        self._chosen = scattered(columns, probabilities(odds), width)
        self._likeness, self._columns = likeness, columns

    def __call__(self, rows: np.ndarray, known: np.ndarray) -> np.ndarray:
        """For the candidates of `rows`, from the gold of the frames in `known`."""
        known = known[self._right[known].sum(axis=1) > 0]
        columns, right, chosen = self._columns[rows], self._right[known], self._chosen[known]
        votes = []
        for vectors in self._likeness:
            frames, cosines = nearest(vectors[rows], vectors[known], _NEIGHBOURS)
            near = scattered(frames, cosines.clip(0) ** 6, len(known))
            votes += [shares(near) @ right, Sparse(near @ right).power(1 / 3)]
        expected, linked = chosen.sum(axis=0), right.sum(axis=0)
        instead = Sparse(Sparse(chosen.T @ right) / (expected[:, None] + 1))
        votes.append(self._chosen[rows] @ instead)
        upheld = (chosen * right).sum(axis=0)
        of_targets = np.log(
            [linked + 0.5, (linked + 0.5) / (expected + 0.5), (upheld + 1) / (expected + 1)]
        )
        voted = np.dstack([at(vote, columns) for vote in votes])
        return np.dstack([voted, np.sqrt(voted), of_targets.T[columns]]).astype(np.float32)
