"""The forms under which a wordnet may list a resource's word."""

import re
import unicodedata
from collections.abc import Iterator

_UNSPACED = {"ja", "ko", "th", "zh"}  # where writers disagree on spaces
# Marks that dictionaries add and running text lacks: stress, Hebrew points, Arabic vowels.
# U+0307 is what is left of Turkish İ in lower case.
_MARKS = re.compile("[\u0300\u0301\u0307\u0591-\u05bd\u05bf-\u05c7\u064b-\u0652\u0670]")
# Signs that are typed for one another: Russian, Romanian and Persian letters among them. The last
# two only show where a verb splits, as in an|fangen.
_SPELLING = str.maketrans("_+\u200c’ёşţيك", "   'еșțیک", "|·")
_SENSE_NUMBER = re.compile(r"(?<=[^\W\d]{2})[ .#]{0,2}\d{1,2}$")  # bank2, köpa..1

_SCANDINAVIAN = (
    "sig seg at att å nogen noget noen noe någon något af av an efter etter for fra frem från "
    "fram för hen i igennem imod in ind inn med mod mot ned om op opp over på sammen til till ud "
    "upp ut ved åt över"
)
_DEPENDENTS = {  # what a verb's entry may add to the verb: reflexives, particles, prepositions
    "en": "about across after against along around as at away back by down for from in into it "
    "of off on oneself onto out over through to together up upon with",
    "da": _SCANDINAVIAN,
    "nb": _SCANDINAVIAN,
    "nn": _SCANDINAVIAN,
    "no": _SCANDINAVIAN,
    "sv": _SCANDINAVIAN,
    "de": "sich etw. jdn. jdm. jmdn. jmdm. an auf aus bei etwas für in jemanden jemandem "
    "mit nach um von vor zu über",
    "nl": "zich iemand iets te aan bij in met naar om op over uit van voor",
    "fr": "se à avec contre dans de en par pour sur",
    "es": "se a con de en para por",
    "it": "si a con da di in per su",
    "pt": "se a com de em para por",
    "ro": "a se",
    "pl": "się",
    "cs": "se si",
    "sk": "sa si",
    "sl": "se si",
    "hr": "se",
    "sr": "se се",
    "bg": "се си",
}
_DEPENDENT_WORDS = {language: set(words.split()) for language, words in _DEPENDENTS.items()}

# A pattern, its replacement, and the part of speech that results ("" keeps the word's own).
_REWRITES = {
    "de": [(r"^(der|die|das) |, (der|die|das)$", "", "")],
    "nl": [(r"^(de|het) |, (de|het)$", "", "")],
    "sv": [(r"^(en|ett) ", "", "")],
    "da": [(r"^(en|et) ", "", "")],
    "fr": [(r"^s'(en )?", "", ""), (r"^(l[ea] |l')", "", "")],
    "pt": [(r"-se\b", "", "")],
    "es": [(r"(?<=[aeií]r)se\b", "", ""), (r"^(el|la) ", "", "")],
    "it": [(r"rsi\b", "re", ""), (r"^(il |l[oa] |l')", "", "")],
    "ru": [(r"(?<=ть)ся$|(?<=ти)сь$|(?<=чь)ся$", "", "")],
    "ja": [(r"(する|される|させる|だ|な)$", "", ""), (r"(する|される|させる)$", "", "n")],
    "zh": [(r"(?<=.)[的地了]$", "", "")],
    "ko": [
        (r"(?<!다)$", "다", "v"),  # a bare stem
        (r"(?<=.)(했다|한다|합니다|하는|하여|하고|하게|해|한|할|히)$", "하다", ""),  # inflected
        (r"(?<=.)([었았는]다|습니다|[는은을게고])$", "다", ""),
        (r"(?<=.)(되|시키|당하|받|드리|해지)다$", "하다", ""),  # passives and causatives
        (r"(?<=.)(하|되|시키|당하|받|드리|스럽|롭|적이|이)다$", "", "n"),  # a noun made a verb
        (r"(?<=.)(들|적|적인)$", "", "n"),
        (r"(?<!다)$", "하다", "v"),
        (r"(?<=..)(에서|으로|[을를은는에의로])$", "", "n"),  # a noun with its particle
    ],
}


def lookup_key(lemma: str, language: str) -> str:
    """What two spellings of one word have in common.

    >>> lookup_key("Give_Up", "en"), lookup_key("стоя́щий", "ru"), lookup_key("욕심 많은", "ko")
    ('give up', 'стоящий', '욕심많은')
    """
    if lemma.isascii() and lemma.isalpha():
        return lemma.lower()
    key = _MARKS.sub("", unicodedata.normalize("NFKC", lemma).casefold()).translate(_SPELLING)
    return ("" if language in _UNSPACED else " ").join(key.split())


def forms(lemma: str, pos: str, language: str) -> Iterator[tuple[str, str]]:
    """Lookup keys with their parts of speech, from the word itself to its barest form.

    >>> [key for key, _ in forms("give sig hen", "v", "da")]
    ['give sig hen', 'give hen', 'give sig', 'give']
    >>> list(forms("발견되다", "v", "ko"))
    [('발견되다', 'v'), ('발견하다', 'v'), ('발견', 'n')]
    """
    key = lookup_key(lemma, language)
    yield key, pos
    if _SENSE_NUMBER.search(key):
        key = _SENSE_NUMBER.sub("", key)
        yield key, pos
    if "-" in key:
        yield key.replace("-", " "), pos
        yield key.replace("-", ""), pos
    elif " " in key and pos != "v":
        yield key.replace(" ", "-"), pos
    for pattern, replacement, new_pos in _REWRITES.get(language, []):
        # A noun that looks like a verb's stem is not that verb.
        if replacement == "다" and pos == "n":
            continue
        if (rewritten := re.sub(pattern, replacement, key)) != key:
            yield rewritten, new_pos or pos
            key = rewritten if " " in key else key
    if pos != "n":
        for bare in _without_dependents(key.split(), _DEPENDENT_WORDS.get(language, set())):
            yield bare, pos


def _without_dependents(words: list[str], dependents: set[str]) -> Iterator[str]:
    optional = [index for index, word in enumerate(words) if word in dependents]
    if len(words) < 2 or len(optional) in (0, len(words)):
        return
    for dropped in [*([index] for index in optional[:4]), *([optional] if optional[1:] else [])]:
        yield " ".join(word for index, word in enumerate(words) if index not in dropped)
