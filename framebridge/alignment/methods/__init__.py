"""Every method that can be stored on an alignment, by name."""

from collections.abc import Iterable

from framebridge.alignment.methods import (
    context,
    labels,
    parallel,
    role_definitions,
    synsets,
    vectors,
)
from framebridge.alignment.methods.method import Method
from framebridge.errors import FramebridgeError

COMBINED = "combined"
METHODS: dict[str, Method] = {
    name: method
    for module in (labels, synsets, vectors, role_definitions, context, parallel)
    for name, method in module.METHODS.items()
}
DEFAULTS = (COMBINED, *(name for name, method in METHODS.items() if method.default))


def parse_methods(names: str | Iterable[str]) -> list[str]:
    """The named methods, led by the one that ranks: `combined`, or else the first.

    >>> parse_methods(["Synset, centroid", "combined"])
    ['combined', 'synset', 'centroid']
    """
    text = names if isinstance(names, str) else " ".join(names)
    named = text.lower().replace(",", " ").replace("-", "_").split()
    named = [each for name in named for each in (DEFAULTS if name == "default" else [name])]
    for name in named:
        if name != COMBINED and name not in METHODS:
            raise FramebridgeError(
                f"'{name}' is not a method. Choose from {', '.join([COMBINED, *METHODS])}, "
                "or default for the usual ones."
            )
    return sorted(dict.fromkeys(named or DEFAULTS), key=lambda name: name != COMBINED)


def readable(names: Iterable[str], using: tuple[str, ...]) -> list[str]:
    """The methods that read no other kinds of evidence than these."""
    return [name for name in names if name == COMBINED or set(METHODS[name].reads) <= set(using)]
