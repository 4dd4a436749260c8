"""Commands that align two resources, and read the result."""

from dataclasses import asdict
from pathlib import Path
from textwrap import shorten
from typing import Annotated

import typer

from framebridge.cli.terminal import AsJson, Source, Target, open_workspace, print_json, print_table

app = typer.Typer()

Methods = Annotated[
    list[str] | None,
    typer.Option(
        "--method", metavar="M", help="A method, or default for the usual ones. Repeatable."
    ),
]
Using = Annotated[
    str | None,
    typer.Option(
        metavar="KINDS",
        help="The source's evidence to read: names, roles, definitions, words, examples or all.",
    ),
]
Gold = Annotated[
    str | None,
    typer.Option(
        metavar="FILE",
        help="A gold file; or links, name, name+roles or name+roles+id to build the gold.",
    ),
]
_EVIDENCE_ROWS = 8


@app.command()
def align(
    source: Source,
    target: Target,
    methods: Methods = None,
    using: Using = None,
    top: Annotated[int, typer.Option(metavar="K", help="Candidates to keep a frame.")] = 20,
    gold: Gold = None,
) -> None:
    """Score, rank and store the matches of each source frame.

    `combined` ranks them. If it is not among the methods you name, the first one does. A gold
    file is learned from, and kept for later alignments of this pair.
    """
    from framebridge.jobs import align as jobs

    with open_workspace() as workspace:
        print(jobs.summary(jobs.align(workspace, source, target, methods, using, top, gold)))


@app.command()
def evaluate(
    source: Source,
    target: Target,
    gold: Gold = None,
    using: Using = None,
    methods: Methods = None,
    as_json: AsJson = False,
) -> None:
    """Print the k-best accuracy of every method. Nothing is stored."""
    from framebridge.jobs import align as jobs

    with open_workspace() as workspace:
        result = jobs.evaluate(workspace, source, target, gold, using, methods)
    if as_json:
        print_json(result)
        return
    print(f"{result['n']:,} frames of {source} against all of {target}, by {result['gold']}.")
    if result["hidden"]:
        print(f"Hidden from the methods: {', '.join(result['hidden'])}. {result['why_hidden']}")
    if result["caution"]:
        print(f"These figures flatter the methods. {result['caution']}")
    ks = ("1", "2", "3", "5", "10", "20", "50")
    print()
    print_table(
        ("method", "k=1", "95% interval", *(f"k={k}" for k in ks[1:]), "MRR", "family"),
        (
            (
                *(name, m["accuracy"]["1"], "{:.3f}-{:.3f}".format(*m["interval"]["1"])),
                *(*(m["accuracy"][k] for k in ks[1:]), m["mrr"], m["family_accuracy"]["1"]),
            )
            for name, m in sorted(result["methods"].items(), key=lambda item: -item[1]["mrr"])
        ),
    )
    if roles := result["roles"]:
        print(
            f"\nRoles, given the frames: {roles['accuracy']:.3f} of {roles['n']:,} "
            f"({roles['cosine']:.3f} by the cosine of their definitions)."
        )


@app.command()
def explain(
    source: Annotated[str, typer.Argument(metavar="FRAME", help="Such as propbank:buy.01.")],
    target: Annotated[str, typer.Argument(metavar="FRAME", help="Such as framenet:Commerce_buy.")],
    as_json: AsJson = False,
) -> None:
    """Show each method's score for two frames, with its arithmetic and evidence."""
    from framebridge.jobs import explain as jobs

    with open_workspace() as workspace:
        found = jobs.explain(workspace, source, target)
    if as_json:
        methods, roles = list(map(asdict, found.methods)), [m._asdict() for m in found.roles]
        ids = {"source": found.source_id, "target": found.target_id}
        print_json(ids | {"methods": methods, "roles": roles})
        return
    frames = (found.source_id, found.source), (found.target_id, found.target)
    print_table(("frame", "definition"), ((id, shorten(f.definition, 100)) for id, f in frames))
    print()
    print_table(
        ("method", "score", "arithmetic"),
        ((e.method, e.score, e.arithmetic) for e in found.methods),
    )
    shown = []
    for evidence in found.methods:
        if evidence.rows and evidence.rows not in shown:
            shown.append(evidence.rows)
            rows = evidence.rows[:_EVIDENCE_ROWS]
            print(f"\n{evidence.method}, {len(rows)} of {len(evidence.rows)} rows:")
            cells = ([shorten(c, 60) if isinstance(c, str) else c for c in row] for row in rows)
            print_table(evidence.columns, cells)
    if found.roles:
        print()
        print_table(("source role", "target role", "probability"), (m[2:] for m in found.roles))


@app.command()
def suggest(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Such as koop or koop.v.")],
    language: Annotated[str, typer.Option("--lang", metavar="CODE", help="The words' language.")],
    resource: Annotated[str, typer.Option("--in", metavar="RESOURCE", help="A loaded resource.")],
    top: Annotated[int, typer.Option(min=1, metavar="K", help="Frames to show a word.")] = 5,
    draft: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a PropBank frame file for each word.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Rank the frames that new words could evoke."""
    from framebridge.jobs import suggest as jobs

    with open_workspace() as workspace:
        found = jobs.suggest(workspace, words, language, resource, top, draft)
    if as_json:
        print_json(list(map(asdict, found)))
        return
    print_table(
        ("word", "rank", "frame", "score", "definition"),
        ((s.word, s.rank, s.frame, s.score, shorten(s.definition, 70)) for s in found),
    )
