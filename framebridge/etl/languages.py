"""Language codes."""

from functools import lru_cache

from framebridge.errors import FramebridgeError

# OMW files some languages under an individual language, or under several.
_WORDNET_CODES = {
    "ar": ["arb"],
    "bs": ["bos", "hbs"],
    "fil": ["tgl"],
    "hr": ["hrv", "hbs"],
    "ms": ["zsm"],
    "no": ["nob", "nno"],
    "sq": ["als"],
    "sr": ["srp", "hbs"],
    "zh": ["cmn"],
}
_MACROLANGUAGES = {
    "als": "sq",
    "arb": "ar",
    "cmn": "zh",
    "ekk": "et",
    "lvs": "lv",
    "pes": "fa",
    "swh": "sw",
    "zsm": "ms",
}


@lru_cache
def language_code(code: str) -> str:
    """ISO 639-1 where there is one, else ISO 639-3.

    >>> [language_code(code) for code in ("deu", "PT-br", "cmn", "yue")]
    ['de', 'pt', 'zh', 'yue']
    """
    from langcodes import Language

    try:
        language = Language.get(code.strip())
    except ValueError:
        language = None
    if not (language and language.language and language.is_valid()):
        raise FramebridgeError(
            f"'{code}' is not a language code. Use ISO 639-1 or 639-3, such as 'de' or 'deu'."
        )
    return _MACROLANGUAGES.get(language.language, language.language)


def wordnet_codes(language: str) -> list[str]:
    """What the Open Multilingual Wordnet calls a language.

    >>> wordnet_codes("da"), wordnet_codes("zh")
    (['dan'], ['cmn'])
    """
    from langcodes import Language

    return _WORDNET_CODES.get(language) or [Language.get(language).to_alpha3()]
