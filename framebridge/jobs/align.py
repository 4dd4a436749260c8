"""Align two loaded resources, and measure the result."""

from framebridge.alignment import selection
from framebridge.alignment.evidence import parse_kinds
from framebridge.alignment.methods import COMBINED, parse_methods
from framebridge.alignment.roles import match_roles
from framebridge.errors import FramebridgeError
from framebridge.graph import alignments, lexicons
from framebridge.graph.connection import Row
from framebridge.graph.writer import writing
from framebridge.jobs.gold import Choice, store_gold
from framebridge.jobs.study import Names, Study
from framebridge.jobs.workspace import Workspace

TOP, MAX_TOP = 20, 500


def align(
    workspace: Workspace,
    source: str,
    target: str,
    methods: Names = None,
    using: Names = None,
    top: int = TOP,
    gold: Choice = None,
    *,
    models: bool = True,
) -> Row:
    """Score, rank and store, in place of the pair's last alignment. Returns the Run.

    Without `models`, every score that needs vectors is missing.
    """
    if not 1 <= top <= MAX_TOP:
        raise FramebridgeError(f"Keep from 1 to {MAX_TOP} candidates a frame, not {top}.")
    graph, progress = workspace.graph, workspace.progress
    with progress.task(f"Reading {source} and {target} from the graph"):
        study = Study(workspace, source, target, methods, using, gold, models=models)
    measured = _by_words_alone(study)  # First, so that two rankings are never in memory at once.
    scoring = study.scoring(study.using, top)
    with progress.task("Matching roles"):
        frames = selection.frames_for_roles(scoring)
        roles, role_accuracy = match_roles(scoring.pair, frames, study.gold)
    if study.gold.links and study.fair_kinds() == study.using:
        measured = study.evaluation(scoring, role_accuracy)
    run = {
        "source": source,
        "target": target,
        "methods": study.methods(study.using),
        "using": list(study.using),
        "top": top,
        "encoder": scoring.pair.encoder.name,
        "word_encoder": scoring.pair.word_encoder.name,
        "english_encoder": scoring.pair.english.name,
        "source_digest": study.source.digest,
        "target_digest": study.target.digest,
        "recipe": study.recipe(),
        "judged_by": measured and measured["using"],
        "n": measured and measured["n"],
        "accuracy": measured and measured["methods"][scoring.ranked_by]["accuracy"]["1"],
    }
    with writing(graph, progress) as writer, progress.task("Storing the alignment"):
        for name in (source, target):
            lexicons.read_resource(graph, name)  # It may have been removed meanwhile.
        store_gold(writer, source, target, study.found)
        matches = selection.frame_matches(scoring, top)
        alignments.replace_alignment(writer, run, matches, roles, measured)
        return alignments.read_run(graph, source, target)


def evaluate(
    workspace: Workspace,
    source: str,
    target: str,
    gold: Choice = None,
    using: Names = None,
    methods: Names = None,
) -> Row:
    """Measure the methods against gold. Nothing is stored.

    Without `using`, they read all that does not give the gold away.
    """
    if not (gold or methods) and (stored := _stored_evaluation(workspace, source, target, using)):
        return stored
    asked = [COMBINED, *parse_methods(methods or ())]
    with workspace.progress.task(f"Reading {source} and {target} from the graph"):
        study = Study(workspace, source, target, asked, using, gold)
    if not study.gold.links:
        raise FramebridgeError(
            f"There is no gold for {source} and {target}: no links, shared names or verdicts. "
            "Give a file with --gold, or judge some matches in the dashboard."
        )
    scoring = study.scoring(study.using if using else study.fair_kinds())
    return study.evaluation(scoring, match_roles(scoring.pair, [], study.gold)[1])


def summary(run: Row) -> str:
    """A sentence or two about a Run."""
    text = f"{run['source']} is aligned with {run['target']}."
    if not run.get("n"):
        return text
    how = ", judged by words alone" * (run["judged_by"] != run["using"])
    return f"{text} {run['accuracy']:.1%} of {run['n']:,} gold frames are right at once{how}."


def _by_words_alone(study: Study) -> Row | None:
    """The evaluation, where other evidence gives the gold away and the ranking can do without."""
    fair, ranked_by = study.fair_kinds(), study.methods(study.using)[0]
    if study.gold.links and set(fair) < set(study.using) and ranked_by in study.methods(fair):
        return study.evaluation(study.scoring(fair), None)
    return None


def _stored_evaluation(workspace: Workspace, source: str, target: str, using: Names) -> Row | None:
    """That of the pair's alignment, if it was made in the usual way and nothing changed since."""
    run = alignments.find_run(workspace.graph, source, target)
    if not run or (using and list(parse_kinds(using)) != run.get("judged_by")):
        return None
    if run.get("recipe") != Study(workspace, source, target, names_only=True).recipe():
        return None
    return alignments.read_evaluation(workspace.graph, run["id"])
