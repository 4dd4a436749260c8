"""Which frames the words of a language can evoke, by its lexicons and by its wordnet."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from framebridge.corpus.bridge import Counterparts, Hierarchy
from framebridge.corpus.lemmas import spellings
from framebridge.corpus.text import Word
from framebridge.model import LexicalUnit, Lexicon
from framebridge.names import fold


@dataclass
class Vocabulary:
    """The frames are those of one resource, whatever the language of that resource is."""

    language: str = ""
    hierarchy: Hierarchy = field(default_factory=Hierarchy)
    roles: dict[str, set[str]] = field(default_factory=dict)
    _listed: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    _implied: dict[str, Counter[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, lexicon: Lexicon, language: str, words: Iterable[LexicalUnit]) -> Self:
        """`words` are lemmas of `language` with their senses, which meet those of the units."""
        roles = {frame.name: {role.name for role in frame.roles} for frame in lexicon.frames}
        vocabulary = cls(language, Hierarchy(lexicon.relations), roles)
        evoked: dict[str, Counter[str]] = defaultdict(Counter)
        for frame in lexicon.frames:
            for unit in frame.units:
                if lexicon.resource.language == language:
                    vocabulary._listed[unit.lemma.casefold()].add(frame.name)
                for sense in unit.senses:
                    evoked[sense.synset][frame.name] += 12 // max(1, sense.rank) + 1
        for word in words:
            frames = (evoked[sense.synset] for sense in word.senses)
            vocabulary._implied[word.lemma] = sum(frames, Counter())
        return vocabulary

    def learn(self, lexicon: Lexicon, counterparts: Counterparts) -> None:
        """List the units of a lexicon of the language under their frames' best counterparts."""
        for frame in lexicon.frames:
            for option in counterparts.get(fold(frame.name), ())[:1]:
                for unit in frame.units:
                    self._listed[unit.lemma.casefold()].add(option.frame)

    def listed(self, word: Word) -> set[str]:
        """The frames that have the word as a unit."""
        return {f for name in spellings(word, self.language) for f in self._listed.get(name, ())}

    def implied(self, word: Word) -> Counter[str]:
        """The frames with a unit that shares a synset with the word. Early senses weigh more."""
        known = (self._implied.get(name, Counter()) for name in spellings(word, self.language))
        return sum(known, Counter())
