"""Start a new resource from an old one: which frames could a new word evoke?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from framebridge.alignment.ranker.ranking import Contest
from framebridge.alignment.shipped import networks_for
from framebridge.errors import FramebridgeError
from framebridge.etl import frame_files
from framebridge.etl.languages import language_code
from framebridge.etl.text import clean
from framebridge.etl.wordnets.senses import attach_senses
from framebridge.etl.wordnets.shelf import Shelf
from framebridge.etl.words import unit_named
from framebridge.graph import lexicons, links
from framebridge.jobs.lexicons import loaded, pair_of
from framebridge.jobs.workspace import Workspace
from framebridge.model import Frame, LexicalUnit, Lexicon, Resource

MAX_WORDS = 10_000
_DRAFTED = 0.25  # of the best frame's score, which another needs to become a roleset too

Ranked = list[tuple[Frame, float]]


@dataclass(frozen=True)
class Suggestion:
    word: str
    rank: int
    frame: str
    score: float
    definition: str


def suggest(
    workspace: Workspace,
    words: Iterable[str] | str,
    language: str,
    resource: str,
    top: int = 5,
    draft: Path | str | None = None,
) -> list[Suggestion]:
    """Each word's likeliest frames. A word may have a part of speech, as in "koop.v".

    With `draft`, that folder gets a PropBank frame file for each word that has none there.
    """
    written = list(
        dict.fromkeys(filter(None, map(clean, [words] if isinstance(words, str) else words)))
    )
    if not 0 < len(written) <= MAX_WORDS:
        raise FramebridgeError(f"Give from 1 to {MAX_WORDS:,} words.")
    units = list(map(unit_named, written))
    source = Lexicon(
        Resource("", "table", language_code(language)), [Frame("", units=[u]) for u in units]
    )
    target = loaded(workspace, resource).lexicon
    attach_senses(Shelf(workspace.settings, workspace.progress), source, workspace.progress, {})
    contest = Contest(pair_of(workspace, source, target).showing(("words",)), {})
    network = networks_for(source.resource, target.resource).first
    ranked = [
        [(target.frames[y], score) for y, score in contest.alone(x, network)[:top]]
        for x in range(len(units))
    ]
    if draft:
        _draft(workspace, Path(draft), target.resource, units, ranked)
    return [
        Suggestion(word, rank, frame.name, round(score, 6), frame.definition)
        for word, frames in zip(written, ranked, strict=True)
        for rank, (frame, score) in enumerate(frames, 1)
    ]


def _draft(
    workspace: Workspace,
    folder: Path,
    resource: Resource,
    units: Sequence[LexicalUnit],
    ranked: Sequence[Ranked],
) -> None:
    graph = workspace.graph
    versions = {stored["name"]: stored["version"] for stored in lexicons.list_resources(graph)}
    stated = {
        (link.source, other, link.target): link
        for other in versions.keys() - {resource.name}
        for _, link in links.read_links(graph, resource.name, other)
    }
    for unit, frames in zip(units, ranked, strict=True):
        templates = [
            frame_files.Template(
                resource,
                frame,
                score,
                [stated[key] for key in sorted(stated) if key[0] == frame.name],
            )
            for frame, score in frames
            if score >= _DRAFTED * frames[0][1]
        ]
        path = folder / frame_files.file_name(unit.lemma)
        if templates and frame_files.save_new(
            path, frame_files.frameset(unit, templates, versions)
        ):
            workspace.progress.say(f"Drafted {path}.")
        elif templates:
            workspace.progress.say(f"Left {path} as it is. Delete it to draft it again.")
