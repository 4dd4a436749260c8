"""Commands that list, load, check and remove resources."""

import shlex
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from framebridge.cli.terminal import AsJson, open_workspace, print_json, print_table
from framebridge.errors import FramebridgeError

if TYPE_CHECKING:
    from framebridge.jobs.resources import Loaded
    from framebridge.jobs.workspace import Workspace

app = typer.Typer()

Format = Annotated[
    str | None, typer.Option("--format", help="The file's format, if it is not recognised.")
]
Language = Annotated[
    str | None, typer.Option("--lang", metavar="CODE", help="ISO 639-1 or 639-3 code.")
]
Sentences = Annotated[bool, typer.Option("--sentences", help="Also read annotated sentences.")]


@app.command()
def resources(as_json: AsJson = False) -> None:
    """List the catalogue and what is loaded, with counts and licences."""
    from framebridge.jobs import resources as jobs

    with open_workspace() as workspace:
        listed = jobs.resources(workspace)
    if as_json:
        print_json(listed)
        return
    for row in listed:
        row["loaded"] = "yes" if row["loaded"] else "no"
        row["synsets"] = f"{row['coverage']:.0%}" if "coverage" in row else None
    columns = ["name", "language", "loaded", "frames", "roles", "units", "synsets", "licence"]
    print_table(columns, ([row.get(column) for column in columns] for row in listed))


@app.command()
def load(
    what: Annotated[list[str], typer.Argument(metavar="NAME... | PATH")],
    name: Annotated[str | None, typer.Option(help="What to call the resource at PATH.")] = None,
    language: Language = None,
    format: Format = None,
    sentences: Sentences = False,
) -> None:
    """Load resources of the catalogue, or your own lexicon, wordnet or SSSOM file.

    Loading a name again replaces it.
    """
    from framebridge.etl import catalogue
    from framebridge.jobs import resources as jobs

    unknown = [entry for entry in what if entry not in catalogue.entries()]
    with open_workspace() as workspace:
        if name or language or format or (unknown and Path(unknown[0]).exists()):
            if len(what) > 1:
                raise FramebridgeError("Load one file or folder at a time.")
            _load_path(workspace, Path(what[0]), name, language, format, sentences)
            return
        if unknown:
            raise FramebridgeError(
                f"'{unknown[0]}' is neither a file nor in the catalogue: "
                f"{', '.join(catalogue.entries())}."
            )
        for entry in what:
            _print_loaded(jobs.load(workspace, entry, sentences=sentences), entry, sentences)


@app.command()
def check(
    what: Annotated[str, typer.Argument(metavar="PATH | NAME")],
    language: Language = None,
    format: Format = None,
    sentences: Sentences = False,
) -> None:
    """Print a resource's defects and counts without loading it."""
    from framebridge.cli.terminal import TerminalProgress
    from framebridge.etl import catalogue, lexicons, report
    from framebridge.settings import Settings

    settings, progress = Settings.from_environment(), TerminalProgress()
    if named := what in catalogue.entries() and not Path(what).exists():
        lexicon = lexicons.read_named(what, settings, progress, sentences=sentences)
    else:
        lexicon = lexicons.read_path(
            what,
            name=Path(what).name,
            language=language or "en",
            format=format,
            settings=settings,
            progress=progress,
            sentences=sentences,
        )
    for defect in lexicon.defects:
        print(report.describe(defect))
    for code, count in report.defect_counts(lexicon).items():
        print(f"{count:,} {code}: {report.DEFECTS[code]}")
    counts = report.counts(lexicon)
    del counts["synsets"]
    print("Read", ", ".join(f"{n:,} {kind.replace('_', ' ')}" for kind, n in counts.items()))
    if (language or named) and (coverage := report.synset_coverage(lexicon)) is not None:
        print(f"{coverage:.0%} of units have a synset.")


@app.command()
def remove(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Remove a resource and its alignments. Verdicts about it stay."""
    from framebridge.jobs import resources as jobs

    with open_workspace() as workspace:
        jobs.remove(workspace, name)
    print(f"Removed {name}.")


def _load_path(
    workspace: "Workspace",
    path: Path,
    name: str | None,
    language: str | None,
    format: str | None,
    sentences: bool,
) -> None:
    from framebridge.etl.wordnets import is_wordnet
    from framebridge.jobs import resources as jobs

    # Only a wordnet needs no name, so a folder or zip without one is searched for wordnets.
    bundle = not name and (path.is_dir() or path.suffix.lower() == ".zip")
    if format == "wordnet" or (not format and ((bundle and language) or is_wordnet(path))):
        if not language:
            raise FramebridgeError(f"Give the language of {path}, as in: --lang sv")
        print(jobs.add_wordnet(workspace, path, language).summary())
    elif name:
        loaded = jobs.load_path(
            workspace, path, name=name, language=language, format=format, sentences=sentences
        )
        place = shlex.join([str(path), *(["--format", format] if format else [])])
        _print_loaded(loaded, place, sentences)
    else:
        raise FramebridgeError(
            f"Give {path} a name and a language, as in: --name my-framenet --lang sv"
        )


def _print_loaded(loaded: "Loaded", place: str, sentences: bool) -> None:
    print(loaded.summary())
    if codes := Counter(defect.code for defect in loaded.defects):
        kinds = ", ".join(f"{count:,} {code}" for code, count in codes.most_common())
        place += " --sentences" * sentences
        print(f"  Defects in the source: {kinds}. `framebridge check {place}` lists them.")
