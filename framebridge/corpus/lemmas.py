"""Dictionary forms of words in text that gives none."""

from functools import lru_cache

from framebridge.corpus.text import Word


def spellings(word: Word, language: str) -> tuple[str, ...]:
    """What a lexicon may call a word, in lower case, the likeliest first.

    >>> from framebridge.corpus.text import Passage
    >>> spellings(Passage.of("Bought").words[0], "en")
    ('buy', 'bought')
    """
    lemma = word.lemma or _lemma(word.form, language)
    return tuple(dict.fromkeys((lemma.casefold(), word.form.casefold())))


@lru_cache(maxsize=50_000)
def _lemma(form: str, language: str) -> str:
    import simplemma
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return simplemma.lemmatize(form, language) if language in SUPPORTED_LANGUAGES else form
