"""Where two languages frame one event differently, in Tripodi and Liu's four classes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field

from framebridge.corpus.bridge import Bridge, Counterpart
from framebridge.corpus.names import name_key
from framebridge.corpus.report import Report, Row, ratio
from framebridge.corpus.text import Passage
from framebridge.corpus.words import LINKED, Links
from framebridge.model import Annotation

CLASSES = ("convergence", "divergence", "non-verbal", "misalignment")
DIRECTIONS = ("forward", "backward")


@dataclass(slots=True)
class Finding:
    """What became of one predicate. The detail depends on the class.

    Convergence: why the frames match. Divergence: how they are related. Non-verbal: nominal,
    other, or unannotated for a word that has no frame and is not known to be other than a verb.
    """

    predicate: Annotation
    category: str
    detail: str = ""
    counterpart: Annotation | None = None
    words: list[int] = field(default_factory=list)  # in the other language
    roles: list[tuple[str, str, str]] = field(default_factory=list)  # role, outcome, other role


def classify(
    source: Passage, target: Passage, links: Links, bridge: Bridge, back: Bridge
) -> Iterator[Finding]:
    others = [(other, target.positions(other.target)) for other in target.annotations]
    for predicate in source.annotations:
        pull = links.pull(source.positions(predicate.target))
        # Two predicates need less of a link: that both are predicates is evidence too.
        near = [
            (strength > LINKED, bool(bridge.match(predicate.frame, other.frame)), strength, index)
            for index, (other, positions) in enumerate(others)
            if (strength := pull[positions].max(initial=0)) > LINKED / 2
        ]
        if near:
            other, positions = others[max(near)[-1]]
            match = bridge.match(predicate.frame, other.frame)
            finding = Finding(predicate, "convergence", "", other, positions)
            if _is_verbal(source, predicate) and not _is_verbal(target, other):
                finding.category, finding.detail = "non-verbal", _form(_pos(target, other))
            elif match:
                finding.detail = match.basis
            else:
                finding.category = "divergence"
                finding.detail = bridge.relation(predicate.frame, other.frame, back)
            if match:
                finding.roles = list(_roles(source, predicate, target, other, links, match))
            yield finding
        elif pull.max(initial=0) > LINKED:
            word = int(pull.argmax())
            yield Finding(predicate, "non-verbal", _form(target.words[word].pos), words=[word])
        else:
            yield Finding(predicate, "misalignment")


def _pos(passage: Passage, predicate: Annotation) -> str:
    return predicate.pos or passage.words[passage.positions(predicate.target)[0]].pos


def _is_verbal(passage: Passage, predicate: Annotation) -> bool:
    """A predicate counts as a verb unless it is known to be something else."""
    return _pos(passage, predicate) in ("v", "")


def _form(pos: str) -> str:
    return {"n": "nominal", "v": "unannotated", "": "unannotated"}.get(pos, "other")


def _roles(
    source: Passage,
    predicate: Annotation,
    target: Passage,
    other: Annotation,
    links: Links,
    match: Counterpart,
) -> Iterator[tuple[str, str, str]]:
    """Each spoken role is the same, changed (its words have another), or missing."""
    # A graph's argument may have no word, as UMR's pronouns, and is there all the same.
    present = (x for x in other.labels if x.spans or not x.null_instantiation)
    theirs = [(x.role, set(target.phrase(x.spans, other))) for x in present]
    for label in predicate.labels:
        if not label.spans:
            continue
        image = set(links.image(source.phrase(label.spans, predicate)))
        expected = name_key(match.roles.get(name_key(label.role), label.role))
        same = [(role, words) for role, words in theirs if name_key(role) == expected]
        overlap, taker = max(
            ((len(image & words), role) for role, words in theirs), default=(0, "")
        )
        if same and (not overlap or any(image & words for _, words in same)):
            yield label.role, "same", same[0][0]
        else:
            yield (label.role, "changed", taker) if overlap else (label.role, "missing", "")


def survey(
    pairs: Iterable[tuple[Passage, Passage, Links]], bridge: Bridge, verbs: bool = False
) -> tuple[Report, list[Row]]:
    """The counts of both directions, and each pair with its links and findings, to be shown."""
    back = bridge.reversed()
    classes: Counter[tuple] = Counter()
    bands: Counter[tuple] = Counter()
    roles: Counter[tuple] = Counter()
    sizes: Counter[tuple] = Counter()
    frames: dict[str, Counter[str]] = {direction: Counter() for direction in DIRECTIONS}
    evidence = []
    for source, target, links in pairs:
        ways = (
            (source, target, links, bridge, back),
            (target, source, links.reversed(), back, bridge),
        )
        found = {
            direction: [f for f in classify(*way) if not verbs or _is_verbal(way[0], f.predicate)]
            for direction, way in zip(DIRECTIONS, ways, strict=True)
        }
        sizes[tuple(map(len, found.values()))] += 1
        for direction, findings in found.items():
            for finding in findings:
                frame, other = finding.predicate.frame, finding.counterpart
                kind = finding.category, finding.detail
                frames[direction][frame] += 1
                classes[direction, *kind] += 1
                bands[direction, frame, other.frame if other else "", *kind] += 1
                roles.update((direction, frame, *role) for role in finding.roles)
        evidence.append(_evidence(source, target, links, found))

    summary: Row = {"pairs": sizes.total()}
    for direction in DIRECTIONS:
        summary[f"{direction}_predicates"] = whole = frames[direction].total()
        for name in CLASSES:
            part = sum(count for key, count in classes.items() if key[:2] == (direction, name))
            summary[f"{direction}_{name}"] = ratio(part, whole)
    mine, theirs = frames.values()
    alone = _alone("source", mine, theirs, bridge) + _alone("target", theirs, mine, back)
    tables = {
        "classes": _table(classes, "direction", "class", "detail"),
        "frame_pairs": _table(bands, "direction", "frame", "counterpart", "class", "detail"),
        "roles": _table(roles, "direction", "frame", "role", "outcome", "counterpart"),
        "one_language_only": _table(alone, "side", "frame"),
        "predicates_per_pair": _table(sizes, "source", "target"),
    }
    return Report("divergences", summary, tables), evidence


def _alone(side: str, mine: Counter[str], theirs: Counter[str], bridge: Bridge) -> Counter[tuple]:
    used = set(map(name_key, theirs))
    return Counter(
        {
            (side, frame): count
            for frame, count in mine.items()
            if not any(name_key(option.frame) in used for option in bridge.options(frame))
        }
    )


def _table(counts: Counter[tuple], *columns: str) -> list[Row]:
    ordered = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return [dict(zip(columns, key, strict=True), count=count) for key, count in ordered]


def _evidence(
    source: Passage, target: Passage, links: Links, found: dict[str, list[Finding]]
) -> Row:
    sides = [
        {"id": side.id, "text": side.text, "words": [word.span for word in side.words]}
        for side in (source, target)
    ]
    findings = [{"direction": way} | asdict(f) for way, some in found.items() for f in some]
    return {"source": sides[0], "target": sides[1], "links": links.pairs(), "findings": findings}
