"""Commands on parallel text."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from framebridge.cli.terminal import AsJson, open_workspace, print_json, print_table

if TYPE_CHECKING:
    from framebridge.corpus.report import Report
    from framebridge.jobs.workspace import Workspace

app = typer.Typer(
    name="corpus",
    help="Parallel text: alignment, divergences, projection and translation checks.",
    no_args_is_help=True,
)

_ROWS = 15


def _file(name: str, text: str) -> Any:
    return typer.Argument(metavar=name, help=text)


Source = Annotated[Path, _file("SOURCE", "A text: a file, or a folder of files.")]
Target = Annotated[Path, _file("TARGET", "Its translation.")]
Graphs = Annotated[Path, _file("GRAPHS", "AMR or UMR.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")]
Written = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
SourceLang = Annotated[str, typer.Option(metavar="CODE", help="The source's language.")]
TargetLang = Annotated[str, typer.Option(metavar="CODE", help="The target's language.")]
Lang = Annotated[str, typer.Option(metavar="CODE", help="The language, to find AMR's words.")]
Pairs = Annotated[Path | None, typer.Option(help="A table of the sentences that go together.")]
FindPairs = Annotated[bool, typer.Option("--find-pairs", help="Pair sentences by their meaning.")]
Links = Annotated[Path | None, typer.Option(help="Word links in the Pharaoh format.")]
Method = Annotated[str, typer.Option(help="How to link words: neighbours, awesome or xsrl.")]
Format = Annotated[str, typer.Option(help="framenet, conllu, conll2009, united or text.")]
Name = Annotated[str, typer.Option(help="Store the result under this name, for the dashboard.")]
Least = Annotated[float, typer.Option(min=0, max=1, help="The least probability of an alignment.")]
Resource = Annotated[str, typer.Option(help="The resource of its frames, if not the obvious one.")]


@app.command()
def sentences(
    source: Source,
    target: Target,
    output: Output = None,
    gold: Annotated[Path | None, typer.Option(help="A table of the right pairs.")] = None,
    name: Name = "",
    as_json: AsJson = False,
) -> None:
    """Find which sentences translate each other."""
    from framebridge.jobs.corpus import Parallel, align_sentences

    with open_workspace() as workspace:
        report = align_sentences(workspace, Parallel(source, target), output, gold)
        _finish(workspace, report, name, as_json, tables=not (output or gold))


@app.command()
def words(
    source: Source,
    target: Annotated[Path | None, _file("[TARGET]", "None for `source ||| target` lines.")] = None,
    output: Output = None,
    gold: Annotated[Path | None, typer.Option(help="The right links, for the error rate.")] = None,
    pairs: Pairs = None,
    find_pairs: FindPairs = False,
    method: Method = "neighbours",
    name: Name = "",
    as_json: AsJson = False,
) -> None:
    """Link the words of sentence pairs. Plain text is split at its spaces."""
    from framebridge.jobs.corpus import Parallel, align_words

    parallel = Parallel(source, target, pairs=pairs, find_pairs=find_pairs, method=method)
    with open_workspace() as workspace:
        report = align_words(workspace, parallel, output, gold)
        if output or gold or name or as_json:
            _finish(workspace, report, name, as_json, tables=False)
        else:
            print(*(row["links"] for row in report.tables["pairs"]), sep="\n")


@app.command()
def divergences(
    source: Source,
    target: Target,
    target_lang: TargetLang,
    source_lang: SourceLang = "en",
    pairs: Pairs = None,
    find_pairs: FindPairs = False,
    links: Links = None,
    method: Method = "neighbours",
    source_resource: Resource = "",
    target_resource: Resource = "",
    verbs: Annotated[bool, typer.Option("--verbs", help="Class only the verbs.")] = False,
    name: Annotated[str, typer.Option(help="By default, the names of the two files.")] = "",
    as_json: AsJson = False,
) -> None:
    """Find where two annotated texts frame events differently, and store the counts."""
    from framebridge.jobs.corpus import Parallel, divergences

    parallel = Parallel(source, target, source_lang, target_lang, pairs, find_pairs, links, method)
    with open_workspace() as workspace:
        report = divergences(workspace, parallel, name, source_resource, target_resource, verbs)
    _show(report, as_json)


@app.command()
def project(
    source: Source,
    target: Target,
    output: Written,
    target_lang: TargetLang,
    source_lang: SourceLang = "en",
    pairs: Pairs = None,
    find_pairs: FindPairs = False,
    links: Links = None,
    method: Method = "neighbours",
    format: Format = "",
    complete: Annotated[
        bool, typer.Option("--complete", help="Also mark predicates that the source leaves out.")
    ] = False,
    name: Name = "",
    as_json: AsJson = False,
) -> None:
    """Carry predicates and roles onto a translation."""
    from framebridge.jobs.corpus import Parallel, project

    parallel = Parallel(source, target, source_lang, target_lang, pairs, find_pairs, links, method)
    with open_workspace() as workspace:
        _finish(workspace, project(workspace, parallel, output, format, complete), name, as_json)


@app.command()
def score(
    gold: Annotated[Path, _file("GOLD", "The right annotation.")],
    predicted: Annotated[Path, _file("PREDICTED", "A projection onto the same text.")],
    lang: Lang = "en",
    name: Name = "",
    as_json: AsJson = False,
) -> None:
    """Precision, recall and F1 of a projection, by role and overall."""
    from framebridge.jobs.corpus import score

    with open_workspace() as workspace:
        _finish(workspace, score(gold, predicted, lang), name, as_json)


@app.command()
def agree(
    first: Annotated[Path, _file("FIRST", "An annotated text.")],
    second: Annotated[Path, _file("SECOND", "Another annotation of it.")],
    lang: Lang = "en",
    name: Name = "",
    as_json: AsJson = False,
) -> None:
    """Agreement between two annotations of one text, and their disagreements."""
    from framebridge.jobs.corpus import agree

    with open_workspace() as workspace:
        _finish(workspace, agree(first, second, lang), name, as_json)


@app.command()
def check(
    source: Annotated[Path, _file("SOURCE", "The annotated source, or an annotated reference.")],
    translations: Annotated[list[Path], _file("TRANSLATION...", "A file for each system.")],
    source_lang: SourceLang = "en",
    pairs: Pairs = None,
    find_pairs: FindPairs = False,
    name: Name = "",
    as_json: AsJson = False,
) -> None:
    """Which predicates and roles survive translation, and how roles are reordered."""
    from framebridge.jobs.corpus import Parallel, check_translations

    first, *others = translations
    parallel = Parallel(source, first, source_lang, pairs=pairs, find_pairs=find_pairs)
    with open_workspace() as workspace:
        _finish(workspace, check_translations(workspace, parallel, others), name, as_json)


@app.command()
def rerank(
    source: Annotated[Path, _file("SOURCE", "The annotated source.")],
    nbest: Annotated[Path, _file("NBEST", "Lines of `number ||| translation`.")],
    output: Output = None,
    source_lang: SourceLang = "en",
    name: Name = "",
    as_json: AsJson = False,
) -> None:
    """Choose the candidate translations that keep the roles best."""
    from framebridge.jobs.corpus import rerank

    with open_workspace() as workspace:
        _finish(workspace, rerank(workspace, source, nbest, output, source_lang), name, as_json)


@app.command()
def amr(
    graphs: Graphs,
    to: Annotated[str, typer.Option(help="A loaded resource.")] = "verbatlas",
    output: Output = None,
    resource: Resource = "",
    least: Least = 0.5,
    name: Name = "",
    as_json: AsJson = False,
) -> None:
    """Replace rolesets and numbered arguments with another resource's frames and roles."""
    from framebridge.jobs.corpus import convert_amr

    with open_workspace() as workspace:
        report = convert_amr(workspace, graphs, to, output, resource, least)
        _finish(workspace, report, name, as_json)


@app.command()
def smatch(
    graphs: Graphs,
    gold: Annotated[Path, _file("GOLD", "Graphs of the same text, or of a translation.")],
    to: Annotated[str, typer.Option(help="Also score in this resource's frames.")] = "",
    least: Least = 0.5,
    pairs: Pairs = None,
    find_pairs: FindPairs = False,
    name: Name = "",
    as_json: AsJson = False,
) -> None:
    """Score two files of graphs by Smatch, and by their predicates alone."""
    from framebridge.jobs.corpus import Parallel, compare_amr

    parallel = Parallel(graphs, gold, pairs=pairs, find_pairs=find_pairs)
    with open_workspace() as workspace:
        _finish(workspace, compare_amr(workspace, parallel, to, least), name, as_json)


@app.command()
def convert(
    source: Source, output: Written, format: Format, lang: Lang = "en", as_json: AsJson = False
) -> None:
    """Write annotated text in another format."""
    from framebridge.jobs.corpus import convert

    _show(convert(source, output, format, lang), as_json)


@app.command("list")
def list_studies(as_json: AsJson = False) -> None:
    """The stored results."""
    from framebridge.jobs.corpus import studies

    with open_workspace() as workspace:
        stored = studies(workspace)
    if as_json:
        print_json(stored)
    else:
        columns = ["name", "kind", "source", "target", "created"]
        print_table(columns, ([study[column] for column in columns] for study in stored))


@app.command()
def remove(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Remove the stored results of one name."""
    from framebridge.jobs.corpus import remove

    with open_workspace() as workspace:
        remove(workspace, name)


def _finish(
    workspace: "Workspace", report: "Report", name: str, as_json: bool, tables: bool = True
) -> None:
    from framebridge.jobs.corpus import store

    if name:
        store(workspace, name, report)
    _show(report, as_json, tables)


def _show(report: "Report", as_json: bool, tables: bool = True) -> None:
    if as_json:
        print_json(report.as_json())
        return
    print_table([report.kind, ""], report.summary.items())
    for title, rows in report.tables.items():
        if rows and tables:
            more = f" ({_ROWS} of {len(rows):,}; --json gives all)" if len(rows) > _ROWS else ""
            print(f"\n{title.replace('_', ' ').capitalize()}{more}")
            print_table(list(rows[0]), (list(row.values()) for row in rows[:_ROWS]))
