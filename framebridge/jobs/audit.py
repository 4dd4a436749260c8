"""Where people's links and a stored alignment disagree, and what is most worth deciding."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal, NamedTuple

from framebridge.graph import alignments, links, review
from framebridge.graph.review import Candidate
from framebridge.jobs.verdicts import STATER, verdicts
from framebridge.jobs.workspace import Workspace
from framebridge.model import frame_id

Reason = Literal["doubted", "unlinked", "undecided"]

STRONG = 0.8  # the score from which a match that nobody linked is reported
DOUBTED = 0.05  # the score under which a link is doubted, unless it is its frame's best
_DEPTH = 5  # candidates that are offered for a frame, as the ones before them are rejected


@dataclass(frozen=True, slots=True)
class Finding:
    """A pair to look at. `score` and `rank` are None if it is not among the stored candidates."""

    source_id: str
    target_id: str
    reason: Reason
    score: float | None
    rank: int | None
    by: str = ""  # who states a doubted link
    rival_id: str = ""  # the best other candidate that nobody has linked or judged
    rival_score: float | None = None

    @property
    def margin(self) -> float:
        """How far the pair is ahead of its rival. A doubted link is behind."""
        return (self.score or 0) - (self.rival_score or 0)


class Audit(NamedTuple):
    doubted: list[Finding]  # the most doubted first
    unlinked: list[Finding]  # the strongest first


def audit(workspace: Workspace, source: str, target: str) -> Audit:
    """Links that the evidence doubts, and strong matches that nobody has linked.

    A pair with a verdict is settled, and is in neither list.
    """
    findings = _findings(workspace, source, target)
    doubted = [finding for finding in findings if finding.reason == "doubted"]
    unlinked = [finding for finding in findings if finding.reason == "unlinked"]
    return Audit(
        sorted(doubted, key=lambda finding: finding.margin),
        sorted(unlinked, key=lambda finding: -(finding.score or 0)),
    )


def review_queue(workspace: Workspace, source: str, target: str) -> list[Finding]:
    """Pairs to decide, with the likeliest gain from a verdict first.

    The gain of a match is the chance that it becomes a new link, which is its score. That of a
    doubted link is the chance that it is corrected, which is its rival's lead.
    """

    def gain(finding: Finding) -> float:
        return -finding.margin if finding.reason == "doubted" else finding.score or 0

    return sorted(_findings(workspace, source, target), key=gain, reverse=True)


def _findings(workspace: Workspace, source: str, target: str) -> list[Finding]:
    graph = workspace.graph
    candidates = review.read_candidates(graph, alignments.read_run(graph, source, target), _DEPTH)
    linked: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for by, link in links.read_links(graph, source, target):
        if by != STATER and not link.computed:  # The verdicts' mirror can be behind their file.
            linked[link.source].setdefault(link.target, []).append(by)
    judged = verdicts(workspace, source, target)
    pairs = {verdict.frames for verdict in judged}
    settled = {verdict.frames[0] for verdict in judged if verdict.decision != "reject"}

    def finding(frame: str, name: str, reason: Reason, rivals: list[Candidate]) -> Finding:
        _, score, rank = next((c for c in candidates[frame] if c.target == name), (0, None, None))
        by = ", ".join(linked[frame].get(name, ()))
        rival = (frame_id(target, rivals[0].target), rivals[0].score) if rivals else ("", None)
        ids = frame_id(source, frame), frame_id(target, name)
        return Finding(*ids, reason, score, rank, by, *rival)

    findings = []
    for frame, ranked in sorted(candidates.items()):
        stated = [name for name in linked[frame] if (frame, name) not in pairs]
        unjudged = [c for c in ranked if c.target not in stated and (frame, c.target) not in pairs]
        supported = {c.target for c in ranked if c.rank == 1 or c.score >= DOUBTED}
        if (frame, "") in pairs:
            continue
        if ranked:  # With no candidate at all, there is no evidence to doubt a link by.
            findings += [
                finding(frame, name, "doubted", unjudged)
                for name in stated
                if name not in supported
            ]
        if unjudged and frame not in settled:
            best, *rivals = unjudged
            if best.score >= STRONG:
                findings.append(finding(frame, best.target, "unlinked", rivals))
            elif not stated:
                findings.append(finding(frame, best.target, "undecided", rivals))
    return findings
