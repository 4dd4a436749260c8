"""Which frames the words of a language can evoke, by its lexicons and by its wordnet."""

from collections import defaultdict
from collections.abc import Iterable

from framebridge.corpus.bridge import Counterparts
from framebridge.corpus.lemmas import Wordnet, spellings
from framebridge.corpus.names import name_key
from framebridge.corpus.text import Word
from framebridge.model import LexicalUnit, Lexicon

Weights = dict[str, float]
"""By the name of a frame."""


class Vocabulary:
    """The frames are those of one lexicon, whatever the language of that lexicon is."""

    def __init__(self, lexicon: Lexicon, wordnet: Wordnet) -> None:
        self.wordnet = wordnet
        self._units: dict[str, list[tuple[str, LexicalUnit]]] = defaultdict(list)
        self._synsets: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for frame in lexicon.frames:
            if lexicon.resource.language == wordnet.language:
                self._list(frame.name, frame.units)
            for sense in (sense for unit in frame.units for sense in unit.senses):
                self._synsets[sense.synset].append((frame.name, 1 / max(1, sense.rank)))

    def learn(self, lexicon: Lexicon, counterparts: Counterparts) -> None:
        """List the units of a lexicon of the language under their frames' best counterparts."""
        for frame in lexicon.frames:
            for option in counterparts.get(name_key(frame.name), ())[:1]:
                self._list(option.frame, frame.units)

    def units(self, word: Word) -> list[tuple[str, LexicalUnit]]:
        """The units that are spelled like the word, each after its frame."""
        names = spellings(word, self.wordnet.language)
        return [unit for name in names for unit in self._units.get(name, ())]

    def evoked(self, word: Word) -> Weights:
        """A frame gets 2 if it lists the word, and 1/n for a unit's nth sense that the word has."""
        weights: Weights = defaultdict(float, {frame: 2 for frame, _ in self.units(word)})
        for synset in dict.fromkeys(sense.synset for sense in self.wordnet.senses(word)):
            for frame, weight in self._synsets.get(synset, ()):
                weights[frame] += weight
        return dict(weights)

    def _list(self, frame: str, units: Iterable[LexicalUnit]) -> None:
        for unit in units:
            self._units[unit.lemma.casefold()].append((frame, unit))
