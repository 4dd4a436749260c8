"""Two frames side by side, as the Evidence and Review pages show them."""

from typing import Any

from dash import html

from framebridge.dashboard import widgets
from framebridge.dashboard.page import NothingToShowError
from framebridge.dashboard.sentences import colours_of, examples, role_mark
from framebridge.graph.connection import Graph
from framebridge.graph.lexicons import read_frame
from framebridge.matches import RoleMatch
from framebridge.model import Frame, Role

_UNITS_SHOWN = 30
_SHORT_DESCRIPTION = 60


def existing_frame(graph: Graph, id: str) -> Frame:
    if frame := read_frame(graph, id):
        return frame
    title = f"No loaded frame is called {id}" if id else "No frame is chosen"
    advice = "Search for a word or a name, or click a band of a Sankey diagram."
    raise NothingToShowError(title, advice, ("Search", "/search"))


def summary(id: str, frame: Frame, *more: Any) -> html.Section:
    """What a frame means and which words evoke it."""
    return widgets.card(
        [widgets.frame_link(id), " ", widgets.badge(id.partition(":")[0])],
        html.P(frame.definition, className="definition") if frame.definition else None,
        widgets.facts(
            ("Units", lemmas(frame)),
            ("Core roles", ", ".join(_described(role) for role in frame.roles if role.core)),
        ),
        *more,
    )


def lemmas(frame: Frame) -> str:
    distinct = list(dict.fromkeys(unit.lemma for unit in frame.units))
    rest = len(distinct) - _UNITS_SHOWN
    return ", ".join(distinct[:_UNITS_SHOWN]) + f" and {rest:,} more" * (rest > 0)


def _described(role: Role) -> str:
    """A numbered argument says nothing without its description."""
    numbered = role.name[-1:].isdigit() and 0 < len(role.definition) <= _SHORT_DESCRIPTION
    return f"{role.name} ({role.definition})" if numbered else role.name


def roles_and_examples(
    graph: Graph,
    frames: dict[str, Frame],
    matches: list[RoleMatch],
    sentences: int,
    otherwise: str = "No roles match.",
) -> list[Any]:
    """The role mapping of two frames by id, then their examples, in the mapping's colours.

    `otherwise` stands in for an empty mapping.
    """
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
    unmatched = [
        (f"Unmatched in {frame.name}", ", ".join(map(_described, alone)))
        for frame, matched in ((source, left), (target, right))
        for alone in [[role for role in frame.roles if role.core and role.name not in matched]]
    ]
    roles = [mapping, widgets.facts(*unmatched)] if rows else [widgets.muted(otherwise)]
    if bare := [id for id, frame in frames.items() if not frame.roles]:
        roles = [widgets.muted(f"{bare[0]} lists no roles. Examples are coloured by role name.")]
        left = right = colours_of(name for name, role in (mine or theirs).items() if role.core)
    return [
        widgets.card("Roles", *roles),
        widgets.columns(
            widgets.card(f"Examples of {source.name}", examples(graph, source_id, left, sentences)),
            widgets.card(
                f"Examples of {target.name}", examples(graph, target_id, right, sentences)
            ),
        ),
    ]
