"""One model for every inventory of frames, as plain data.

A FrameNet frame, a PropBank roleset, a VerbAtlas frame and a VerbNet class are each a Frame.
Frame elements, numbered arguments and thematic roles are each a Role. Text is in Unicode NFC,
without markup, and an absent text is the empty string.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self, TypeVar, cast

Match = Literal["exact", "close", "broader", "narrower"]
"""How a target relates to its source, as in SKOS: "broader" says the target is the broader."""
Said = TypeVar("Said", bound=str)


def turned(said: Said) -> Said:
    """What a relation or a verdict says when it is read from its target to its source."""
    return cast(Said, {"broader": "narrower", "narrower": "broader"}.get(said, said))


class Span(NamedTuple):
    """Characters of a text, counted as in a slice."""

    start: int
    end: int


@dataclass(slots=True)
class Label:
    """One role in one annotation. A discontinuous one has several spans, an unspoken one none."""

    role: str
    spans: list[Span] = field(default_factory=list)
    phrase_type: str = ""
    function: str = ""
    null_instantiation: str = ""  # FrameNet's DNI, INI, CNI or INC


@dataclass(slots=True)
class Annotation:
    """A word that evokes a frame in a sentence, and the roles around it."""

    frame: str
    lemma: str
    pos: str = ""
    target: list[Span] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    def valence(self) -> str:
        """Each role with the way it is realised, in the order of FrameNet's valence tables.

        >>> offender = Label("Offender", null_instantiation="INI")
        >>> avenger = Label("Avenger", [Span(0, 4)], "NP", "Ext")
        >>> Annotation("Revenge", "avenge", labels=[offender, avenger]).valence()
        'Avenger/NP/Ext Offender/INI'
        """
        parts = ((x.role, x.null_instantiation, x.phrase_type, x.function) for x in self.labels)
        return " ".join(sorted("/".join(filter(None, part)) for part in parts))


@dataclass(slots=True)
class Sentence:
    text: str
    annotations: list[Annotation] = field(default_factory=list)
    id: str = ""


@dataclass(slots=True)
class Synset:
    """A concept of WordNet 3.0, with an id such as "02207206-v"."""

    id: str
    gloss: str = ""
    babelnet: str = ""
    lemmas: dict[str, list[str]] = field(default_factory=dict)  # by language; always has "en"
    hypernyms: list[str] = field(default_factory=list)
    relatives: list[str] = field(default_factory=list)  # derived, similar or in one verb group


class Sense(NamedTuple):
    """A synset that a unit may mean: "stated" by its resource, or found by its "lemma".

    A word that no wordnet lists has those of its "base": a compound's last part, a noun's verb.
    """

    synset: str
    basis: Literal["stated", "lemma", "base"]
    rank: int = 0  # among the lemma's senses, from 1; 0 where the wordnet gives no order
    frequency: int = 0  # of this lemma in this sense, in WordNet's tagged English text


@dataclass(slots=True)
class LexicalUnit:
    """A word in one frame. Words of a multiword lemma are separated by spaces."""

    lemma: str
    pos: str = ""  # FrameNet's tags in lower case: v, n, a, adv, prep...
    definition: str = ""
    name: str = ""  # as the resource writes it, notes and all
    senses: list[Sense] = field(default_factory=list)


class Filler(NamedTuple):
    """What fills a role when the verb has one particular sense, as VerbAtlas states it."""

    kind: str  # "implicit", "shadow" or "preference"
    synset: str
    concepts: list[str]  # BabelNet ids


@dataclass(slots=True)
class Role:
    """Names are unique in a frame. PropBank's are ARG0, ARG1, ARGM-LOC and so on."""

    name: str
    core: bool = True
    definition: str = ""
    function: str = ""  # PropBank's function tag: PAG, PPT, GOL...
    semantic_types: list[str] = field(default_factory=list)
    preferences: list[str] = field(default_factory=list)
    fillers: list[Filler] = field(default_factory=list)


@dataclass(slots=True)
class Frame:
    """Names are unique in a lexicon. A roleset's is its id, and its gloss is its definition."""

    name: str
    definition: str = ""
    number: str = ""  # the publisher's id, where it is not the name
    english_name: str = ""
    note: str = ""  # for people only: notes give links away, so no method reads them
    semantic_types: list[str] = field(default_factory=list)
    core_sets: list[list[str]] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)
    units: list[LexicalUnit] = field(default_factory=list)


@dataclass(slots=True)
class Relation:
    """Two frames of one lexicon, under FrameNet's name for their relation, such as Inheritance."""

    type: str
    child: str
    parent: str
    roles: list[tuple[str, str]] = field(default_factory=list)  # child's, parent's


@dataclass(slots=True)
class Link:
    """A publisher's statement that two frames of different resources match.

    Names are as the publisher wrote them. They meet frames and roles whatever their letter case.
    """

    source_resource: str
    source: str
    target_resource: str
    target: str
    relation: Match = "close"
    roles: list[tuple[str, str]] = field(default_factory=list)  # source's, target's
    computed: bool = False  # framebridge's own answer, read back from an export

    def turned(self) -> Self:
        """The same link, read from its target to its source."""
        ends = self.target_resource, self.target, self.source_resource, self.source
        roles = [(theirs, mine) for mine, theirs in self.roles]
        return type(self)(*ends, turned(self.relation), roles, self.computed)


class Defect(NamedTuple):
    """Something wrong in a source file that did not stop it from being read."""

    code: str
    message: str
    file: str = ""
    line: int | None = None


@dataclass(slots=True)
class Resource:
    """What a lexicon is, apart from its content."""

    name: str
    kind: str = "framenet"  # framenet, propbank, verbatlas, verbnet, links or table
    language: str = "en"  # ISO 639-1 where there is one, else ISO 639-3
    version: str = ""
    licence: str = ""
    citation: str = ""


@dataclass(slots=True)
class Lexicon:
    resource: Resource
    frames: list[Frame] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    synsets: dict[str, Synset] = field(default_factory=dict)  # all that senses and fillers name
    sentences: list[Sentence] = field(default_factory=list)
    defects: list[Defect] = field(default_factory=list)


def frame_id(resource: str, frame: str) -> str:
    """The name of a frame among all resources.

    >>> frame_id("framenet", "Commerce_buy")
    'framenet:Commerce_buy'
    """
    return f"{resource}:{frame}"


def frame_name(id: str) -> str:
    """The name of a frame inside its resource.

    >>> frame_name("framenet:Commerce_buy")
    'Commerce_buy'
    """
    return id.partition(":")[2]


def role_id(resource: str, frame: str, role: str) -> str:
    """The name of a role among all resources.

    >>> role_id("framenet", "Commerce_buy", "Buyer")
    'framenet:Commerce_buy#Buyer'
    """
    return f"{frame_id(resource, frame)}#{role}"
