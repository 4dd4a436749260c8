"""Match the roles of given pairs of frames, one to one, leaving some unmatched."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from framebridge.alignment.folds import folds
from framebridge.alignment.gold import Gold
from framebridge.alignment.measures import share
from framebridge.alignment.pair import Pair
from framebridge.alignment.roles.matching import FramePair, Matched, RoleContest
from framebridge.alignment.shipped import networks_for
from framebridge.matches import RoleMatch


def match_roles(
    pair: Pair, frames: Sequence[FramePair], gold: Gold
) -> tuple[list[RoleMatch], dict[str, Any] | None]:
    """The roles of these frames and, if the gold links roles, how often they are right."""
    linked = {frames: link for frames, link in gold.links.items() if link.roles}
    contest = RoleContest(pair, sorted({*frames, *linked}))
    if not contest.frames:
        return [], None
    network = networks_for(pair.source.lexicon.resource, pair.target.lexicon.resource).roles
    shipped = contest.odds(network)
    taught = contest.taught(shipped, contest.allowed(linked), folds(pair.source.frames))
    found = list(contest.assign(taught))
    wanted, sources, targets = set(frames), pair.source.names, pair.target.names
    matches = [
        RoleMatch(sources[x], targets[y], mine, theirs, round(score, 6))
        for (x, y), mine, theirs, score in found
        if (x, y) in wanted
    ]
    if not linked:
        return matches, None
    stated = {(frames, *roles) for frames, link in linked.items() for roles in link.roles}
    judged = {(frames, mine) for frames, mine, _ in stated}

    def accuracy(matched: Iterable[Matched]) -> float | None:
        right = {match[:2] for match in matched if match[:3] in stated}
        return share(np.array([role in right for role in judged]))

    return matches, {
        "n": len(judged),
        "accuracy": accuracy(found),
        "shipped": accuracy(contest.assign(shipped, linked)),
        "cosine": accuracy(contest.cosines(linked)),
    }
