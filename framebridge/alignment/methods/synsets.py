"""Methods that translate units through synsets. x is the source frame, y the target."""

from framebridge.alignment.matrices import Scores, Sparse, filled, present, product, shares
from framebridge.alignment.methods.method import Explain, Method, Working
from framebridge.alignment.pair import Pair, Side
from framebridge.model import Frame


def lu_translation(pair: Pair) -> Scores:
    """The share of y's units that have a synset in common with a unit of x."""
    return product(*_translated(pair.source, pair.target), _have_synsets(pair))


def lu_translation_inverse(pair: Pair) -> Scores:
    """The share of x's units that have a synset in common with a unit of y."""
    target, source = _translated(pair.target, pair.source)
    return product(source, target, _have_synsets(pair))


def synset(pair: Pair) -> Scores:
    """Synsets of both x and y, over synsets of y."""
    return product(pair.source.frame_synsets, shares(pair.target.frame_synsets))


def synset_inverse(pair: Pair) -> Scores:
    """Synsets of both x and y, over synsets of x."""
    return product(shares(pair.source.frame_synsets), pair.target.frame_synsets)


def _translated(side: Side, other: Side) -> tuple[Sparse, Sparse]:
    """The other side's units that each frame translates, and each one's share of its frame."""
    return present(side.frame_synsets @ other.unit_synsets.T), shares(other.frame_units)


def _have_synsets(pair: Pair) -> tuple:
    return filled(pair.source.frame_synsets), filled(pair.target.frame_synsets)


def _synsets(frame: Frame) -> set[str]:
    return {sense.synset for unit in frame.units for sense in unit.senses}


def _paths(pair: Pair, x: int, y: int, arithmetic: str) -> Working:
    """Each shared synset, between the source and target units that may mean it."""
    source, target = pair.source.frames[x], pair.target.frames[y]

    def meaning(frame: Frame, synset: str) -> str:
        units = (u for u in frame.units if any(sense.synset == synset for sense in u.senses))
        return ", ".join(unit.lemma for unit in units)

    return Working(
        arithmetic,
        ("source units", "synset", "gloss", "target units"),
        [
            (meaning(source, id), id, pair.target.lexicon.synsets[id].gloss, meaning(target, id))
            for id in sorted(_synsets(source) & _synsets(target))
        ],
    )


def _explain(count: str, of: str) -> Explain:
    def explain(pair: Pair, x: int, y: int) -> Working:
        frames = {"source": pair.source.frames[x], "target": pair.target.frames[y]}
        shared = _synsets(frames["source"]) & _synsets(frames["target"])
        if count == "synsets":
            return _paths(
                pair, x, y, f"{len(shared)} shared / {len(_synsets(frames[of]))} {of} synsets"
            )
        units = frames[of].units
        translated = sum(any(sense.synset in shared for sense in unit.senses) for unit in units)
        return _paths(pair, x, y, f"{translated} translated / {len(units)} {of} units")

    return explain


METHODS = {
    "lu_translation": Method(("words",), lu_translation, _explain("units", "target")),
    "lu_translation_inverse": Method(
        ("words",), lu_translation_inverse, _explain("units", "source")
    ),
    "synset": Method(("words",), synset, _explain("synsets", "target")),
    "synset_inverse": Method(("words",), synset_inverse, _explain("synsets", "source")),
}
