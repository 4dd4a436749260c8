"""What people decided about pairs of frames.

The workspace's SSSOM file is the record, and has a lock of its own, so saving a verdict never
waits for a load or an alignment. The graph's LINKED {by: "verdicts"} edges only mirror it.
"""

import threading
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from filelock import FileLock

from framebridge.errors import FramebridgeError
from framebridge.etl.saving import save_text
from framebridge.etl.sssom import DECISIONS, Decision, Verdict, read_verdicts, verdicts_text
from framebridge.etl.text import clean
from framebridge.graph import lexicons, links
from framebridge.graph.writer import writing
from framebridge.jobs.workspace import Workspace
from framebridge.model import Link

STATER = "verdicts"
MAX_NOTE_LENGTH = 10_000
_MIRROR_WAIT = 0.1  # seconds that saving gives the graph to follow, before it goes on alone

_mirroring: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)


def verdicts_file(workspace: Workspace) -> Path:
    return workspace.settings.home / "verdicts.sssom.tsv"


def verdicts(
    workspace: Workspace, source: str | None = None, target: str | None = None
) -> list[Verdict]:
    """The verdicts, oldest first: all of them, or those from one resource, to one, or both.

    A verdict given in the other direction is turned to fit.
    """

    def fits(verdict: Verdict) -> bool:
        here, there = verdict.resources
        return source in (None, here) and target in (None, there)

    with _locked(workspace) as path:
        saved = _read(path)
    turned = (v if fits(v) or v.decision == "no_match" else v.turned() for v in saved)
    return list(filter(fits, turned))


def record(
    workspace: Workspace, source_id: str, target_id: str, decision: Decision, note: str = ""
) -> Verdict:
    """Save a verdict in place of any on the same pair. It is on the disk when this returns.

    "broader" says that the target is the broader. For "no_match", only the target's resource
    counts, and `target_id` may be its name.
    """
    if decision not in DECISIONS:
        raise FramebridgeError(f"'{decision}' is not a verdict. Use {', '.join(DECISIONS)}.")
    if len(note) > MAX_NOTE_LENGTH:
        raise FramebridgeError(f"A note may have at most {MAX_NOTE_LENGTH:,} characters.")
    if source_id == target_id:
        raise FramebridgeError("A verdict is about two different frames.")
    _check_frame(workspace, source_id)
    if decision == "no_match":
        target_id = target_id.partition(":")[0]
        lexicons.read_resource(workspace.graph, target_id)
    else:
        _check_frame(workspace, target_id)
    text = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in note)
    new = Verdict(source_id, target_id, decision, clean(text), date.today().isoformat())
    with _changing(workspace) as saved:
        if decision == "no_match" and (linked := [v for v in saved if _denies(new, v)]):
            raise FramebridgeError(
                f"{linked[0].source_id} was judged to match {linked[0].target_id}. "
                "Undo or reject that first."
            )
        saved[:] = [v for v in saved if _pair(v) != _pair(new) and not _denies(v, new)] + [new]
    return new


def retract(workspace: Workspace, source_id: str, target_id: str) -> Verdict | None:
    """Take back the verdict on a pair and return it. For "no_match", name the target resource."""
    with _changing(workspace) as saved:
        gone = next((v for v in saved if _pair(v) == {source_id, target_id}), None)
        saved[:] = [v for v in saved if v is not gone]
    return gone


def adopt(workspace: Workspace, others: list[Verdict]) -> None:
    """Add verdicts from elsewhere, except those that this workspace's own overrule."""
    with _locked(workspace) as path:
        own = _read(path)
        pairs = set(map(_pair, own))
        linked = {end for verdict in own for end in _matched(verdict)}
        unmatched = {(v.source_id, v.target_id) for v in own if v.decision == "no_match"}
        new = [
            v
            for v in others
            if _pair(v) not in pairs
            and (v.source_id, v.target_id) not in linked
            and unmatched.isdisjoint(_matched(v))
        ]
        if new:
            save_text(path, verdicts_text(new + own))


def mirror(workspace: Workspace) -> None:
    """Make the graph's links agree with the file, waiting for another writer if they differ."""
    with _mirroring[workspace.settings.home]:
        graph = workspace.graph
        while links.read_stated(graph, STATER) != stated_links(verdicts(workspace)):
            with writing(graph, workspace.progress) as writer:
                links.replace_links(writer, STATER, stated_links(verdicts(workspace)))


def mirror_soon(workspace: Workspace, wait: float) -> None:
    """`mirror`, in the background after `wait` seconds. What it fails to do is left to the next."""

    def attempt() -> None:
        with suppress(Exception):
            mirror(workspace)

    if not verdicts_file(workspace).exists():
        return
    thread = threading.Thread(target=attempt, name="mirror verdicts", daemon=True)
    thread.start()
    thread.join(wait)


def stated_links(judged: Iterable[Verdict]) -> list[Link]:
    return [
        Link(v.resources[0], v.frames[0], v.resources[1], v.frames[1], v.relation)
        for v in judged
        if v.relation
    ]


def _check_frame(workspace: Workspace, frame: str) -> None:
    if not lexicons.has_frame(workspace.graph, frame):
        raise FramebridgeError(
            f"No loaded frame has the id '{frame}'. Ids look like framenet:Commerce_buy; "
            "`framebridge search` finds them."
        )


def _pair(verdict: Verdict) -> frozenset[str]:
    return frozenset((verdict.source_id, verdict.target_id))


def _denies(none: Verdict, link: Verdict) -> bool:
    """Whether the first says that a frame has no match where the second gives it one."""
    return (none.source_id, none.target_id) in _matched(link)


def _matched(verdict: Verdict) -> list[tuple[str, str]]:
    """Each frame that a verdict gives a match, and the resource in which."""
    here, there = verdict.resources
    return [(verdict.source_id, there), (verdict.target_id, here)] if verdict.relation else []


def _read(path: Path) -> list[Verdict]:
    """Where an edited file judges a pair twice, the later row holds."""
    return list({_pair(v): v for v in read_verdicts(path)}.values()) if path.exists() else []


@contextmanager
def _locked(workspace: Workspace) -> Iterator[Path]:
    """Readers lock too: Windows cannot replace a file that is open."""
    with FileLock(workspace.settings.home / "verdicts.lock"):
        yield verdicts_file(workspace)


@contextmanager
def _changing(workspace: Workspace) -> Iterator[list[Verdict]]:
    with _locked(workspace) as path:
        saved = _read(path)
        yield saved
        save_text(path, verdicts_text(saved))
    mirror_soon(workspace, 0 if _mirroring[workspace.settings.home].locked() else _MIRROR_WAIT)
