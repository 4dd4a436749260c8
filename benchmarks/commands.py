"""Time every command and its Python call, with peak memory, in a new workspace.

    python -m benchmarks.commands [SIZE...] [--only GROUP...] [--no-calls]

The server is running. `largest` is only loaded and aligned. The group `dashboard` runs
benchmarks/dashboard.py in the workspace.
"""

import argparse
import gc
import os
from contextlib import chdir

from benchmarks import cases, dashboard, sizes
from benchmarks.measure import machine, measure, measure_command
from framebridge.jobs.workspace import Workspace

SIZES = ("small", "real", "tenfold", "largest")
GROUPS = ("dashboard", *cases.GROUPS)


def run(case: cases.Case, calls: bool) -> None:
    command = case.arguments and measure_command(*case.arguments)
    call = calls and case.call and measure(case.call)
    cells = (f"{m.seconds:8.2f}{m.peak_mb:6.0f}" if m else " " * 14 for m in (command, call))
    print(f"{case.line[:48]:48}", *cells, flush=True)
    gc.collect()


def run_all(workspace: Workspace, size: str, groups: list[str], calls: bool) -> None:
    print(f"\n{size:48} command s    MB   call s    MB")
    for case in cases.filling(workspace, size):
        run(case, calls)
    print(f"The server has {workspace.server.process().memory_info().rss / 1e6:.0f} MB.")
    for group in groups if size != "largest" else ():
        if group == "dashboard":
            dashboard.time_pages(cases.SOURCE)
            continue
        for case in cases.GROUPS[group](workspace, size):
            run(case, calls)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=sizes.__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sizes", nargs="*", choices=SIZES, default="small")
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    parser.add_argument("--no-calls", action="store_true", help="time the commands alone")
    options, given = parser.parse_args(), dict(os.environ)
    print(machine())
    for size in filter(options.sizes.__contains__, SIZES):
        with sizes.workspace_for(size) as workspace, chdir(workspace.settings.home):
            os.environ["FRAMEBRIDGE_HOME"] = str(workspace.settings.home)
            os.environ["FRAMEBRIDGE_DATA"] = str(workspace.settings.data or "")
            os.environ["NEO4J_URI"] = ""
            groups = [group for group in GROUPS if group in options.only]
            run_all(workspace, size, groups, not options.no_calls)
        os.environ["FRAMEBRIDGE_DATA"] = given.get("FRAMEBRIDGE_DATA", "")


if __name__ == "__main__":
    main()
