"""Project annotation onto a translation, convert it, and compare two annotations of one text."""

from collections import Counter
from collections.abc import Iterator

from framebridge.corpus import agreement, formats
from framebridge.corpus.files import File, protect
from framebridge.corpus.formats import Text
from framebridge.corpus.projection import Projector, as_published
from framebridge.corpus.report import Report, ratio
from framebridge.corpus.text import Passage, share
from framebridge.corpus.words import DEFAULT_METHOD
from framebridge.errors import FramebridgeError, InputError
from framebridge.jobs.corpus import knowledge
from framebridge.jobs.corpus.parallel import Parallel
from framebridge.jobs.workspace import Workspace


def project(
    workspace: Workspace, parallel: Parallel, output: File, format: str = "", complete: bool = False
) -> Report:
    """Write the target text with the source's predicates and roles, in the source's format.

    Annotation that the target already has is not read. The paper's methods of linking words
    come with the paper's way of projecting. Graphs are written as CoNLL-U.
    """
    protect(output, parallel.inputs)
    source, target = parallel.texts()
    format = formats.writable(
        format or ("conllu" if source.format in formats.GRAPHS else source.format)
    )
    knowledge.frames_of(source)
    paired, heads = parallel.paired(workspace), format in formats.HEADS_ONLY
    wordnet, projector = knowledge.wordnet(workspace, target.language), None
    if parallel.method == DEFAULT_METHOD:
        judge = knowledge.judge(workspace, source, wordnet)
        projector = Projector(target.language, heads, judge, complete)
    if complete and not (projector and projector.judge):
        raise FramebridgeError(
            f"--complete needs the method {DEFAULT_METHOD}, and frames of a loaded resource that "
            "is not a PropBank."
        )
    counts: Counter[str] = Counter()

    def projected() -> Iterator[Passage]:
        for pair, links in parallel.linked(workspace, paired):
            wordnet.tag(pair.target)
            sides = pair.source, pair.target, links
            results = projector.project(*sides) if projector else as_published(*sides, heads)
            made = [result.made for result in results]
            counts["added_predicates"] += sum(not result.origin for result in results)
            given = pair.source.annotations if pair.complete else []
            for side, found in (("source", given), ("target", made)):
                counts[f"{side}_predicates"] += len(found)
                counts[f"{side}_roles"] += sum(bool(x.spans) for a in found for x in a.labels)
            yield from share(made, pair.targets)

    formats.write(projected(), output, format)
    summary = {"pairs": paired.size, "format": format, "method": parallel.method, **counts}
    carried = counts["target_predicates"] - counts["added_predicates"]
    summary["predicates_carried"] = ratio(carried, counts["source_predicates"])
    summary["roles_carried"] = ratio(counts["target_roles"], counts["source_roles"])
    return Report("projection", summary)


def convert(path: File, output: File, format: str, language: str = "en") -> Report:
    """Write annotated text in another format."""
    protect(output, [path])
    text = Text(path, language)
    formats.write(text, output, formats.writable(format))
    return Report(
        "conversion", {"from": text.format, "to": format, "sentences": sum(1 for _ in text)}
    )


def score(gold: File, predicted: File, language: str = "en") -> Report:
    """Precision, recall and F1 of predicates and roles."""
    return agreement.score(_copies(Text(gold, language), Text(predicted, language)))


def agree(first: File, second: File, language: str = "en") -> Report:
    """How far two annotations of one text agree, and where they do not."""
    return agreement.agree(_copies(Text(first, language), Text(second, language)))


def _copies(first: Text, second: Text) -> Iterator[tuple[Passage, Passage]]:
    others = iter(second)
    for passage in first:
        other = next(others, None)
        if other is None:
            raise InputError(
                first.path, f"{second.path.name} ends before this sentence", passage.line
            )
        if agreement.letters(passage) != agreement.letters(other):
            cause = f"this is not the sentence at line {passage.line} of {first.path.name}"
            raise InputError(second.path, f"{cause}, '{passage.text[:40]}'", other.line)
        yield passage, other
    for other in others:
        raise InputError(second.path, f"{first.path.name} ends before this sentence", other.line)
