"""Language codes."""

from contextlib import suppress
from functools import cache

from framebridge.errors import FramebridgeError

# Wordnets that OMW files under a neighbouring or wider language's code.
_SHARED_WORDNETS = {"bs": {"hbs"}, "hr": {"hbs"}, "no": {"nob", "nno"}}


@cache
def language_code(code: str) -> str:
    """ISO 639-1 where there is one, else ISO 639-3.

    >>> [language_code(code) for code in ("deu", "PT-br", "cmn", "tgl", "yue")]
    ['de', 'pt', 'zh', 'tl', 'yue']
    """
    from langcodes import Language

    with suppress(ValueError):
        language = Language.get(code.strip())
        if (name := language.language) and language.is_valid():
            name = (language.prefer_macrolanguage().language or name) if len(name) > 2 else name
            return "tl" if name == "fil" else name
    raise FramebridgeError(
        f"'{code}' is not a language code. Use ISO 639-1 or 639-3, such as 'de' or 'deu'."
    )


def serves(wordnet_code: str, language: str) -> bool:
    """Whether the wordnet that OMW files under a code has words of a language.

    >>> serves("dan", "da"), serves("arb", "ar"), serves("nob", "no"), serves("nob", "da")
    (True, True, True, False)
    """
    with suppress(FramebridgeError):
        if language_code(wordnet_code) == language:
            return True
    return wordnet_code in _SHARED_WORDNETS.get(language, ())
