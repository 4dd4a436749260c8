"""Time each command and its Python call, with peak memory, in a new workspace.

    python -m benchmarks.commands [small] [real] [tenfold] [--only COMMAND...]

small     the Danish FrameNet and FrameNet of the test fixtures (the default)
real      the published ones
tenfold   ten copies of each in a table, whose frames have other names and shuffled words

The server is running, and vectors are cached by a first alignment that is timed apart.
"""

import argparse
import gc
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.measure import machine, measure, measure_command, scratch_workspace
from framebridge.etl.lexicons import read_named
from framebridge.etl.saving import save_text, tab_separated
from framebridge.jobs import (
    align,
    audit,
    backup,
    doctor,
    explain,
    export,
    queries,
    resources,
    search,
    suggest,
    verdicts,
)
from framebridge.jobs.workspace import Workspace
from framebridge.model import Lexicon
from framebridge.settings import Settings

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures" / "data"
PAIR = SOURCE, TARGET = "framenet-da", "framenet"
FRAMES = f"{SOURCE}:Commerce_buy", f"{TARGET}:Commerce_buy"
QUERY = "MATCH (f:Frame) RETURN f.resource, count(*)"

Case = tuple[tuple[object, ...], Callable[[], object] | None]
"""A command's arguments, and the call that does the same."""


def tenfold(lexicon: Lexicon, path: Path) -> Path:
    chance = random.Random(0)
    rows = [("frame", "lemma", "pos", "role", "definition")]
    for copy in range(10):
        for frame in lexicon.frames:
            name = f"{frame.name}_{copy}" if copy else frame.name
            units = chance.choice(lexicon.frames).units if copy else frame.units
            rows.append((name, "", "", "", frame.definition))
            rows += [(name, unit.lemma, unit.pos, "", unit.definition) for unit in units]
            rows += [(name, "", "", role.name, role.definition) for role in frame.roles]
    save_text(path, tab_separated(rows))
    return path


def loads(w: Workspace, size: str) -> Iterator[Case]:
    for name in (TARGET, SOURCE):
        if size == "tenfold":
            lexicon = read_named(name, w.settings, w.progress)
            table = tenfold(lexicon, w.settings.home / f"{name}.tsv")
            yield ("load", table, "--name", name, "--lang", lexicon.resource.language), None
        else:
            yield ("load", name), None
    yield ("align", *PAIR), None


def cases(w: Workspace) -> list[Case]:
    tsv, sssom, archive = (w.settings.home / name for name in ("a.tsv", "a.sssom.tsv", "a.zip"))
    return [
        (("--help",), None),
        (("db", "status"), None),
        (("check", SOURCE), None),
        (("doctor",), lambda: doctor.doctor(w)),
        (("resources",), lambda: resources.resources(w)),
        (("cypher", QUERY), lambda: queries.cypher(w, QUERY)),
        (("search", "købe"), lambda: search.search(w, "købe")),
        (("audit", *PAIR), lambda: audit.audit(w, *PAIR)),
        (("export", *PAIR, "-o", tsv), lambda: export.export(w, *PAIR, tsv)),
        (("export", *PAIR, "-o", sssom), lambda: export.export(w, *PAIR, sssom)),
        (("explain", *FRAMES), lambda: explain.explain(w, *FRAMES)),
        (
            ("suggest", "købe", "--lang", "da", "--in", TARGET),
            lambda: suggest.suggest(w, ["købe"], "da", TARGET),
        ),
        (("align", *PAIR), lambda: align.align(w, *PAIR)),
        (("evaluate", *PAIR), lambda: align.evaluate(w, *PAIR)),
        ((), lambda: verdicts.record(w, *FRAMES, "accept")),
        (("backup", archive), lambda: backup.backup(w, archive)),
        (("restore", archive, "--replace"), lambda: backup.restore(w, archive, replace=True)),
        (("remove", SOURCE), None),
    ]


def run(workspace: Workspace, case: Case) -> None:
    (arguments, call), settings = case, workspace.settings
    variables = {"FRAMEBRIDGE_HOME": str(settings.home), "NEO4J_URI": ""}
    variables["FRAMEBRIDGE_DATA"] = str(settings.data or "")
    found = [arguments and measure_command(*arguments, variables=variables), call and measure(call)]
    line = " ".join(x.name if isinstance(x, Path) else str(x) for x in arguments) or "(a verdict)"
    cells = (f"{m.seconds:8.2f}{m.peak_mb:6.0f}" if m else " " * 14 for m in found)
    print(f"{line[:48]:48}", *cells, flush=True)
    gc.collect()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sizes", nargs="*")
    parser.add_argument("--only", nargs="+", metavar="COMMAND", help="after loading and aligning")
    options = parser.parse_args()
    print(machine())
    for size in options.sizes or ["small"]:
        if size not in ("small", "real", "tenfold"):
            parser.error(f"there is no size called {size}")
        settings = Settings.from_environment()
        with scratch_workspace(replace(settings, data=FIXTURES) if size == "small" else None) as w:
            w.graph.read("RETURN 1")
            print(f"\n{size:48} command s    MB   call s    MB")
            for case in loads(w, size):
                run(w, case)
            for case in cases(w):
                if not options.only or set(options.only) & set(case[0][:1]):
                    run(w, case)
            print(f"The server has {w.server.process().memory_info().rss / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
