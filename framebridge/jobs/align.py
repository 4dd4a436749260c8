"""Align two loaded resources, and measure the result."""

from collections.abc import Iterable

from framebridge.alignment import evaluation, selection
from framebridge.alignment.evidence import KINDS, parse_kinds
from framebridge.alignment.gold import why_words_only
from framebridge.alignment.methods import COMBINED, METHODS, parse_methods, readable
from framebridge.alignment.roles import match_roles
from framebridge.alignment.scoring import Scoring, score
from framebridge.errors import FramebridgeError
from framebridge.graph import alignments, lexicons
from framebridge.graph.connection import Row
from framebridge.graph.writer import writing
from framebridge.jobs.gold import Choice, find_gold, store_gold
from framebridge.jobs.lexicons import loaded, pair_of
from framebridge.jobs.workspace import Workspace

TOP, MAX_TOP = 20, 500

Kinds = str | Iterable[str] | None


def align(
    workspace: Workspace,
    source: str,
    target: str,
    methods: Iterable[str] | None = None,
    using: Kinds = None,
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
    study = _Study(workspace, source, target, methods, using, gold, models)
    scoring = study.scoring(study.using, top)
    with workspace.progress.task("Matching roles"):
        frames = selection.frames_for_roles(scoring)
        roles, role_accuracy = match_roles(scoring.pair, frames, study.found.gold)
    measured = study.evaluation(scoring, role_accuracy) if study.can_be_judged else None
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
        "judged_by": measured and measured["using"],
        "n": measured and measured["n"],
        "accuracy": measured and measured["methods"][scoring.ranked_by]["accuracy"]["1"],
    }
    graph, progress = workspace.graph, workspace.progress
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
    using: Kinds = None,
    methods: Iterable[str] | None = None,
) -> Row:
    """Measure the methods against gold. Nothing is stored.

    Without `using`, they read all that does not give the gold away.
    """
    asked = methods and [COMBINED, *parse_methods(methods)]
    study = _Study(workspace, source, target, asked, using, gold)
    if not study.found.gold.links:
        raise FramebridgeError(
            f"There is no gold for {source} and {target}: no link, equal name or verdict. "
            "Give a file with --gold, or judge some matches in the dashboard."
        )
    if using:
        study.fair_kinds, study.why_hidden = study.using, ""
    scoring = study.scoring(study.fair_kinds)
    return study.evaluation(scoring, match_roles(scoring.pair, [], study.found.gold)[1])


def summary(run: Row) -> str:
    """A sentence or two about a Run."""
    text = f"{run['source']} is aligned with {run['target']}."
    if run.get("n"):
        text += f" {run['accuracy']:.1%} of {run['n']:,} gold frames are right at once"
        text += (
            f", judged by {' and '.join(run['judged_by'])} alone."
            if run["judged_by"] != run["using"]
            else "."
        )
    return text


class _Study:
    """Two resources, their gold, and what the user asked of them."""

    def __init__(
        self,
        workspace: Workspace,
        source: str,
        target: str,
        methods: Iterable[str] | None,
        using: Kinds,
        gold: Choice,
        models: bool = True,
    ) -> None:
        if source == target:
            raise FramebridgeError("Name two different resources.")
        self.using = parse_kinds(using) if using else KINDS
        self._asked = parse_methods(methods or ())
        if self.methods(self.using)[:1] != self._asked[:1]:
            reads = " and ".join(METHODS[self._asked[0]].reads)
            raise FramebridgeError(f"{self._asked[0]} reads {reads}, which --using hides.")
        with workspace.progress.task(f"Reading {source} and {target} from the graph"):
            self.source = loaded(workspace, source, self._asked)
            self.target = loaded(workspace, target, self._asked)
        sides = self.source.lexicon, self.target.lexicon
        self.found = find_gold(workspace, *sides, gold)
        self._pair = pair_of(workspace, *sides, models=models)
        if self._pair.parallel.nnz and not methods:
            self._asked.append("parallel")
        self._progress = workspace.progress
        self.why_hidden = why_words_only(*sides, self.found.gold)
        self.fair_kinds = ("words",) if self.why_hidden else self.using

    @property
    def can_be_judged(self) -> bool:
        """Not if the ranking reads nothing but what gives the gold away."""
        fair = set(self.fair_kinds) <= set(self.using)
        return bool(self.found.gold.links and fair and readable(self._asked[:1], self.fair_kinds))

    def methods(self, using: tuple[str, ...]) -> list[str]:
        return readable(self._asked, using)

    def scoring(self, using: tuple[str, ...], top: int = 0) -> Scoring:
        pair = self._pair.showing(using)
        return score(pair, self.methods(using), self.found.gold, top, self._progress)

    def evaluation(self, scoring: Scoring, roles: Row | None) -> Row:
        if scoring.pair.using != self.fair_kinds:
            scoring, roles = self.scoring(self.fair_kinds), None
        with self._progress.task("Measuring against the gold"):
            measured = evaluation.evaluate(scoring, self.found.gold)
        return measured | {
            "gold": self.found.description,
            "using": list(self.fair_kinds),
            "hidden": [kind for kind in KINDS if kind not in self.fair_kinds],
            "why_hidden": self.why_hidden,
            "roles": roles,
        }
