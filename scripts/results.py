"""Rebuild the table of results in docs/evaluation.md: python -m scripts.results

It runs `evaluate` in a workspace of its own, which it removes afterwards.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import framebridge
from scripts import datasets

PAGE = Path(__file__).parent.parent / "docs" / "evaluation.md"
_RANKERS = ("combined", "shipped", "baseline")


class Case(NamedTuple):
    label: str
    source: str
    target: str
    using: str
    goal: str = ""


CASES = (
    Case("Danish → FrameNet", "framenet-da", "framenet", "words", ".62"),
    Case("Korean → FrameNet", "framenet-ko", "framenet", "words", ".78"),
    Case("Portuguese → FrameNet", datasets.BRASIL, "framenet", "words", ".76"),
    Case("Portuguese → FrameNet", datasets.BRASIL, "framenet", "all", ".98"),
    Case("PropBank → FrameNet", "propbank", "framenet", "all", ".90"),
    Case("PropBank → VerbAtlas", "propbank", "verbatlas", "all", ".84"),
    Case("Russian → English PropBank", "propbank-ru", "propbank", "words", ".45"),
    Case("Turkish → FrameNet", "framenet-tr", "framenet", "words"),
    Case("Dutch → FrameNet", "framenet-nl", "framenet", "words"),
)
ROLE_GOALS = {"framenet": ".86"}


def figure(share: float) -> str:
    return f"{share:.3f}".removeprefix("0")


def rows(workspace: framebridge.Workspace, brasil_gold: Path) -> Iterator[list[str]]:
    for case in CASES:
        gold = brasil_gold if case.source == datasets.BRASIL else None
        result = framebridge.evaluate(workspace, case.source, case.target, gold, case.using)
        methods, start = result["methods"], [case.label, case.using, f"{result['n']:,}"]
        first = {name: method["accuracy"]["1"] for name, method in methods.items()}
        single = max(first.keys() - set(_RANKERS), key=lambda name: (first[name], name))
        low, high = map(figure, methods["combined"]["interval"]["1"])
        yield [
            *(*start, f"{figure(first[single])} `{single}`", figure(first["baseline"])),
            figure(first.get("shipped", first["combined"])),
            *(f"**{figure(first['combined'])}** ({low}–{high})", case.goal),
            *(figure(methods["combined"]["accuracy"]["5"]), figure(result["candidate_recall"])),
        ]
        if roles := result["roles"]:
            yield [
                *(f"{case.label}, roles", case.using, f"{roles['n']:,}"),
                *(f"{figure(roles['cosine'])} cosine", "", figure(roles["shipped"])),
                *(f"**{figure(roles['accuracy'])}**", ROLE_GOALS.get(case.target, ""), "", ""),
            ]


def load_brasil(workspace: framebridge.Workspace, gold: Path) -> None:
    """Its gold is cut down to the frames that have units, since words cannot place the others."""
    lexicon = datasets.lexicon(datasets.BRASIL)
    links = datasets.gold(datasets.BRASIL, "framenet").links
    pairs = (
        f"{link.source}\t{link.target}\n"
        for (x, _), link in links.items()
        if lexicon.frames[x].units
    )
    gold.write_text("source\ttarget\n" + "".join(pairs), "utf-8")
    table = datasets.brasil_folder() / "lexicon.tsv"
    framebridge.load_path(workspace, table, name=datasets.BRASIL, language="pt")


def main() -> None:
    with TemporaryDirectory() as folder:
        settings, gold = replace(datasets.SETTINGS, home=Path(folder)), Path(folder, "gold.tsv")
        with framebridge.Workspace(settings, datasets.PROGRESS) as workspace:
            try:
                for name in sorted(
                    {name for case in CASES for name in case[1:3]} - {datasets.BRASIL}
                ):
                    framebridge.load(workspace, name)
                load_brasil(workspace, gold)
                table = "".join(f"| {' | '.join(row)} |\n" for row in rows(workspace, gold))
            finally:
                workspace.server.stop()
    print(table)
    body = r"(?<=<!-- results -->\n)(.*\n.*\n)(?:\|.*\n)*"  # after the table's two header lines
    PAGE.write_text(re.sub(body, lambda found: found[1] + table, PAGE.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
