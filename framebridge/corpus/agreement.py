"""Compare two annotations of one text: two people's, or a projection and its gold."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

from framebridge.corpus.names import name_key
from framebridge.corpus.report import Report, Row, ratio, scores
from framebridge.corpus.text import Passage
from framebridge.model import Span

T = TypeVar("T", "_Predicate", "_Mark")
PREDICATE = "(predicate)"


class _Mark(NamedTuple):
    """A frame or role on some letters. They are counted without spaces and punctuation."""

    name: str
    letters: frozenset[int]
    text: str


class _Predicate(NamedTuple):
    name: str
    letters: frozenset[int]
    text: str
    roles: list[_Mark]


def letters(passage: Passage) -> str:
    """What two copies of a sentence must share, however each is split into words."""
    return "".join(filter(str.isalnum, passage.text)).casefold()


def score(pairs: Iterable[tuple[Passage, Passage]]) -> Report:
    """A prediction against its gold. A role is correct only under a correct predicate and frame.

    Spans must be equal for `overall` and the table, and need only overlap for `overall_partial`.
    """
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for gold, predicted in pairs:
        for wanted, made in _matched(_predicates(gold), _predicates(predicted)):
            right = bool(wanted and made and _same_name(wanted, made))
            counts[PREDICATE].update(gold=bool(wanted), made=bool(made), exact=right, partial=right)
            for a, b in _matched(wanted.roles if wanted else [], made.roles if made else []):
                for side, mark in (("gold", a), ("made", b)):
                    if mark:
                        counts[mark.name][side] += 1
                if right and a and b and _same_name(a, b):
                    counts[a.name].update(exact=a.letters == b.letters, partial=1)

    def tally(names: Iterable[str], spans: str = "exact") -> Row:
        total = sum((counts[name] for name in names), Counter[str]())
        return scores(total[spans], total["made"], total["gold"])

    roles = sorted(counts.keys() - {PREDICATE}, key=lambda name: (-counts[name]["gold"], name))
    totals = {
        "predicates": tally([PREDICATE]),
        "roles": tally(roles),
        "overall": tally([PREDICATE, *roles]),
        "overall_partial": tally([PREDICATE, *roles], "partial"),
    }
    return Report(
        "score",
        {f"{name}_f1": row["f1"] for name, row in totals.items()},
        {
            "totals": [{"measure": name} | row for name, row in totals.items()],
            "roles": [{"role": role} | tally([role]) for role in roles],
        },
    )


def agree(pairs: Iterable[tuple[Passage, Passage]]) -> Report:
    """Agreement as F1, neither side being gold. Arguments are compared whatever the roleset."""
    total: Counter[str] = Counter()
    by_role: dict[str, Counter[str]] = defaultdict(Counter)
    disagreements = []
    for first, second in pairs:
        for a, b in _matched(_predicates(first), _predicates(second)):
            total.update(predicates=bool(a) + bool(b), shared=bool(a and b))
            found = [_difference(a, b, "predicate", "roleset", spans=False)]
            total["rolesets"] += found[0] is None
            for x, y in _matched(a.roles if a else [], b.roles if b else []):
                difference = _difference(x, y, "argument", "role")
                found.append(difference if a and b else None)
                for mark in filter(None, (x, y)):
                    by_role[mark.name].update(
                        marks=1,
                        exact=not difference,
                        partial=bool(x and y and _same_name(x, y)),
                        coarse=bool(x and y and x.letters == y.letters and _same_kind(x, y)),
                    )
            place = {"sentence": first.id, "predicate": next(filter(None, (a, b))).text}
            disagreements += [place | difference for difference in found if difference]
    marks = sum(by_role.values(), Counter[str]())
    summary = {
        "predicates": ratio(2 * total["shared"], total["predicates"]),
        "rolesets": ratio(total["rolesets"], total["shared"]),
        "predicates_with_rolesets": ratio(2 * total["rolesets"], total["predicates"]),
        **{
            f"arguments_{k}": ratio(marks[k], marks["marks"])
            for k in ("exact", "partial", "coarse")
        },
    }
    roles = [
        {"role": role, "marks": n["marks"]}
        | {k: ratio(n[k], n["marks"]) for k in ("exact", "partial")}
        for role, n in sorted(by_role.items(), key=lambda item: (-item[1]["marks"], item[0]))
    ]
    return Report("agreement", summary, {"roles": roles, "disagreements": disagreements})


def _difference(a: T | None, b: T | None, thing: str, name: str, spans: bool = True) -> Row | None:
    if not (a and b):
        kind = f"{thing} in one only"
    elif not _same_name(a, b):
        kind = name
    elif spans and a.letters != b.letters:
        kind = "span"
    else:
        return None
    first, second = (f"{mark.name}: {mark.text}" if mark else "" for mark in (a, b))
    return {"kind": kind, "first": first, "second": second}


def _same_name(a: T, b: T) -> bool:
    return name_key(a.name) == name_key(b.name)


def _same_kind(a: _Mark, b: _Mark) -> bool:
    """As in the Russian PropBank's lenient figure, ARG2 and the higher numbers are one role."""
    return _same_name(a, b) or all(re.fullmatch("(?i)ARG[2-9]", mark.name) for mark in (a, b))


def _matched(first: Sequence[T], second: Sequence[T]) -> Iterator[tuple[T | None, T | None]]:
    """Marks that overlap, one to one and the likest first; then those left over."""
    options = [
        (not _same_name(a, b), len(a.letters ^ b.letters), i, j)
        for i, a in enumerate(first)
        for j, b in enumerate(second)
        if a.letters & b.letters or a.letters == b.letters
    ]
    left, right = dict(enumerate(first)), dict(enumerate(second))
    for *_, i, j in sorted(options):
        if i in left and j in right:
            yield left.pop(i), right.pop(j)
    yield from ((a, None) for a in left.values())
    yield from ((None, b) for b in right.values())


def _predicates(passage: Passage) -> list[_Predicate]:
    before = [0, *accumulate(map(str.isalnum, passage.text))]

    def mark(name: str, spans: list[Span]) -> _Mark:
        covered = frozenset(n for start, end in spans for n in range(before[start], before[end]))
        return _Mark(name, covered, passage.quote(spans))

    return [
        _Predicate(*mark(a.frame, a.target), [mark(x.role, x.spans) for x in a.labels if x.spans])
        for a in passage.annotations
    ]
