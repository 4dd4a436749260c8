"""Find the synsets that a lexicon's words may mean."""

from collections.abc import Iterator, Mapping

from framebridge.etl.wordnets.bases import bases
from framebridge.etl.wordnets.forms import forms, lookup_key
from framebridge.etl.wordnets.omw import Vocabulary
from framebridge.etl.wordnets.princeton import Princeton
from framebridge.etl.wordnets.shelf import Shelf
from framebridge.etl.words import lemma_of, split_name
from framebridge.model import LexicalUnit, Lexicon, Sense, Synset
from framebridge.progress import Progress

Heads = Mapping[str, list[tuple[str, str]]]

_OPEN_CLASSES = {"n": "n", "v": "v", "a": "a", "adv": "r"}
# Wordnets have no function words, but many of them are adverbs too. Their nouns are homonyms.
_CLOSED_CLASSES = {"prep": "r", "c": "r", "scon": "r", "art": "a", "pron": "a"}


def attach_senses(shelf: Shelf, lexicon: Lexicon, progress: Progress, heads: Heads) -> None:
    """Fill in `senses` of each unit that states none, and `lexicon.synsets`.

    `heads` gives the words to look up for a phrase that no wordnet has.
    """
    units = [unit for frame in lexicon.frames for unit in frame.units]
    if not units:
        return
    language = lexicon.resource.language
    english = shelf.english
    dictionary = _Dictionary(english, shelf.vocabulary(language), language) if english else None
    if dictionary and language != "en" and not dictionary.vocabulary:
        progress.say(
            f"There is no wordnet for '{language}'. Add one with "
            f"`framebridge load PATH --format wordnet --lang {language}`, then load this again."
        )
    for unit in units:
        stated = dict.fromkeys(sense.synset for sense in unit.senses if sense.basis == "stated")
        if dictionary and not stated:
            unit.senses = dictionary.look_up(unit, heads)
        else:
            known = dictionary.senses(lookup_key(unit.lemma, language)) if dictionary else []
            ranked = {sense.synset: sense._replace(basis="stated") for sense in known}
            unit.senses = [ranked.get(synset, Sense(synset, "stated")) for synset in stated]

    named = {sense.synset for unit in units for sense in unit.senses}
    named.update(f.synset for frame in lexicon.frames for r in frame.roles for f in r.fillers)
    lexicon.synsets = {
        synset: _described(lexicon.synsets.get(synset) or Synset(synset), dictionary)
        for synset in sorted(named)
    }
    for unit in units if language != "en" else []:
        for sense in unit.senses:
            if sense.basis == "stated":
                lemmas = lexicon.synsets[sense.synset].lemmas.setdefault(language, [])
                lemmas += [] if unit.lemma in lemmas else [unit.lemma]


class _Dictionary:
    def __init__(self, english: Princeton, vocabulary: Vocabulary, language: str) -> None:
        self.english = english
        self.vocabulary = vocabulary
        self.language = language

    def senses(self, key: str) -> list[Sense]:
        senses = self.english.senses(key) if self.language == "en" else []
        # A few wordnets have synsets of their own making, which 3.0 lacks.
        senses += [Sense(s, "lemma") for s in self.vocabulary.synsets(key) if s in self.english]
        first: dict[str, Sense] = {}
        for sense in senses:
            first.setdefault(sense.synset, sense)
        return list(first.values())

    def look_up(self, unit: LexicalUnit, heads: Heads) -> list[Sense]:
        """The senses of the first form that has any: in its part of speech, or else in any."""
        for lemma, pos in [(unit.lemma, unit.pos), *heads.get(unit.lemma, [])]:
            candidates = [(self.senses(key), tag) for key, tag in self._forms(unit, lemma, pos)]
            for senses, tag in candidates:
                if fitting := _fitting(senses, tag):
                    return fitting
            for senses, tag in candidates:
                if senses and tag in _OPEN_CLASSES:
                    return senses
        for key, tag in bases(lookup_key(unit.lemma, self.language), unit.pos, self.language):
            if fitting := _fitting(self.senses(key), tag):
                return [sense._replace(basis="base") for sense in fitting]
        return []

    def _forms(self, unit: LexicalUnit, lemma: str, pos: str) -> Iterator[tuple[str, str]]:
        if lemma == unit.lemma and "(" in unit.name:
            whole = lemma_of(split_name(unit.name, pos)[0], optional_words=True)
            yield lookup_key(whole, self.language), pos
        yield from forms(lemma, pos, self.language)


def _fitting(senses: list[Sense], pos: str) -> list[Sense]:
    wanted = _OPEN_CLASSES.get(pos) or _CLOSED_CLASSES.get(pos) or "nvar"
    return [sense for sense in senses if sense.synset[-1] in wanted]


def _described(stated: Synset, dictionary: _Dictionary | None) -> Synset:
    if not dictionary or stated.id not in dictionary.english:
        stated.lemmas.setdefault("en", [])
        return stated
    synset = dictionary.english.synset(stated.id)
    synset.babelnet = stated.babelnet
    if dictionary.language != "en" and (lemmas := dictionary.vocabulary.lemmas(synset.id)):
        synset.lemmas[dictionary.language] = lemmas
    return synset
