"""The kinds of evidence that methods read, and how to hide the rest from them."""

from collections.abc import Iterable
from dataclasses import replace

from framebridge.errors import FramebridgeError
from framebridge.model import Frame, Lexicon, Sentence

KINDS = ("names", "roles", "definitions", "words", "examples")


def parse_kinds(using: str | Iterable[str]) -> tuple[str, ...]:
    """
    >>> parse_kinds("Words, roles")
    ('roles', 'words')
    """
    text = using if isinstance(using, str) else ",".join(using)
    named = set(text.lower().replace(",", " ").split())
    if named == {"all"}:
        return KINDS
    if not named or not named <= set(KINDS):
        raise FramebridgeError(
            f"'{text}' is not a list of kinds of evidence. Choose from {', '.join(KINDS)}, or all."
        )
    return tuple(kind for kind in KINDS if kind in named)


def hide(lexicon: Lexicon, using: tuple[str, ...]) -> Lexicon:
    """A copy that holds only these kinds of evidence, so that no method can read another.

    Links, notes and relations are never evidence. A frame whose name is hidden is called "".
    """

    def shown(frame: Frame) -> Frame:
        visible = Frame("", frame.definition if "definitions" in using else "")
        if "names" in using:
            visible.name, visible.english_name = frame.name, frame.english_name
            visible.number = frame.number
        if "roles" in using:
            visible.roles = frame.roles
        if "words" in using:
            bare = "definitions" not in using
            visible.units = [
                replace(unit, definition="") if bare and unit.definition else unit
                for unit in frame.units
            ]
        return visible

    return Lexicon(lexicon.resource, list(map(shown, lexicon.frames)), synsets=lexicon.synsets)


def examples_by_frame(lexicon: Lexicon, using: tuple[str, ...]) -> list[list[Sentence]]:
    """Each frame's sentences, each with that frame's annotation alone and without its name."""
    found: dict[str, list[Sentence]] = {frame.name: [] for frame in lexicon.frames}
    for sentence in lexicon.sentences if "examples" in using else []:
        for annotation in sentence.annotations:
            unnamed = replace(annotation, frame="")
            found.get(annotation.frame, []).append(Sentence(sentence.text, [unnamed]))
    return [found[frame.name] for frame in lexicon.frames]
