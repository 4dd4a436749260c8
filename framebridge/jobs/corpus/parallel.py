"""Two texts, and the alignment of their sentences and words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from framebridge.alignment.pieces import PieceEncoder
from framebridge.corpus import pairs, pharaoh
from framebridge.corpus.files import File, protect, save
from framebridge.corpus.formats import Text
from framebridge.corpus.pairs import Pair, Pairs
from framebridge.corpus.report import SAMPLE, Report, Row, scores
from framebridge.corpus.words import DEFAULT_METHOD, Links, WordAligner, check_method
from framebridge.errors import FramebridgeError
from framebridge.etl.saving import tab_separated
from framebridge.jobs.workspace import Workspace

_piece_encoder = lru_cache(maxsize=1)(PieceEncoder)


@dataclass(frozen=True)
class Parallel:
    """A text and its translation, or with no `target` one file of `source ||| target` lines.

    Sentences go together in order, unless a table of `pairs` is given or they are to be found.
    Words are linked by `method`, unless a Pharaoh file gives the `links`.
    """

    source: File
    target: File | None = None
    source_language: str = "en"
    target_language: str = ""
    pairs: File | None = None
    find_pairs: bool = False
    links: File | None = None
    method: str = DEFAULT_METHOD

    def __post_init__(self) -> None:
        check_method(self.method)
        if self.pairs and self.find_pairs:
            raise FramebridgeError("Give --pairs or --find-pairs, not both.")

    @property
    def inputs(self) -> list[File | None]:
        return [self.source, self.target, self.pairs, self.links]

    def texts(self, tokenized: bool = False) -> tuple[Text, Text]:
        """A Pharaoh file counts what stands between spaces, so with one the texts do too."""
        if not self.target:
            raise FramebridgeError(f"Give a translation of {self.source}.")
        tokenized = tokenized or bool(self.links)
        return (
            Text(self.source, self.source_language, tokenized),
            Text(self.target, self.target_language, tokenized),
        )

    def paired(self, workspace: Workspace, tokenized: bool = False) -> Pairs:
        if self.pairs:
            return pairs.by_table(Path(self.pairs), *self.texts(tokenized))
        if self.find_pairs:
            return pairs.by_vectors(*self.texts(tokenized), workspace.encoder())
        if self.target:
            return pairs.in_order(*self.texts(tokenized))
        return pairs.in_one_file(Path(self.source))

    def linked(self, workspace: Workspace, paired: Pairs) -> Iterator[tuple[Pair, Links]]:
        if self.links:
            linked = pharaoh.links(Path(self.links), paired)
        else:
            linked = aligner(workspace, self.method).align(paired, lambda p: (p.source, p.target))
        step = f"Linking the words of {paired.size:,} sentence pairs"
        with workspace.progress.task(step, paired.size) as advance:
            for pair, links in linked:
                advance(pair.complete)
                yield pair, links


def aligner(workspace: Workspace, method: str = DEFAULT_METHOD) -> WordAligner:
    with workspace.progress.task(f"Loading {workspace.settings.encoder}"):
        return WordAligner(_piece_encoder(workspace.settings.encoder), method)


def align_sentences(
    workspace: Workspace, parallel: Parallel, output: File | None = None, gold: File | None = None
) -> Report:
    """Find the sentence pairs, write them as a table that `pairs` reads, and score them."""
    protect(output, [*parallel.inputs, gold])
    wanted = gold and _joins(replace(parallel, pairs=gold, find_pairs=False).paired(workspace))
    found = list(replace(parallel, pairs=None, find_pairs=True).paired(workspace))
    summary: Row = {
        "pairs": sum(pair.complete for pair in found),
        "many_to_many": sum(len(pair.sources) * len(pair.targets) > 1 for pair in found),
        "source_only": sum(not pair.targets for pair in found),
        "target_only": sum(not pair.sources for pair in found),
    }
    if isinstance(wanted, set):
        made = _joins(found)
        summary |= scores(len(made & wanted), len(made), len(wanted))
    columns = "source_ids", "source", "target_ids", "target"
    rows = [(p.source.id, p.source.text, p.target.id, p.target.text) for p in found]
    if output:
        save(output, [tab_separated([columns, *rows])])
    table = [dict(zip(columns, row, strict=True)) for row in rows]
    return Report("sentences", summary, {"pairs": table})


def align_words(
    workspace: Workspace, parallel: Parallel, output: File | None = None, gold: File | None = None
) -> Report:
    """Link the words that stand between spaces, and score the links against a Pharaoh file.

    With an `output` they go there, and the report has only the first pairs.
    """
    protect(output, [*parallel.inputs, gold])
    paired = parallel.paired(workspace, tokenized=True)
    stated = iter([s for p, s in pharaoh.read(Path(gold), paired) if p.complete] if gold else [])
    errors = pharaoh.ErrorRate()
    rows: list[Row] = []

    def written() -> Iterator[str]:
        for pair, links in parallel.linked(workspace, paired):
            if not pair.complete:
                continue
            line = pharaoh.line(links.pairs())
            if gold:
                errors.add(set(links.pairs()), next(stated))
            if not output or len(rows) < SAMPLE:
                source, target = (" ".join(side.forms) for side in (pair.source, pair.target))
                rows.append({"source": source, "target": target, "links": line})
            yield line + "\n"

    if output:
        save(output, written())
    else:
        list(written())
    summary = {"method": parallel.method, "pairs": paired.size} | (errors.scores() if gold else {})
    return Report("words", summary, {"pairs": rows})


def _joins(paired: Iterable[Pair]) -> set[tuple[str, str]]:
    return {(a.id, b.id) for pair in paired for a in pair.sources for b in pair.targets}
