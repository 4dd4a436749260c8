"""What the gold of other frames' roles says about a role's options."""

from collections.abc import Hashable, Iterable

import numpy as np

from framebridge.alignment.matrices import Index, at, scattered
from framebridge.alignment.neighbours import nearest
from framebridge.alignment.network import FEATURE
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
        kinds = [
            _numbered(role.name for role in mine),
            _numbered(role.function for role in mine),
            _numbered((role.name, role.function) for role in mine),
            _numbered(role.definition.casefold() or role.name for role in mine),
            _numbered(None for _ in mine),
        ]
        self._names = np.append(_numbered(role.name for role in target.roles) + 1, 0)[options]
        # An offer is of that very role, or of any role of its name.
        self._cases = [_cases(k, offers) for offers in (options + 1, self._names) for k in kinds]
        self._taken, self._source, self._roles = allowed[:, :-1], source, roles

    def __call__(self, rows: np.ndarray, known: np.ndarray) -> np.ndarray:
        features, was_taken = [], self._taken[known]
        for cases, count in self._cases:
            past, asked = cases[known], cases[rows]
            offered = np.bincount(past.ravel(), minlength=count)[asked]
            taken = np.bincount(past[was_taken], minlength=count)[asked]
            features += [(taken + 0.1) / (offered + 0.5), 1 / (1 + offered)]
        meanings, roles = self._source.meanings, self._roles
        similar, cosines = nearest(meanings(roles[rows]), meanings(roles[known]), _NEIGHBOURS)
        near, width = scattered(similar, cosines.clip(0) ** 6, len(known)), self._names.max() + 1
        offered, taken = (
            at(near @ scattered(self._names[known], times, width), self._names[rows])
            for times in (np.ones(was_taken.shape), was_taken)
        )
        features += [(taken + 0.02) / (offered + 0.1), 1 / (1 + offered)]
        return np.stack(features, axis=-1, dtype=FEATURE)


def _cases(kinds: np.ndarray, offers: np.ndarray) -> tuple[np.ndarray, int]:
    """A number for each kind of role with each offer, and how many numbers there are."""
    distinct, cases = np.unique(kinds[:, None] * (offers.max() + 1) + offers, return_inverse=True)
    return cases.astype(np.int32), len(distinct)


def _numbered(labels: Iterable[Hashable]) -> np.ndarray:
    index = Index()
    return np.array([index[label] for label in labels], int)
