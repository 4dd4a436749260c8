"""One browser tab's way through the review queue.

The tab keeps its place and its undo history. Verdicts are never kept here: each step reads them
from the workspace, so it sees those of other tabs.
"""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from framebridge.dashboard.site import Site
from framebridge.errors import FramebridgeError
from framebridge.etl.sssom import Decision, Verdict
from framebridge.graph.alignments import read_frame_matches
from framebridge.graph.browsing import read_linked
from framebridge.graph.connection import Row
from framebridge.jobs import verdicts
from framebridge.jobs.audit import review_queue
from framebridge.model import frame_id, frame_name

KINDS = {
    "all": "Most useful first",
    "doubted": "Doubted links",
    "unlinked": "Strong, but not linked",
    "undecided": "Undecided frames",
    "decided": "Already decided",
}
_BATCH = 50  # frames that a tab takes from the queue at a time
_CANDIDATES = 5
_UNDO_DEPTH = 50


class Item(NamedTuple):
    frame: str
    candidate: str
    reason: str  # one of KINDS, or nothing for a frame that the user asked for
    by: str = ""


class Candidate(NamedTuple):
    name: str
    score: float | None
    linked: bool
    verdict: Verdict | None


@dataclass
class Desk:
    site: Site
    run: Row
    kind: str
    queue: list[Item] = field(default_factory=list)
    place: int = 0  # past the end when all is done
    candidate: str = ""
    history: list[Row] = field(default_factory=list)

    @classmethod
    def restored(cls, site: Site, saved: Row) -> Self:
        desk = cls(site, **saved)
        desk.queue = list(map(Item._make, desk.queue))
        return desk

    def saved(self) -> Row:
        return {name: value for name, value in vars(self).items() if name != "site"}

    @property
    def item(self) -> Item | None:
        return self.queue[self.place] if self.place < len(self.queue) else None

    def verdicts(self) -> list[Verdict]:
        return verdicts.verdicts(self.site.workspace, self.run["source"], self.run["target"])

    def candidates(self) -> list[Candidate]:
        """The frame's best matches, then any other that is linked, judged or chosen."""
        if not self.item:
            return []
        frame, source = self.item.frame, self._ids()[0]
        scores = {m.target: m.score for m in read_frame_matches(self.site.graph, self.run, frame)}
        linked = [
            frame_name(link["id"])
            for link in read_linked(self.site.graph, source, _CANDIDATES)
            if link["resource"] == self.run["target"] and link["linked"] != [verdicts.STATER]
        ]
        judged = {v.frames[1]: v for v in self.verdicts() if v.source_id == source}
        names = dict.fromkeys([*list(scores)[:_CANDIDATES], *linked, *judged, self.candidate])
        return [Candidate(n, scores.get(n), n in linked, judged.get(n)) for n in names if n]

    def open(self, frame: str = "", candidate: str = "") -> None:
        """Take a new queue, and go to its start or to a frame."""
        self.queue = []
        self._refill()
        if frame:
            self.visit(frame, candidate)
        else:
            self._go(0)

    def visit(self, frame: str, candidate: str = "") -> None:
        if frame not in self._frames():
            self.queue.insert(0, Item(frame, "", ""))
        self._go(self._frames().index(frame))
        self.candidate = candidate or self.candidate

    def step(self, by: int) -> None:
        if self.place + by >= len(self.queue):
            self._refill()
        self._go(min(max(self.place + by, 0), len(self.queue)))

    def judge(self, decision: Decision, note: str) -> list[Verdict]:
        """Save a verdict, and return those that it replaces.

        After a rejection the next candidate comes up, and otherwise the next frame.
        """
        source, target = self._ids()
        if decision != "no_match" and not self.candidate:
            raise FramebridgeError("Choose a candidate first.")
        before = [verdict for verdict in self.verdicts() if verdict.source_id == source]
        new = verdicts.record(self.site.workspace, source, target, decision, note)
        kept = set(self.verdicts()) - {new}
        replaced = [verdict for verdict in before if verdict not in kept]
        self._remember(new, replaced)
        unjudged = [c.name for c in self.candidates() if not c.verdict and decision == "reject"]
        if unjudged:
            self.candidate = unjudged[0]
        else:
            self.step(1)
        return replaced

    def take_back(self, target: str) -> None:
        """Retract the verdict on the frame and a target frame's id, or a resource's name."""
        if gone := verdicts.retract(self.site.workspace, self._ids()[0], target):
            self._remember(None, [gone if gone.target_id == target else gone.turned()])

    def undo(self) -> None:
        """Reverse this tab's last change, unless another tab has judged that pair since."""
        if not self.history:
            raise FramebridgeError("This tab has nothing to undo.")
        change, workspace = self.history.pop(), self.site.workspace
        self.visit(change["frame"], change["candidate"])
        new, gone = change["new"], change["gone"]
        pair = (new or gone[0])[:2]
        standing = next((f for f in map(_fields, self.verdicts()) if f[:2] == pair), None)
        if standing != new:
            raise FramebridgeError("Another tab has changed that verdict since, so it stays.")
        verdicts.retract(workspace, *pair)
        for fields in gone:
            verdicts.record(workspace, *fields)

    def _remember(self, new: Verdict | None, gone: list[Verdict]) -> None:
        change = {
            "frame": self.queue[self.place].frame,
            "candidate": self.candidate,
            "new": new and _fields(new),
            "gone": list(map(_fields, gone)),
        }
        self.history = [*self.history[-_UNDO_DEPTH:], change]

    def _ids(self) -> tuple[str, str]:
        if not self.item:
            raise FramebridgeError("There is no frame left to judge.")
        source, target = self.run["source"], self.run["target"]
        return frame_id(source, self.item.frame), frame_id(target, self.candidate)

    def _frames(self) -> list[str]:
        return [item.frame for item in self.queue]

    def _go(self, place: int) -> None:
        self.place, self.candidate = place, ""
        if self.item:
            self.candidate = self.item.candidate or next((c.name for c in self.candidates()), "")

    def _refill(self) -> None:
        seen = set(self._frames())
        fresh: dict[str, Item] = {}
        for item in self._waiting():
            if item.frame not in seen:
                fresh.setdefault(item.frame, item)
        self.queue += list(fresh.values())[:_BATCH]

    def _waiting(self) -> list[Item]:
        site, run, judged = self.site, self.run, self.verdicts()
        if self.kind == "decided":
            return [Item(*verdict.frames, "decided") for verdict in reversed(judged)]
        findings = site.remember(
            ("queue", site.state(), run["id"], tuple(judged)),
            lambda: review_queue(site.workspace, run["source"], run["target"]),
        )
        return [
            Item(frame_name(f.source_id), frame_name(f.target_id), f.reason, f.by)
            for f in findings
            if self.kind in ("all", f.reason)
        ]


def _fields(verdict: Verdict) -> list:
    """The arguments of `record`, as JSON gives them back."""
    return [verdict.source_id, verdict.target_id, verdict.decision, verdict.note]
