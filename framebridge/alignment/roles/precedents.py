"""What the gold of other frames' roles says about a role's options."""

from collections.abc import Hashable, Iterable

import numpy as np

from framebridge.alignment.matrices import Index, nearest
from framebridge.alignment.roles.table import RoleTable

_NEIGHBOURS = 20


class RolePrecedents:
    """How often roles like this one took an option, of the times that it was on offer."""

    def __init__(
        self,
        source: RoleTable,
        target: RoleTable,
        roles: np.ndarray,
        options: np.ndarray,
        allowed: np.ndarray,
    ) -> None:
        mine = [source.roles[row] for row in roles]
        self._kinds = [
            _numbered(role.name for role in mine),
            _numbered(role.function for role in mine),
            _numbered((role.name, role.function) for role in mine),
            _numbered(role.definition.casefold() or role.name for role in mine),
            _numbered(None for _ in mine),
        ]
        names = np.append(_numbered(role.name for role in target.roles) + 1, 0)
        self._offers = [options + 1, names[options]]  # that very role, and any role of its name
        self._taken, self._meanings = allowed[:, :-1], source.meanings[roles]

    def __call__(self, rows: np.ndarray, known: np.ndarray) -> np.ndarray:
        features = []
        for offers in self._offers:
            for kinds in self._kinds:
                cells = kinds[:, None] * (offers.max(initial=0) + 1) + offers
                _, cells = np.unique(cells[np.append(rows, known)], return_inverse=True)
                asked, past = cells[: len(rows)], cells[len(rows) :].ravel()
                offered = np.bincount(past, minlength=cells.size)[asked]
                taken = np.bincount(past, self._taken[known].ravel(), cells.size)[asked]
                features += [(taken + 0.1) / (offered + 0.5), 1 / (1 + offered)]
        similar, cosines = nearest(self._meanings[rows], self._meanings[known], _NEIGHBOURS)
        names, past = self._offers[1], known[similar]
        same = names[rows][:, :, None, None] == names[past][:, None]
        weights = cosines.clip(0)[:, None, :, None] ** 6 * same
        offered, taken = (
            weights.sum(axis=(2, 3)),
            (weights * self._taken[past][:, None]).sum(axis=(2, 3)),
        )
        features += [(taken + 0.02) / (offered + 0.1), 1 / (1 + offered)]
        return np.dstack(features).astype(np.float32)


def _numbered(labels: Iterable[Hashable]) -> np.ndarray:
    index = Index()
    return np.array([index[label] for label in labels], int)
