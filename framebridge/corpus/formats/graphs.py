"""AMR and UMR, and their predicates and numbered arguments as annotations of the words."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from os.path import commonprefix
from pathlib import Path

import penman

from framebridge.corpus.files import Line, blocks, lines
from framebridge.corpus.lemmas import spellings
from framebridge.corpus.text import Passage
from framebridge.errors import InputError
from framebridge.etl.markup import content, line_of, parse_xml
from framebridge.etl.text import read_bytes
from framebridge.model import Annotation, Label

logging.getLogger("penman").setLevel(logging.ERROR)

_ROLESET = re.compile(r"(.+)-(\d\d)")
_ABSTRACT = re.compile(r".+-9\d")  # such as have-mod-91, which no word evokes
# Chinese UMR gives some nodes a second concept. The first one is kept.
_SECOND_CONCEPT = re.compile(r"(/ [^\s()]+\s+)(?:/ [^\s()]+\s*)+")
NUMBERED = re.compile(r":ARG\d")


@dataclass(slots=True)
class Meaning:
    """A graph, its sentence, and the lines that stand around the graph in its file."""

    graph: penman.Graph
    passage: Passage
    anchors: dict[str, list[int]] = field(default_factory=dict)  # the words of some variables
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    replaced: dict[str, str] = field(default_factory=dict)  # frames that took a roleset's place

    def frames(self) -> list[str]:
        return list((self.predicates() | self.replaced).values())

    def predicates(self) -> dict[str, str]:
        """The roleset of each variable that has one, spelled as PropBank does: buy.01."""
        return {
            variable: f"{match[1].replace('-', '_')}.{match[2]}"
            for variable, _, concept in self.graph.instances()
            if concept and (match := _ROLESET.fullmatch(concept)) and not _ABSTRACT.match(concept)
        }

    def written(self) -> str:
        return "\n".join([*self.before, penman.encode(self.graph), *self.after, "", ""])


def read_amr(path: Path) -> Iterator[Meaning]:
    for block in blocks(lines(path)):
        comments = [line for _, line in block if line.startswith("#")]
        if body := [line for line in block if not line[1].startswith("#")]:
            notes = dict(re.findall(r"(?m)::(id|snt)[^\S\n]+(.*?)(?=\s::|$)", "\n".join(comments)))
            passage = Passage.of(notes.get("snt", ""))
            passage.id, passage.line = notes.get("id", "").strip(), block[0][0]
            yield Meaning(_decode(path, body), passage, before=comments)


def read_amr_xml(path: Path) -> Iterator[Meaning]:
    """The XML export of the AMR Editor."""
    # <sntamr> only wraps a sentence and its graph, and published files leave some unclosed.
    root = parse_xml(re.sub(rb"</?sntamr>", b"", read_bytes(path)), path)
    for graph in root.iter("amr"):
        sentence = graph.getprevious()
        if sentence is None or sentence.tag != "sentence":
            raise InputError(path, "a <sentence> must come before each <amr>", line_of(graph))
        passage = Passage.of(content(sentence))
        passage.id, passage.line = sentence.get("id", ""), line_of(sentence)
        body = list(enumerate((graph.text or "").split("\n"), line_of(graph) or 1))
        comments = [f"# ::id {passage.id}", f"# ::snt {passage.text}"]
        yield Meaning(_decode(path, body), passage, before=comments)


def read_umr(path: Path) -> Iterator[Meaning]:
    entry: list[Line] = []
    for line in lines(path):
        if line[1].startswith("#" * 10) and entry:
            yield from _umr(path, entry)
            entry = []
        entry.append(line)
    yield from _umr(path, entry)


def _umr(path: Path, entry: list[Line]) -> Iterator[Meaning]:
    texts = [line for _, line in entry]
    marks = [place for place, line in enumerate(texts) if line.startswith("#")] + [len(texts)]
    starts = [p + 1 for p in marks[:-1] if texts[p].startswith("# sentence level graph")]
    if len(starts) > 1:
        raise InputError(
            path, "a line of # must come before each sentence", entry[starts[1] - 1][0]
        )
    for start in starts:
        end = next(place for place in marks if place >= start)
        before = "\n".join(texts[:start])
        words = re.search(r"(?m)^Words:(.*)", before)
        passage = Passage.of(" ".join(words[1].split()) if words else "", tokenized=True)
        name = re.search(r"sent_id = (\S+)", before)
        passage.id, passage.line = name[1] if name else "", entry[0][0]
        anchors = {}
        for number, line in entry[end:]:
            if match := re.fullmatch(r"(\w+) *:((?:[ ,]*\d+-\d+)+) *", line):
                ends = [(int(a), int(b)) for a, b in re.findall(r"(\d+)-(\d+)", match[2])]
                if max(b for _, b in ends) > len(passage.words):
                    raise InputError(path, f"the sentence has {len(passage.words)} words", number)
                anchors[match[1]] = [p for a, b in ends if a for p in range(a - 1, b)]
        graph = _decode(path, entry[start:end])
        yield Meaning(graph, passage, anchors, texts[:start], texts[end:])


def _decode(path: Path, body: list[Line]) -> penman.Graph:
    text = "\n".join(line for _, line in body)
    try:
        graphs = list(penman.iterdecode(_SECOND_CONCEPT.sub(r"\1", text)))
    except penman.DecodeError as error:
        place = body[min(error.lineno or 1, len(body)) - 1][0]
        raise InputError(path, f"the graph is not well formed: {error.message}", place) from error
    if len(graphs) > 1 or (text.strip() and not graphs):
        raise InputError(path, "one graph in brackets should stand here", body[0][0])
    return graphs[0] if graphs else penman.Graph()


def annotate(meaning: Meaning, language: str) -> Passage:
    """The sentence, with each predicate that has a word in it. A role marks its head alone."""
    passage, anchors = meaning.passage, _anchor(meaning, language)
    edges = meaning.graph.edges()
    for variable, roleset in meaning.predicates().items():
        if not anchors.get(variable):
            continue
        labels = []
        for _, role, filler in meaning.graph.edges(source=variable):
            if NUMBERED.fullmatch(role):
                below = [filler] + [edge.target for edge in edges if edge.source == filler]
                head = next((anchors[node] for node in below if anchors.get(node)), [])
                labels.append(Label(role[1:], passage.spans(head)))
        target = passage.spans(anchors[variable])
        passage.annotations.append(Annotation(roleset, roleset[:-3], "", target, labels))
    return passage


def _anchor(meaning: Meaning, language: str) -> dict[str, list[int]]:
    """The file's anchors. A concept without one takes a free word of its lemma, or of its stem."""
    anchors = dict(meaning.anchors)
    free = {p: spellings(word, language) for p, word in enumerate(meaning.passage.words)}
    names = [(v, concept) for v, _, concept in meaning.graph.instances() if concept]
    names += [(v, name) for v, role, name in meaning.graph.attributes() if role == ":op1" and name]
    for fits in (str.__eq__, _same_stem):
        for variable, name in names:
            if variable not in anchors and not _ABSTRACT.match(name):
                lemma = name.strip('"').casefold().split("-")[0]
                found = [p for p, forms in free.items() if any(fits(lemma, f) for f in forms)]
                if found:
                    anchors[variable] = found[:1]
                    del free[found[0]]
    return anchors


def _same_stem(lemma: str, form: str) -> bool:
    return len(commonprefix([lemma, form])) >= max(4, len(lemma) - 2)  # noqa: RUF071
