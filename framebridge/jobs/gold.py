"""Where a pair's gold comes from.

It is the gold file stored for the pair, else the publishers' links, else equal names if the
two share many. Verdicts overrule all three. Links that framebridge computed are not a publisher's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from framebridge.alignment.gold import (
    EQUALITIES,
    Decided,
    Gold,
    equal_frames,
    make_gold,
    reuses_names,
)
from framebridge.errors import InputError
from framebridge.etl.gold import read_gold
from framebridge.graph import links
from framebridge.graph.writer import Writer
from framebridge.jobs.lexicons import loaded
from framebridge.jobs.verdicts import STATER, stated_links, verdicts
from framebridge.jobs.workspace import Workspace
from framebridge.model import Lexicon, Link, frame_id

PUBLISHED = "links"
_EQUAL = dict(
    zip(
        EQUALITIES,
        ("equal names", "equal names and roles", "equal names, roles and ids"),
        strict=True,
    )
)

Choice = Path | str | None
"""A gold file, PUBLISHED, one of EQUALITIES, or None for the pair's own."""


@dataclass(frozen=True)
class Found:
    gold: Gold
    description: str
    # What the pair's stored gold file becomes if this gold is aligned with; None leaves it alone.
    to_store: list[Link] | None = None


def find_gold(
    workspace: Workspace, source: Lexicon, target: Lexicon, choice: Choice = None
) -> Found:
    names = source.resource.name, target.resource.name
    to_store: list[Link] | None = [] if choice == PUBLISHED else None
    origin = choice if choice in EQUALITIES else PUBLISHED
    if choice in (None, PUBLISHED):
        stated, description = _stored(workspace, *names, published=bool(choice))
        if not (stated or choice) and reuses_names(source, target):
            origin = EQUALITIES[0]
    elif choice not in EQUALITIES:
        stated = to_store = _from_file(workspace, Path(str(choice)), source, target)
        description = f"the file {Path(str(choice)).name}"
    if origin in EQUALITIES:
        stated, description = equal_frames(source, target, str(origin)), _EQUAL[str(origin)]
    judged = verdicts(workspace, *names)
    if judged:
        plural = "s" * (len(judged) > 1)
        description = f"{description} and " * bool(stated) + f"{len(judged):,} verdict{plural}"
    decided = Decided(
        stated_links(judged),
        [verdict.frames for verdict in judged if verdict.decision == "reject"],
        [verdict.frames[0] for verdict in judged if verdict.decision == "no_match"],
    )
    return Found(make_gold(source, target, stated, str(origin), decided), description, to_store)


def gold_links(workspace: Workspace, source: str, target: str) -> list[Link]:
    """The pair's gold, as it is now."""
    here, there = (loaded(workspace, name, names_only=True).lexicon for name in (source, target))
    return list(find_gold(workspace, here, there).gold.links.values())


def store_gold(writer: Writer, source: str, target: str, found: Found) -> None:
    if found.to_store is not None:
        links.replace_links(writer, links.gold_stater(source, target), found.to_store)


def _stored(
    workspace: Workspace, source: str, target: str, published: bool
) -> tuple[list[Link], str]:
    stated = [
        pair for pair in links.read_links(workspace.graph, source, target) if pair[0] != STATER
    ]
    file = links.gold_stater(source, target)
    if not published and (own := [link for by, link in stated if by == file]):
        return own, "the stored gold file"
    stated = [(by, link) for by, link in stated if by != file and not link.computed]
    return [link for _, link in stated], f"the links of {', '.join(sorted(dict(stated)))}"


def _from_file(workspace: Workspace, path: Path, source: Lexicon, target: Lexicon) -> list[Link]:
    here, there = source.resource.name, target.resource.name
    written = read_gold(path)
    stated = _of_pair(written, here, there)
    gold = make_gold(source, target, stated, PUBLISHED)
    if not gold.links:
        swapped = make_gold(source, target, [link.turned() for link in stated], PUBLISHED).links
        raise InputError(
            path,
            f"has frames of {there} first and those of {here} second. Swap the two columns"
            if swapped
            else f"links no frame of {here} with one of {there}. Its first pair is "
            f"'{written[0].source}' and '{written[0].target}'",
        )
    if computed := sum(link.computed for link in gold.links.values()):
        workspace.progress.say(
            f"{computed:,} pairs in {path.name} are marked as framebridge's own answers. Unless "
            "someone has checked them, it is being judged by itself."
        )
    if gold.unknown:
        shown = "; ".join(f"{link.source} → {link.target}" for link in gold.unknown[:3])
        workspace.progress.say(
            f"{len(gold.unknown):,} of the {len(stated):,} pairs in {path.name} name a frame that "
            f"is not loaded, and are left out: {shown}{'; …' * (len(gold.unknown) > 3)}"
        )
    return list(gold.links.values())


def _of_pair(written: Sequence[Link], source: str, target: str) -> list[Link]:
    """SSSOM may hold other pairs too, or call these two resources by other names."""
    both_ways = [*written, *(link.turned() for link in written)]
    own = [x for x in both_ways if (x.source_resource, x.target_resource) == (source, target)]
    return [
        replace(
            link,
            source_resource=source,
            source=link.source.removeprefix(frame_id(source, "")),
            target_resource=target,
            target=link.target.removeprefix(frame_id(target, "")),
        )
        for link in own or written
    ]
