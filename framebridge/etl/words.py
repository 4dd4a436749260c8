"""Lemmas and parts of speech, from the many ways that resources write them."""

import re
from functools import lru_cache

from framebridge.etl.text import clean
from framebridge.model import LexicalUnit

_TAGS = {
    "v": "verb verbe verbo vb vpp vt vi aux werkwoord ww verbi fiil глагол 動詞 动词 동사",
    "n": "noun nom nn sb subst substantive propn nomen substantiv sustantivo substantivo "
    "sostantivo nome zn substantiivi isim существительное 名詞 名词 명사",
    "a": "adj adjective av adjektiv adjectif adjetivo aggettivo bn adjektiivi sıfat "
    "прилагательное 形容詞 形容词 형용사",
    "adv": "adverb r ab ad adverbe adverbio advérbio avverbio bw adverbi "
    "zarf наречие 副詞 副词 부사",
    "prep": "preposition adp præp pp p",
    "c": "conj conjunction cconj konj",
    "scon": "sconj",
    "num": "numeral talord",
    "art": "article det",
    "pron": "pronoun",
    "intj": "interjection udråbsord",
    "idio": "idiom mwe",
}
_POS = {tag: pos for pos, tags in _TAGS.items() for tag in [pos, *tags.split()]}
_NOTE = re.compile(r"\[[^\[\]]*\]|\(\([^()]*\)\)")
_OPTIONAL = re.compile(r"\([^()]*\)")
_JOINER = re.compile(r"_|(?<=\w)\+(?=\w)")


def part_of_speech(tag: str) -> str:
    """FrameNet's tag for another's. A tag with no counterpart is kept, in lower case.

    >>> [part_of_speech(tag) for tag in ("VERB", "sb. pl.", "ADP", "X")]
    ['v', 'n', 'prep', 'x']
    """
    first = clean(tag).lower().partition(" ")[0].rstrip(".")
    return _POS.get(first, first)


def lemma_of(written: str, *, optional_words: bool = False) -> str:
    """A lemma without notes, and with spaces between its words.

    >>> lemma_of("purchase_((act))"), lemma_of("make off (with)"), lemma_of("give+up [quit]")
    ('purchase', 'make off', 'give up')
    >>> lemma_of("make off (with)", optional_words=True)
    'make off with'
    """
    spaced = _JOINER.sub(" ", written)
    bare = _NOTE.sub(" ", spaced)
    bare = re.sub("[()]", "", bare) if optional_words else _OPTIONAL.sub("", bare)
    return clean(bare) or clean(spaced) or clean(written)


@lru_cache(maxsize=50_000)
def dictionary_form(word: str, language: str) -> str:
    """The word itself, in a language that simplemma lacks."""
    import simplemma
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return simplemma.lemmatize(word, language) if language in SUPPORTED_LANGUAGES else word


def split_name(name: str, tag: str = "") -> tuple[str, str]:
    """The word and the part of speech of a name such as "buy.v". `tag` is the stated one.

    >>> split_name("buy.v"), split_name("e.g.", "ADV"), split_name("Amazon.com", "N")
    (('buy', 'v'), ('e.g.', 'adv'), ('Amazon.com', 'n'))
    """
    word, _, suffix = name.rpartition(".")
    suffix = suffix.strip().lower()
    if word and suffix and (suffix in _POS or suffix == tag.strip().lower()):
        return word, part_of_speech(tag or suffix)
    return name, part_of_speech(tag)


def unit_named(name: str, tag: str = "", definition: str = "") -> LexicalUnit:
    word, pos = split_name(name, tag)
    return LexicalUnit(lemma_of(word), pos, definition, name)
