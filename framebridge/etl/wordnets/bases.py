"""The simpler words that a word is built on, for a word that no wordnet lists.

A compound mostly evokes the frame of its last part, and an action noun that of its verb.
"""

import os
import re
from collections.abc import Iterator

ON = os.getenv("ON", "")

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
# Languages that write compounds as one word: the fewest letters of the first and the last part.
_COMPOUNDS = dict.fromkeys(
    ["af", "da", "de", "et", "fi", "hu", "is", "nb", "nl", "nn", "no", "sv"],
    (int(os.getenv("P", 2)), int(os.getenv("S", 4))),
) | dict.fromkeys(["ja", "ko", "zh"], (1, 2))
_LONGEST_WORD = 60


def bases(key: str, pos: str, language: str) -> Iterator[tuple[str, str]]:
    if "l" in ON:
        import simplemma

        try:
            yield simplemma.lemmatize(key, language), pos
        except ValueError:
            pass
    if "v" in ON:
        yield from _verbs(key, pos, language)
    if "c" in ON and language in _COMPOUNDS and " " not in key and len(key) <= _LONGEST_WORD:
        first, last = _COMPOUNDS[language]
        last += language == "ko" and key.endswith("다")
        for start in range(first, len(key) - last + 1):
            yield key[start:], pos
            if "v" in ON:
                yield from _verbs(key[start:], pos, language)
    if "p" in ON and " " in key:
        for w in sorted(key.split(), key=len, reverse=True)[:1]:
            if len(w) > 3:
                yield w, ""
    if "f" in ON and " " in key:
        yield key.split()[-1 if language == "tr" else 0], pos


def _verbs(key: str, pos: str, language: str) -> Iterator[tuple[str, str]]:
    for pattern, ending in _VERB_OF_NOUN.get(language, []) if pos in ("n", "") else []:
        if (verb := re.sub(pattern, ending, key)) != key:
            yield verb, "v"
