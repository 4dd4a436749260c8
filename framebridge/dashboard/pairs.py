"""The aligned pair that a view is about."""

from typing import Any

import dash_mantine_components as dmc

from framebridge.dashboard.page import NothingToShowError, Query, href
from framebridge.dashboard.site import Site
from framebridge.dashboard.widgets import choice_of_views
from framebridge.graph.connection import Row
from framebridge.jobs.align import align, summary
from framebridge.jobs.workspace import Workspace


def chosen_run(runs: list[Row], query: Query) -> Row:
    """The run that `source` and `target` name; without them, the one with the most gold."""
    source, target = query.text("source"), query.text("target")
    named = [run for run in runs if source in ("", run["source"]) and target in ("", run["target"])]
    if named:
        return max(named, key=lambda run: (run["target"] == "framenet", run.get("n") or 0))
    pair = f"{source} is not aligned with {target}" if source and target else "Nothing is aligned"
    raise NothingToShowError(
        f"{pair} yet",
        "If `framebridge up` is running, this page fills in by itself. Otherwise start an "
        f"alignment on the Overview, or run `framebridge align {source or 'SOURCE'} "
        f"{target or 'TARGET'}`.",
    )


def pair_name(run: Row) -> str:
    return f"{run['source']} → {run['target']}"


def pair_href(path: str, run: Row, **settings: object) -> str:
    return href(path, source=run["source"], target=run["target"], **settings)


def pair_menu(path: str, runs: list[Row], run: Row, width: int | str = 250) -> dmc.Select:
    views = {pair_href(path, other): pair_name(other) for other in runs}
    return choice_of_views("Pair", pair_href(path, run), views, width)


def ranked_by(run: Row) -> str:
    return run["methods"][0]


def start_aligning(site: Site, source: str, target: str, **options: Any) -> None:
    def job(workspace: Workspace) -> str:
        return summary(align(workspace, source, target, **options))

    site.activity.start(f"Aligning {source} with {target}", job)


def align_again(site: Site, run: Row) -> None:
    """With the same settings, and with a ranker that has learnt from the latest verdicts."""
    settings = {name: run[name] for name in ("methods", "using", "top")}
    start_aligning(site, run["source"], run["target"], **settings)
