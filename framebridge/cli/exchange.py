"""Commands that look words up, check links and write alignments to files."""

from dataclasses import asdict
from pathlib import Path
from textwrap import shorten
from typing import Annotated

import typer

from framebridge.cli.terminal import AsJson, Source, Target, open_workspace, print_json, print_table

app = typer.Typer()


@app.command()
def search(
    words: Annotated[list[str], typer.Argument(metavar="WORD", help="A word or a frame's name.")],
    language: Annotated[
        str | None, typer.Option("--lang", metavar="CODE", help="Only resources in this language.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Look a word or a frame's name up in every loaded resource."""
    from framebridge.jobs import search

    with open_workspace() as workspace:
        hits = search.search(workspace, " ".join(words), language)
    if as_json:
        print_json(list(map(asdict, hits)))
    elif hits:
        print_table(
            ("frame", "lemma", "pos", "match", "definition"),
            ((h.frame_id, h.lemma, h.pos, h.match, shorten(h.definition, 70)) for h in hits),
        )
    else:
        workspace.progress.say("Nothing was found. `framebridge resources` lists what is loaded.")


@app.command()
def audit(
    source: Source,
    target: Target,
    limit: Annotated[
        int | None, typer.Option(min=1, help="Rows of each list.  [default: 25; all in JSON]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List links that the evidence doubts, and strong matches that nobody has linked."""
    from framebridge.jobs import audit

    with open_workspace() as workspace:
        found = audit.audit(workspace, source, target)
    if as_json:
        print_json({key: list(map(asdict, rows[:limit])) for key, rows in found._asdict().items()})
        return
    doubted, unlinked = (rows[: limit or 25] for rows in found)
    print(f"Links that the evidence doubts: {len(doubted):,} shown of {len(found.doubted):,}")
    if doubted:
        print_table(
            ("source", "target", "by", "score", "rank", "best unlinked", "its score"),
            (
                (f.source_id, f.target_id, f.by, f.score, f.rank, f.rival_id, f.rival_score)
                for f in doubted
            ),
        )
    print(f"\nStrong matches with no link: {len(unlinked):,} shown of {len(found.unlinked):,}")
    if unlinked:
        print_table(
            ("source", "target", "score"), ((f.source_id, f.target_id, f.score) for f in unlinked)
        )


@app.command()
def export(
    source: Source,
    target: Target,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write.")],
    format: Annotated[
        str | None,
        typer.Option(
            metavar="tsv|sssom", help="By default tsv, unless FILE has .sssom in its name."
        ),
    ] = None,
    roles: Annotated[bool, typer.Option("--roles", help="Pairs of roles, not of frames.")] = False,
) -> None:
    """Write a stored alignment to a file, with the verdicts on it."""
    from framebridge.jobs import export

    with open_workspace() as workspace:
        count = export.export(workspace, source, target, output, format, roles)
    workspace.progress.say(f"Wrote {count:,} rows to {output}.")
