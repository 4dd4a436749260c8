"""AMR under another inventory's frames and roles, and Smatch."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import penman
import smatch

from framebridge.corpus.bridge import Counterparts
from framebridge.corpus.formats.graphs import NUMBERED, Meaning
from framebridge.corpus.names import name_key
from framebridge.corpus.report import Row, ratio, scores

Group = tuple[list[Meaning], list[Meaning]]
"""The graphs of some sentences, and those of the same or translated sentences."""


class Converter:
    """Puts frames and roles in place of rolesets and numbered arguments, and keeps count."""

    def __init__(self, counterparts: Counterparts) -> None:
        self._counterparts = counterparts
        self._counts: Counter[str] = Counter()
        self.missing: Counter[str] = Counter()

    def convert(self, meaning: Meaning) -> Meaning:
        """What has no counterpart stays as it is. The layout of the graph is kept."""
        rolesets, chosen = meaning.predicates(), {}
        for variable, roleset in rolesets.items():
            if options := self._counterparts.get(name_key(roleset)):
                chosen[variable] = options[0]
                self._counts[options[0].basis] += 1
            else:
                self.missing[roleset] += 1
        self._counts.update(graphs=1, predicates=len(rolesets), replaced=len(chosen))
        triples = []
        for variable, role, value in meaning.graph.triples:
            frame = chosen.get(variable)
            if frame and role == ":instance":
                value = _symbol(frame.frame)
            elif variable in rolesets and NUMBERED.fullmatch(role):
                name = frame and frame.roles.get(name_key(role[1:]))
                self._counts.update(arguments=1, renamed=bool(name))
                role = f":{_symbol(name)}" if name else role
            triples.append((variable, role, value))
        layout = {
            new: meaning.graph.epidata.get(old, [])
            for old, new in zip(meaning.graph.triples, triples, strict=True)
        }
        graph = penman.Graph(triples, meaning.graph.top, layout)
        return replace(meaning, graph=graph, replaced={v: c.frame for v, c in chosen.items()})

    def coverage(self) -> Row:
        n = self._counts
        return {
            "graphs": n["graphs"],
            "predicates": n["predicates"],
            "predicates_replaced": ratio(n["replaced"], n["predicates"]),
            "by_link": ratio(n["link"], n["predicates"]),
            "arguments": n["arguments"],
            "arguments_replaced": ratio(n["renamed"], n["arguments"]),
        }


def _symbol(name: str) -> str:
    """A name without the characters that the notation reserves, and a roleset as AMR spells it.

    >>> _symbol("Self motion"), _symbol("give_up.07")
    ('Self_motion', 'give-up-07')
    """
    if re.fullmatch(r".+\.\d\d", name):
        name = re.sub("[._]", "-", name)
    return name.translate(str.maketrans(dict.fromkeys(' ()/:~"#', "_")))


def compare(groups: Iterable[Group]) -> dict[str, Row]:
    """Smatch of the first graphs against the second, and the overlap of their predicates alone.

    Several graphs on one side are scored as one, with a top for each.
    """
    triples, frames = np.zeros((2, 3), int)
    for first, second in groups:
        a, b = _triples(first, "a"), _triples(second, "b")
        smatch.match_triple_dict.clear()  # the library's memo holds for one pair only
        matched = smatch.get_best_match(*a, *b, "a", "b")[1]
        triples += matched, sum(map(len, a)), sum(map(len, b))
        mine, theirs = _frames(first), _frames(second)
        frames += (mine & theirs).total(), mine.total(), theirs.total()
    return {"smatch": scores(*triples.tolist()), "predicates": scores(*frames.tolist())}


def predicate_counts(groups: Iterable[Group]) -> list[Row]:
    """How often each predicate is in the first graphs, in the second, and in both at once."""
    first, second, both = Counter[str](), Counter[str](), Counter[str]()
    for mine, theirs in (map(_frames, group) for group in groups):
        first.update(mine)
        second.update(theirs)
        both.update(mine & theirs)
    return [
        {"predicate": name, "first": first[name], "second": second[name], "both": both[name]}
        for name, _ in (first + second).most_common()
    ]


def _frames(meanings: list[Meaning]) -> Counter[str]:
    return Counter(frame for meaning in meanings for frame in meaning.frames())


def _triples(meanings: list[Meaning], prefix: str) -> tuple[list, list, list]:
    """Instances, attributes and relations, as the library wants them."""
    instances: list[tuple] = []
    attributes, relations = [], []
    for meaning in meanings:
        graph, names = meaning.graph, {}
        for variable, _, concept in graph.instances():
            names[variable] = f"{prefix}{len(instances)}"
            instances.append(("instance", names[variable], str(concept)))
        if graph.top:
            attributes.append(("TOP", names[graph.top], "top"))
        attributes += [(r[1:], names[v], str(x).strip('"')) for v, r, x in graph.attributes()]
        for source, role, target in graph.edges():
            if role == ":mod":  # the inverse of :domain
                source, role, target = target, ":domain", source
            relations.append((role[1:], names[source], names[target]))
    return instances, attributes, relations
