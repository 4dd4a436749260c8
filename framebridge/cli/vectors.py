"""Commands for other word vectors than the encoder's: fastText's, and a fine-tuned BERT's."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from framebridge.cli import corpus
from framebridge.cli.terminal import AsJson, open_workspace, print_json, print_table

if TYPE_CHECKING:
    from framebridge.jobs.vectors import WordVectors

app = typer.Typer(
    name="vectors", help="Use fastText vectors, or fine-tune a BERT model.", no_args_is_help=True
)


@app.command()
def add(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="A .vec, .vec.gz or .bin file.")],
    language: Annotated[str, typer.Option("--lang", metavar="CODE", help="Its language.")],
    dictionary: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Words and their English. By default, from wordnets."),
    ] = None,
    aligned: Annotated[
        bool, typer.Option("--aligned", help="It shares the English file's space, as MUSE's do.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Use a fastText file for a language's lemmas. Add English first."""
    from framebridge.jobs.vectors import add_vectors

    with open_workspace() as workspace:
        added = add_vectors(workspace, path, language, dictionary=dictionary, aligned=aligned)
    if as_json:
        print_json(asdict(added))
    else:
        _print_vectors([added])


@app.command("list")
def show(as_json: AsJson = False) -> None:
    """List the fastText files in use, and how well each translates into English."""
    from framebridge.jobs.vectors import list_vectors

    with open_workspace() as workspace:
        added = list_vectors(workspace)
    if as_json:
        print_json(list(map(asdict, added)))
    elif added:
        _print_vectors(added)
    else:
        workspace.progress.say("No vectors were added, so lemmas go through the encoder.")


@app.command()
def remove(language: Annotated[str, typer.Argument(metavar="CODE")]) -> None:
    """Go back to the encoder for a language. The file is left alone."""
    from framebridge.jobs.vectors import remove_vectors

    with open_workspace() as workspace:
        remove_vectors(workspace, language)


@app.command()
def finetune(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="A text, usually English.")],
    target: corpus.Target,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="A new folder.")],
    model: Annotated[
        str | None, typer.Option(help="A model's name or folder.  [default: multilingual BERT]")
    ] = None,
    pairs: corpus.Pairs = None,
    find_pairs: corpus.FindPairs = False,
    links: corpus.Links = None,
    as_json: AsJson = False,
) -> None:
    """Train a model on parallel text to give translated words the same vectors."""
    from framebridge.jobs import finetuning
    from framebridge.jobs.corpus.parallel import Parallel

    text = Parallel(source, target, pairs=pairs, find_pairs=find_pairs, links=links)
    with open_workspace() as workspace:
        done = finetuning.finetune(workspace, text, output, model or finetuning.MULTILINGUAL_BERT)
    if as_json:
        print_json(asdict(done))
        return
    print(
        f"Trained on {done.trained_on:,} sentence pairs. Of {done.held_out_links:,} words in "
        f"{done.held_out:,} other pairs, {done.before:.1%} found their translation before and "
        f"{done.after:.1%} after.\nFor lu_context, set FRAMEBRIDGE_CONTEXT_ENCODER to "
        f"{output.resolve()}"
    )


def _print_vectors(added: "list[WordVectors]") -> None:
    print_table(
        ("language", "file", "mapped by", "words", "held out", "P@1", "P@5"),
        (
            (
                *(v.language, v.path, v.mapped_by, v.words or None, v.held_out or None),
                *(v.precision_at_1, v.precision_at_5),
            )
            for v in added
        ),
    )
