"""Whether translations keep who did what to whom, judged by word links to annotated text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from pathlib import Path
from statistics import fmean, median

from framebridge.corpus.files import lines
from framebridge.corpus.report import Report, Row, ratio
from framebridge.corpus.text import Passage
from framebridge.corpus.words import Links
from framebridge.errors import InputError
from framebridge.model import Annotation

PREDICATE = "V"
# What is left of a role's credit. Languages reorder roles freely, so that costs little.
_CREDIT = {"kept": 1.0, "reordered": 0.9, "split": 0.5, "swapped": 0.25, "dropped": 1.0}
_SURVIVES = 0.4  # share of a role's letters whose words are linked
_PART = 0.2  # share of a role's translation that makes a part of its own


@dataclass(slots=True)
class Fate:
    """What became of a predicate or of one of its roles."""

    role: str
    text: str
    coverage: float
    outcome: str
    before: float  # its place in the annotated sentence
    after: float = 0  # and in the translation


def trace(source: Passage, predicate: Annotation, target: Passage, links: Links) -> list[Fate]:
    """The fates of a predicate and its roles, in their order in the annotated sentence."""
    verb = source.positions(predicate.target)
    phrases = [(PREDICATE, verb)] + [
        (label.role, [p for p in source.phrase(label.spans, predicate) if p not in verb])
        for label in predicate.labels
    ]
    fates = [
        _fate(role, phrase, verb, source, target, links)
        for role, phrase in phrases
        if _letters(source, phrase)
    ]
    fates.sort(key=lambda fate: fate.before)
    alive = [fate for fate in fates if fate.outcome != "dropped"]
    pivot = next((fate for fate in alive if fate.role == PREDICATE), None)
    for a, b in combinations(alive, 2):
        if a.after > b.after:
            across = (
                pivot and a.before < pivot.before < b.before and a.after > pivot.after > b.after
            )
            for fate in (a, b):
                if across or (fate.outcome == "kept" and fate is not pivot):
                    fate.outcome = "swapped" if across else "reordered"
    return fates


def _fate(
    role: str, phrase: list[int], verb: list[int], source: Passage, target: Passage, links: Links
) -> Fate:
    linked = [position for position in phrase if links.image([position])]
    coverage = _letters(source, linked) / _letters(source, phrase)
    fate = Fate(role, source.quote(source.spans(phrase)), coverage, "dropped", median(phrase))
    image = [p for p in links.image(phrase) if not target.words[p].is_punctuation]
    if coverage < _SURVIVES or not image:
        return fate
    # A role comes apart where the predicate, or two words from elsewhere, stand inside it.
    outside = [p for p, w in enumerate(source.words) if p not in phrase and not w.is_punctuation]
    foreign, pivot = set(links.image(outside)), set(links.image(verb))
    parts = [[image[0]]]
    for last, position in pairwise(image):
        inside = foreign.intersection(range(last + 1, position))
        if len(inside) > 1 or inside & pivot:
            parts.append([])
        parts[-1].append(position)
    large = sum(_letters(target, part) >= _PART * _letters(target, image) for part in parts)
    fate.outcome = "split" if large > len(source.spans(phrase)) and role != PREDICATE else "kept"
    fate.after = median(max(parts, key=lambda part: _letters(target, part)))
    return fate


def _letters(passage: Passage, positions: Iterable[int]) -> int:
    return sum(len(passage.words[p].form) for p in positions if not passage.words[p].is_punctuation)


def consistency(fates: Sequence[Fate]) -> float | None:
    """Mean credit of predicates and roles: the share that is linked, less for a broken one."""
    return fmean(f.coverage * _CREDIT[f.outcome] for f in fates) if fates else None


def judge(source: Passage, target: Passage, links: Links) -> float | None:
    """The role consistency of one translation, or None if nothing in the source is annotated."""
    return consistency([f for a in source.annotations for f in trace(source, a, target, links)])


def check(translated: Iterable[tuple[str, Passage, Passage, Links]]) -> Report:
    """Fates by system and role, orders of roles, and each fault. An item starts with its system."""
    outcomes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    credits: dict[str, list[float]] = {}
    patterns: Counter[tuple[str, str, str]] = Counter()
    faults = []
    for system, source, target, links in translated:
        everything = []
        for predicate in source.annotations:
            everything += (fates := trace(source, predicate, target, links))
            place = {"system": system, "sentence": source.id, "frame": predicate.frame}
            for fate in fates:
                outcomes[system, fate.role][fate.outcome] += 1
                if fate.outcome != "kept":
                    faults.append(
                        place | {"role": fate.role, "outcome": fate.outcome, "text": fate.text}
                    )
            alive = [fate for fate in fates if fate.outcome != "dropped"]
            if len(alive) > 1:
                after = sorted(alive, key=lambda fate: fate.after)
                patterns[system, _order(alive), _order(after)] += 1
        credit = consistency(everything)
        credits.setdefault(system, []).extend([] if credit is None else [credit])

    def total(system: str, predicates: bool) -> Counter[str]:
        chosen = (
            n for (s, r), n in outcomes.items() if s == system and (r == PREDICATE) == predicates
        )
        return sum(chosen, Counter())

    systems: list[Row] = [
        {
            "system": system,
            "consistency": ratio(sum(values), len(values)),
            "predicates_survive": _outcomes(total(system, True))["survive"],
        }
        | {f"roles_{key}": value for key, value in _outcomes(total(system, False)).items()}
        for system, values in credits.items()
    ]
    by_role = sorted(outcomes.items(), key=lambda item: (-item[1].total(), item[0]))
    tables = {
        "systems": systems,
        "roles": [{"system": system, "role": role} | _outcomes(n) for (system, role), n in by_role],
        "patterns": [
            {"system": system, "source": before, "target": after, "count": count}
            for (system, before, after), count in patterns.most_common()
        ],
        "faults": faults,
    }
    return Report("translations", {row["system"]: row["consistency"] for row in systems}, tables)


def _order(fates: Iterable[Fate]) -> str:
    return " ".join(fate.role for fate in fates)


def _outcomes(counts: Counter[str]) -> Row:
    survive = ratio(counts.total() - counts["dropped"], counts.total())
    return {"count": counts.total(), "survive": survive} | {key: counts[key] for key in _CREDIT}


def candidates(path: Path, sources: Iterable[Passage]) -> Iterator[tuple[Passage, Passage]]:
    """A Moses n-best list, `number ||| text`: each candidate after its source."""
    waiting = iter(sources)
    index, source, first, number = -1, None, None, 0
    for number, line in lines(path):
        if not line:
            continue
        name, *fields = (field.strip() for field in line.split("|||"))
        if not fields or not name.isdecimal():
            raise InputError(path, "a line should read `number ||| translation`", number)
        first = min(int(name), 1) if first is None else first
        if int(name) == first + index + 1:
            index, source = index + 1, next(waiting, None)
        elif int(name) != first + index:
            raise InputError(path, f"{name} stands where {first + index + 1} should", number)
        if source is None:
            raise InputError(path, f"the annotated text has only {index} sentences", number)
        yield source, Passage.of(fields[0])
    if next(waiting, None):
        raise InputError(path, "the list ends here, but the annotated text goes on", number)
