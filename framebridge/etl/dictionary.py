"""Translations into English: from a file of word pairs like MUSE's, or through wordnets."""

from collections.abc import Container, Iterable
from pathlib import Path

from framebridge.errors import InputError
from framebridge.etl.rows import Row, read_sheets
from framebridge.etl.wordnets.forms import lookup_key
from framebridge.etl.wordnets.shelf import Shelf

Translations = list[tuple[str, str]]
"""A word, and an English word."""

_HEADINGS = {"source", "target", "word", "translation", "en", "english"}


def read_dictionary(
    path: Path, language: str, words: Container[str], english: Container[str]
) -> Translations:
    """The pairs whose words are both known. English is the column that makes more of them so."""
    pairs = []
    for rows in read_sheets(path, lambda rows: sum(len(_cells(row)) > 1 for row in rows)):
        pairs += [(cells[0], cells[1]) for cells in map(_cells, rows) if len(cells) > 1]
    pairs = [pair for pair in pairs if not set(map(str.lower, pair)) <= {language, *_HEADINGS}]
    if not pairs:
        raise InputError(path, "has no row with a word and its English translation")
    turned = [(second, first) for first, second in pairs]
    return max(_known(pairs, words, english), _known(turned, words, english), key=len)


def wordnet_translations(
    shelf: Shelf, language: str, words: Iterable[str], english: Container[str]
) -> Translations:
    """Each word with the known English words of its synsets."""
    princeton, vocabulary, words = shelf.english, shelf.vocabulary(language), dict.fromkeys(words)
    if not princeton:
        return []
    pairs = (
        (word, lemma)
        for word in words
        for synset in vocabulary.synsets(lookup_key(word, language))
        if synset in princeton
        for lemma in princeton.synset(synset).lemmas["en"]
    )
    return _known(pairs, words, english)


def _cells(row: Row) -> list[str]:
    """Some of MUSE's files have a space between the words, and others a tab."""
    cells = [cell for cell in row.cells if cell]
    return cells[0].split() if len(cells) == 1 and cells[0].count(" ") == 1 else cells


def _known(
    pairs: Iterable[tuple[str, str]], words: Container[str], english: Container[str]
) -> Translations:
    spelled = ((a if a in words else a.lower(), b if b in english else b.lower()) for a, b in pairs)
    return sorted({(a, b) for a, b in spelled if a in words and b in english})
