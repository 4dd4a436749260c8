"""Dictionary forms and parts of speech of words, in text that gives none."""

from collections.abc import Callable
from dataclasses import dataclass

from framebridge.corpus.text import Passage, Word
from framebridge.etl.words import dictionary_form
from framebridge.model import Sense


@dataclass(frozen=True)
class Wordnet:
    """A language, and the senses of its lemmas."""

    language: str = ""
    look_up: Callable[[str], list[Sense]] = lambda lemma: []

    def senses(self, word: Word) -> list[Sense]:
        return [sense for name in spellings(word, self.language) for sense in self.look_up(name)]

    def tag(self, passage: Passage) -> None:
        """Give a part of speech to each untagged word that can have only one."""
        for word in passage.words:
            if not word.pos and len(tags := {s.synset[-1] for s in self.senses(word)}) == 1:
                word.pos = tags.pop().replace("r", "adv")


def spellings(word: Word, language: str) -> tuple[str, ...]:
    """What a lexicon may call a word, in lower case, the likeliest first.

    >>> spellings(Passage.of("Bought").words[0], "en")
    ('buy', 'bought')
    """
    lemma = word.lemma or dictionary_form(word.form, language)
    return tuple(dict.fromkeys((lemma.casefold(), word.form.casefold())))
