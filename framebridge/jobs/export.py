"""Write a stored alignment to a file, with the verdicts on it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from framebridge.errors import FramebridgeError
from framebridge.etl import sssom
from framebridge.etl.saving import save_text, tab_separated
from framebridge.etl.sssom import Verdict
from framebridge.graph import alignments
from framebridge.graph.connection import Row
from framebridge.jobs.verdicts import verdicts, verdicts_file
from framebridge.jobs.workspace import Workspace
from framebridge.matches import NO_MATCH, FrameMatch, RoleMatch

FORMATS = ("tsv", "sssom")

Judged = dict[tuple[str, str], Verdict]  # by the names of the two frames

_SSSOM_COLUMNS = (
    "subject_id",
    "subject_label",
    "predicate_id",
    "predicate_modifier",
    "object_id",
    "object_label",
    "object_source",
    "mapping_justification",
    "confidence",
    "mapping_tool",
    "mapping_date",
    "comment",
)


def export(
    workspace: Workspace,
    source: str,
    target: str,
    path: Path | str,
    format: str | None = None,
    roles: bool = False,
) -> int:
    """Write the file whole or not at all, and return its number of rows.

    TSV holds every stored candidate. SSSOM asserts its rows, so it holds the verdicts and the
    best candidate of each undecided frame. The format is "tsv" unless the name has ".sssom".
    """
    path = Path(path).expanduser()
    format = (format or ("sssom" if ".sssom" in path.name.lower() else "tsv")).lower()
    if format not in FORMATS:
        raise FramebridgeError(f"'{format}' is not an export format. Use {' or '.join(FORMATS)}.")
    if path.resolve() == verdicts_file(workspace).resolve():
        raise FramebridgeError(f"{path} holds this workspace's verdicts. Export to another file.")
    run, frames, role_pairs = _read(workspace, source, target, format == "sssom", roles)
    if run["stale"]:
        workspace.progress.say(
            f"A resource has changed since this alignment. `framebridge align {source} {target}` "
            "brings it up to date."
        )
    judged = {verdict.frames: verdict for verdict in verdicts(workspace, source, target)}
    if format == "tsv":
        table = _role_table(role_pairs, judged) if roles else _frame_table(run, frames, judged)
        save_text(path, tab_separated(table))
        return len(table) - 1
    best = _best(frames, judged)
    mappings = list(
        _role_mappings(run, role_pairs, best, judged) if roles else _mappings(run, best, judged)
    )
    title = f"{'Roles' if roles else 'Frames'} of {source} aligned with {target}"
    save_text(path, sssom.sssom_text(title, (source, target), _SSSOM_COLUMNS, mappings))
    return len(mappings)


def _read(
    workspace: Workspace, source: str, target: str, asserted: bool, roles: bool
) -> tuple[Row, list[FrameMatch], list[RoleMatch]]:
    """One run's matches. If another command replaces it meanwhile, the new one is read."""
    graph = workspace.graph
    while True:
        run = alignments.read_run(graph, source, target)
        frames = alignments.read_frame_matches(graph, run) if asserted or not roles else []
        role_pairs = alignments.read_role_matches(graph, run) if roles else []
        if run == alignments.read_run(graph, source, target):
            return run, frames, role_pairs


def _frame_table(run: Row, frames: list[FrameMatch], judged: Judged) -> list[list[Any]]:
    methods = [method for method in run["methods"] if method != "combined"]
    rows: list[list[Any]] = [
        [m.source, m.target, m.rank, m.score, *map(m.scores.get, methods)] for m in frames
    ]
    unscored = judged.keys() - {(match.source, match.target) for match in frames}
    rows += [[*pair, None, None, *[None] * len(methods)] for pair in sorted(unscored)]
    rows.sort(key=lambda row: row[0])
    return _with_verdicts(["source", "target", "rank", "score", *methods], rows, judged)


def _role_table(roles: list[RoleMatch], judged: Judged) -> list[list[Any]]:
    return _with_verdicts(list(RoleMatch._fields), list(map(list, roles)), judged)


def _with_verdicts(header: list[str], rows: list[list[Any]], judged: Judged) -> list[list[Any]]:
    if not judged:
        return [header, *rows]
    cells = {pair: (verdict.decision, verdict.note) for pair, verdict in judged.items()}
    return [
        [*header, "verdict", "note"],
        *([*row, *cells.get((row[0], row[1]), ("", ""))] for row in rows),
    ]


def _best(frames: list[FrameMatch], judged: Judged) -> list[FrameMatch]:
    """The best candidate that was not rejected, for each frame that no verdict settles."""
    settled = {frame for (frame, _), verdict in judged.items() if verdict.decision != "reject"}
    best: dict[str, FrameMatch] = {}
    for match in frames:
        if match.source not in settled and (match.source, match.target) not in judged:
            best.setdefault(match.source, match)
    return list(best.values())


def _mappings(run: Row, best: list[FrameMatch], judged: Judged) -> Iterator[Row]:
    for (source, target), verdict in sorted(judged.items()):
        yield sssom.verdict_mapping(verdict) | {"subject_label": source, "object_label": target}
    for match in best:
        row = _computed(run, match.score, (match.source,), (match.target,))
        if match.score >= NO_MATCH:
            yield row | {"predicate_id": sssom.PREDICATES[match.relation or "close"]}
        else:
            nothing = {"predicate_id": sssom.PREDICATES["exact"], "object_label": ""}
            yield row | nothing | sssom.no_term(run["target"]) | {"confidence": 1 - match.score}


def _role_mappings(
    run: Row, roles: list[RoleMatch], best: list[FrameMatch], judged: Judged
) -> Iterator[Row]:
    """The roles of the frame pairs that `_mappings` asserts."""
    pairs = {(m.source, m.target) for m in best if m.score >= NO_MATCH}
    pairs |= {pair for pair, verdict in judged.items() if verdict.relation}
    for source, target, source_role, target_role, score in roles:
        if (source, target) in pairs:
            yield _computed(run, score, (source, source_role), (target, target_role))


def _computed(run: Row, score: float, source: tuple[str, ...], target: tuple[str, ...]) -> Row:
    return {
        "subject_id": sssom.curie(run["source"], *source),
        "subject_label": " ".join(source),
        "predicate_id": sssom.PREDICATES["close"],
        "object_id": sssom.curie(run["target"], *target),
        "object_label": " ".join(target),
        "mapping_justification": sssom.COMPUTED,
        "confidence": min(max(score, 0.0), 1.0),
        "mapping_tool": sssom.TOOL,
        "mapping_date": run["created"][:10],
    }
