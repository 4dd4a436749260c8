"""Two frames side by side, as the Evidence and Review pages show them."""

from typing import Any

from dash import html

from framebridge.dashboard import widgets
from framebridge.dashboard.page import NothingToShowError
from framebridge.dashboard.sentences import colours_of, examples, role_mark
from framebridge.graph.connection import Graph
from framebridge.graph.lexicons import read_frame
from framebridge.matches import RoleMatch
from framebridge.model import Frame

_UNITS_SHOWN = 30


def existing_frame(graph: Graph, id: str) -> Frame:
    if frame := read_frame(graph, id):
        return frame
    title = f"No loaded frame is called {id}" if id else "No frame is chosen"
    advice = "Search for a word or a name, or click a band of a Sankey diagram."
    raise NothingToShowError(title, advice, ("Search", "/search"))


def summary(id: str, frame: Frame, *more: Any) -> html.Section:
    """What a frame means and which words evoke it."""
    lemmas = list(dict.fromkeys(unit.lemma for unit in frame.units))
    rest = len(lemmas) - _UNITS_SHOWN
    return widgets.card(
        [widgets.frame_link(id), " ", widgets.badge(id.partition(":")[0])],
        html.P(frame.definition or "No definition.", className="definition"),
        widgets.facts(
            ("Units", ", ".join(lemmas[:_UNITS_SHOWN]) + f" and {rest} more" * (rest > 0)),
            ("Core roles", ", ".join(role.name for role in frame.roles if role.core)),
        ),
        *more,
    )


def roles_and_examples(
    graph: Graph, frames: dict[str, Frame], matches: list[RoleMatch], sentences: int
) -> list[Any]:
    """The role mapping of two frames by id, then their examples, in the mapping's colours."""
    (source_id, source), (target_id, target) = frames.items()
    mine, theirs = ({role.name: role for role in frame.roles} for frame in (source, target))
    place = {name: (not role.core, index) for index, (name, role) in enumerate(mine.items())}
    matches = sorted(matches, key=lambda match: place[match.source_role])
    left = colours_of(match.source_role for match in matches)
    right = {match.target_role: left[match.source_role] for match in reversed(matches)}
    rows = [
        (
            role_mark(match.source_role, match.source_role, left),
            widgets.shortened(mine[match.source_role].definition),
            widgets.score_bar(match.score),
            role_mark(match.target_role, match.target_role, right),
            widgets.shortened(theirs[match.target_role].definition),
        )
        for match in matches
    ]
    mapping = widgets.table((source.name, "", "Score", target.name, ""), rows, "mapping")
    return [
        widgets.card("Roles", mapping if rows else widgets.muted("No roles are matched.")),
        widgets.columns(
            widgets.card(f"Examples of {source.name}", examples(graph, source_id, left, sentences)),
            widgets.card(
                f"Examples of {target.name}", examples(graph, target_id, right, sentences)
            ),
        ),
    ]
