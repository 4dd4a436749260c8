"""Find a word among many, however it is cased, accented or mistyped."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

Closeness = Literal["exact", "part", "typo"]  # best first, which is also how they sort

# Letters that Unicode does not take apart into a base and an accent.
_BASE_LETTERS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ı": "i", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "’": "'"}
)
_SEPARATORS = re.compile(r"[\s_.+-]+")


def plain_spelling(text: str) -> str:
    """Text apart from its case, its accents and what stands between its words.

    >>> [plain_spelling(text) for text in ("KØBE", "Commerce_buy", "satın  al", "ACHÈTE")]
    ['kobe', 'commerce buy', 'satin al', 'achete']
    """
    if text.isascii() and text.isalpha():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_BASE_LETTERS)
    if not letters.isascii():
        letters = "".join(c for c in letters if not unicodedata.combining(c))
    return _SEPARATORS.sub(" ", letters).strip() or text.strip()


class Found(NamedTuple):
    """The less `distance`, the better, among those of one closeness."""

    closeness: Closeness
    distance: int


class Vocabulary:
    """
    >>> words = Vocabulary(["café", "buy", "buy out", "purchase"])
    >>> [list(words.find(text)) for text in ("CAFE", "buy", "purhcase")]
    [['café'], ['buy', 'buy out'], ['purchase']]
    """

    def __init__(self, terms: Iterable[str]) -> None:
        self._terms = defaultdict(list)
        for term in terms:
            self._terms[plain_spelling(term)].append(term)
        self._keys = list(self._terms)
        self._lines = "".join(f" {key} \n" for key in self._keys)

    def find(self, text: str, limit: int = 20) -> dict[str, Found]:
        """The `limit` best terms that are the text, hold it, or are spelt like it."""
        wanted = plain_spelling(text)
        # Chinese has no spaces, and Korean joins its words, so there a part may start anywhere.
        unspaced = any(unicodedata.east_asian_width(c) == "W" for c in wanted)
        found = {
            key: Found("part", len(key) - len(wanted) - 100 * (f" {wanted} " in f" {key} "))
            for key in self._holding(wanted if unspaced else f" {wanted}")
        }
        typos = 0 if len(wanted) < 3 else 1 if len(wanted) < 7 else 2
        for key, distance, _ in process.extract(
            wanted, self._keys, scorer=OSA.distance, score_cutoff=typos, limit=limit
        ):
            if not distance:
                found[key] = Found("exact", 0)
            found.setdefault(key, Found("typo", int(distance)))
        best = sorted(found, key=lambda key: (found[key], key))[:limit]
        return {term: found[key] for key in best for term in self._terms[key]}

    def _holding(self, part: str) -> Iterable[str]:
        for place in re.finditer(f"{re.escape(part)}.*", self._lines):
            yield self._lines[self._lines.rfind("\n", 0, place.start()) + 2 : place.end() - 1]
