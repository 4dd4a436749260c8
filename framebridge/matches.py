"""What an alignment finds, as plain data."""

from dataclasses import dataclass
from typing import NamedTuple

from framebridge.model import Match

NO_MATCH = 0.2
"""A frame whose best candidate has a lower probability has no good match."""


@dataclass(slots=True)
class FrameMatch:
    """One candidate for a source frame. `score` and `rank` are those of `combined`."""

    source: str
    target: str
    score: float
    rank: int
    scores: dict[str, float]  # by method, less those that could not be computed
    relation: Match | None = None  # proposed for the best candidate only


class RoleMatch(NamedTuple):
    source: str
    target: str
    source_role: str
    target_role: str
    score: float
