"""What a lexicon holds, and what was wrong in its files."""

from collections import Counter

from framebridge.model import Defect, Lexicon

DEFECTS = {
    "repaired": "Malformed XML that has only one reading. It was read that way.",
    "duplicate": "A frame or role is defined twice. The two were merged.",
    "similar-name": "Two frames differ only in letter case. Both were kept.",
    "incomplete": "Something lacks a part that it needs, such as a name. It was left out.",
    "placeholder": "The publisher's stand-in for no frame. It was left out.",
    "skipped": "A file or column that holds nothing framebridge reads.",
    "no-frame": "A relation, link or sentence names a missing frame. It was left out.",
    "no-role": "A relation or preference names a missing role. That part was left out.",
    "no-synset": "A synset id that names no known synset. It was left out.",
    "bad-span": "A span that is not in its sentence. The sentence was kept without it.",
    "unlisted-role": "A sentence uses a role that its frame does not list. The label was kept.",
}


def counts(lexicon: Lexicon) -> dict[str, int]:
    return {
        "frames": len(lexicon.frames),
        "roles": sum(len(frame.roles) for frame in lexicon.frames),
        "units": sum(len(frame.units) for frame in lexicon.frames),
        "relations": len(lexicon.relations),
        "role_relations": sum(len(relation.roles) for relation in lexicon.relations),
        "links": len(lexicon.links),
        "role_links": sum(len(link.roles) for link in lexicon.links),
        "synsets": len(lexicon.synsets),
        "sentences": len(lexicon.sentences),
        "annotations": sum(len(sentence.annotations) for sentence in lexicon.sentences),
    }


def synset_coverage(lexicon: Lexicon) -> float | None:
    """The share of units that have a synset, or None if there are no units."""
    covered = [bool(unit.senses) for frame in lexicon.frames for unit in frame.units]
    return sum(covered) / len(covered) if covered else None


def defect_counts(lexicon: Lexicon) -> dict[str, int]:
    """By code, the commonest first."""
    return dict(Counter(defect.code for defect in lexicon.defects).most_common())


def describe(defect: Defect) -> str:
    """
    >>> describe(Defect("duplicate", "frame 'Eat' is defined twice", "eat.xml", 12))
    "eat.xml:12: duplicate: frame 'Eat' is defined twice"
    """
    place = f"{defect.file}:{defect.line}" if defect.line else defect.file
    text = f"{place}: {defect.code}: {defect.message}"
    return "".join(c if c.isprintable() else " " for c in text)  # A terminal obeys the others.
