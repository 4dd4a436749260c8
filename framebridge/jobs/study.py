"""Two loaded resources, their gold, and what a user asks of them."""

import hashlib
from collections.abc import Iterable
from functools import cached_property

from framebridge.alignment import evaluation
from framebridge.alignment.evidence import KINDS, parse_kinds
from framebridge.alignment.gold import Gold, why_words_only
from framebridge.alignment.methods import METHODS, parse_methods, readable
from framebridge.alignment.pair import Pair
from framebridge.alignment.scoring import Scoring, score
from framebridge.alignment.vector_cache import fingerprint
from framebridge.errors import FramebridgeError
from framebridge.graph.connection import Row
from framebridge.jobs.gold import Choice, find_gold
from framebridge.jobs.lexicons import loaded, pair_of
from framebridge.jobs.workspace import Workspace

Names = str | Iterable[str] | None


class Study:
    """With `names_only` it is quick to make, and good for nothing but its `recipe`."""

    def __init__(
        self,
        workspace: Workspace,
        source: str,
        target: str,
        methods: Names = None,
        using: Names = None,
        gold: Choice = None,
        *,
        models: bool = True,
        names_only: bool = False,
    ) -> None:
        if source == target:
            raise FramebridgeError("Name two different resources.")
        self.using = parse_kinds(using) if using else KINDS
        self._asked = parse_methods(methods or ())
        if not readable(self._asked[:1], self.using):
            reads = " and ".join(METHODS[self._asked[0]].reads)
            raise FramebridgeError(f"{self._asked[0]} reads {reads}, which --using hides.")
        self._progress = workspace.progress
        self.source, self.target = (
            loaded(workspace, name, self._asked, names_only) for name in (source, target)
        )
        self._sides = self.source.lexicon, self.target.lexicon
        self.found = find_gold(workspace, *self._sides, gold)
        self.gold: Gold = self.found.gold
        self._pair: Pair = pair_of(workspace, *self._sides, models=models)
        if self._pair.parallel.nnz and self._asked == parse_methods(()):
            self._asked.append("parallel")

    def methods(self, using: tuple[str, ...]) -> list[str]:
        return readable(self._asked, using)

    def scoring(self, using: tuple[str, ...], top: int = 0) -> Scoring:
        return score(self._pair.showing(using), self.methods(using), self.gold, top, self._progress)

    @cached_property
    def _why_words_only(self) -> str:
        return why_words_only(*self._sides, self.gold)

    def fair_kinds(self) -> tuple[str, ...]:
        """The evidence that does not give the gold away."""
        return ("words",) if self._why_words_only else self.using

    def evaluation(self, scoring: Scoring, roles: Row | None) -> Row:
        using, reason = scoring.pair.using, self._why_words_only
        with self._progress.task("Measuring against the gold"):
            measured = evaluation.evaluate(scoring, self.gold)
        fair = set(using) <= {"words", "examples"}
        return measured | {
            "gold": self.found.description,
            "using": list(using),
            "hidden": [kind for kind in KINDS if kind not in using],
            "why_hidden": reason if fair else "",
            "caution": "" if fair else reason,
            "roles": roles,
        }

    def recipe(self) -> str:
        """A digest of all that an evaluation depends on."""
        pair, gold = self._pair, self.gold
        mine, theirs, uses = pair.source.names, pair.target.names, pair.parallel.todok()
        inputs = (
            (self.source.digest, self.target.digest, self._asked, self.using),
            [fingerprint(m.name, None) for m in (pair.encoder, pair.english, pair.word_encoder)],
            sorted((mine[x], theirs[y], sorted(link.roles)) for (x, y), link in gold.links.items()),
            sorted((mine[x], theirs[y]) for x, y in gold.rejected),
            [sorted(mine[x] for x in frames) for frames in (gold.unmatched, gold.assumed)],
            sorted((mine[x], theirs[y], int(count)) for (x, y), count in uses.items()),
        )
        return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]
