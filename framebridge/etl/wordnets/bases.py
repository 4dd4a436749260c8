"""The simpler words that a word is built on, for a word that no wordnet lists.

A compound mostly evokes the frame of its last part, and an action noun that of its verb.
"""

import re
from collections.abc import Iterator

from framebridge.etl.wordnets.forms import lookup_key
from framebridge.etl.words import dictionary_form

_DANO_NORWEGIAN = [("(ning|ing|else|eri)$", "e"), ("(ning|else|en)$", ""), ("ation$", "ere")]
_VERB_OF_NOUN = {  # an ending, and the verb's ending in its place
    "da": _DANO_NORWEGIAN,
    "nb": _DANO_NORWEGIAN,
    "no": _DANO_NORWEGIAN,
    "sv": [("(ning|else|ande)$", "a"), ("ing$", "a"), ("ation$", "era")],
    "de": [("ung$", "en"), ("(?<=e[lr])ung$", "n"), ("ation$", "ieren")],
    "nl": [("ing$", "en"), ("atie$", "eren")],
    "fr": [("(ement|age|ation)$", "er"), ("issement$", "ir")],
    "es": [("(ción|miento)$", "r"), ("imiento$", "er")],
    "pt": [("(ção|mento|gem)$", "r"), ("imento$", "er")],
    "it": [("(zione|mento)$", "re"), ("imento$", "ere")],
    "ru": [("(?<=[ая])ние$", "ть"), ("ение$", "ить")],
}
_COMPOUNDING = {"af", "da", "de", "et", "fi", "hu", "is", "nb", "nl", "nn", "no", "sv"}
_SHORTEST_FIRST_PART, _SHORTEST_LAST_PART = 2, 4
_LONGEST_WORD = 60


def bases(key: str, pos: str, language: str) -> Iterator[tuple[str, str]]:
    """Lookup keys with their parts of speech, the likeliest first.

    >>> found = [key for key, _ in bases("udbetaling", "n", "da")]
    >>> found.index("udbetale") < found.index("betaling") < found.index("betale")
    True
    """
    if " " in key or not 0 < len(key) <= _LONGEST_WORD:
        return
    yield from _dictionary_form(key, pos, language)
    yield from _verbs(key, pos, language)
    if language in _COMPOUNDING:
        for start in range(_SHORTEST_FIRST_PART, len(key) - _SHORTEST_LAST_PART + 1):
            yield key[start:], pos
            yield from _verbs(key[start:], pos, language)


def _dictionary_form(key: str, pos: str, language: str) -> Iterator[tuple[str, str]]:
    lemma = lookup_key(dictionary_form(key, language), language)
    yield lemma, pos
    if pos == "a":  # a participle
        yield lemma, "v"


def _verbs(key: str, pos: str, language: str) -> Iterator[tuple[str, str]]:
    for pattern, ending in _VERB_OF_NOUN.get(language, []) if pos in ("n", "") else []:
        if (verb := re.sub(pattern, ending, key)) != key:
            yield verb, "v"
