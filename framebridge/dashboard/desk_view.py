"""The parts of the Review page that change at each step."""

from typing import Any

from dash import html

from framebridge.dashboard import widgets
from framebridge.dashboard.comparison import existing_frame, roles_and_examples, summary
from framebridge.dashboard.desk import Candidate, Desk
from framebridge.dashboard.page import evidence_href
from framebridge.etl.sssom import Verdict
from framebridge.graph.alignments import read_role_matches
from framebridge.graph.browsing import read_glosses
from framebridge.graph.connection import Row
from framebridge.model import frame_id

_REASONS = {
    "doubted": "The evidence doubts the link that {by} states.",
    "unlinked": "A strong match that nobody has linked.",
    "undecided": "Nobody has linked this frame.",
}
_NO_ROLES = "No role mapping is stored for this candidate. “All the evidence” works one out."
_DECIDED = {"accept": "accepted", "reject": "rejected", "no_match": "no match"}
_BEFORE, _LISTED = 3, 11  # frames of the queue


def action(content: Any, name: str, value: Any = "", key: str = "", **more: Any) -> html.Button:
    """A button that review.js reports to the page's callback, when clicked or by its key."""
    marks: Row = {
        "className": "button",
        "data-action": name,
        "data-value": value,
        "data-key": key.lower(),
    }
    shown = [*(content if isinstance(content, list) else [content]), html.Kbd(key) if key else None]
    return html.Button(shown, **marks | more)


def parts(desk: Desk) -> tuple[Any, Any, Any, Any]:
    """The queue, the source frame, its candidates, and the chosen candidate in detail."""
    judged = desk.verdicts()
    if not desk.item:
        advice = "Choose another queue or pair, or retrain the ranker to get new doubts."
        return _queue(desk, judged), widgets.empty_state("This queue is done", advice), None, None
    graph, run, item = desk.site.graph, desk.run, desk.item
    left, right = frame_id(run["source"], item.frame), frame_id(run["target"], desk.candidate)
    source = existing_frame(graph, left)
    candidates = [
        html.Div(
            [html.H2("Candidates"), widgets.muted(_REASONS.get(item.reason, "").format(by=item.by))]
        ),
        _candidates(desk),
        *(
            _verdict(v)
            for v in judged
            if v.frames in ((item.frame, ""), (item.frame, desk.candidate))
        ),
    ]
    frames, detail = [summary(left, source)], []
    if desk.candidate:
        target = existing_frame(graph, right)
        evidence = html.A("All the evidence", href=evidence_href(left, right))
        frames.append(summary(right, target, evidence))
        roles = [m for m in read_role_matches(graph, run, item.frame) if m.target == target.name]
        detail = roles_and_examples(graph, {left: source, right: target}, roles, 2, _NO_ROLES)
    return _queue(desk, judged), frames, candidates, detail


def _queue(desk: Desk, judged: list[Verdict]) -> list[Any]:
    last = {v.frames[0]: v for v in sorted(judged, key=lambda v: v.decision != "reject")}
    start = max(desk.place - _BEFORE, 0)
    rows = [
        _row(
            [html.Span(item.frame), _badge(last.get(item.frame))],
            "visit",
            item.frame,
            current=item == desk.item,
        )
        for item in desk.queue[start : start + _LISTED]
    ]
    count = f"{len(judged):,} verdict{'s' * (len(judged) != 1)} saved for this pair"
    return [html.Div(rows, className="list"), html.P(count, className="muted", role="status")]


def _candidates(desk: Desk) -> html.Div:
    found = {frame_id(desk.run["target"], c.name): c for c in desk.candidates()}
    glosses = read_glosses(desk.site.graph, list(found))
    rows = [
        _candidate(desk, number, candidate, glosses.get(id, ""))
        for number, (id, candidate) in enumerate(found.items(), 1)
    ]
    return html.Div(rows, className="list")


def _candidate(desk: Desk, number: int, candidate: Candidate, gloss: str) -> html.Button:
    linked = widgets.badge("linked", "good") if candidate.linked else None
    score = None if candidate.score is None else widgets.score_bar(candidate.score)
    content = [
        html.Span([candidate.name, html.Small(gloss)]),
        _badge(candidate.verdict) or linked,
        score,
    ]
    key = str(number) * (number < 10)
    return _row(content, "choose", candidate.name, key, current=candidate.name == desk.candidate)


def _row(content: list[Any], *arguments: str, current: bool) -> html.Button:
    return action(content, *arguments, className="row", **widgets.current(current))


def _badge(verdict: Verdict | None) -> html.Span | None:
    if not verdict:
        return None
    text = _DECIDED.get(verdict.decision, verdict.decision)
    return widgets.badge(text, "good" if verdict.relation else "bad")


def _verdict(verdict: Verdict) -> html.Div:
    said = widgets.muted([_badge(verdict), f" {verdict.date} {verdict.note}"])
    return widgets.spread(said, action("Take back", "take back", verdict.target_id))
