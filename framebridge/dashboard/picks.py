"""Ways to pick frames of a resource: "frame:NAME", "word:LEMMA" and "family:NAME"."""

from framebridge.etl.text import clean
from framebridge.graph import browsing
from framebridge.graph.connection import Graph, Row
from framebridge.model import frame_id

MAX_PICKS = 40


def picked_frames(graph: Graph, resource: str, picks: list[str]) -> list[str]:
    """The ids of the frames that the picks name, in the order of the picks."""
    frames: list[str] = []
    for kind, _, name in (pick.partition(":") for pick in picks):
        if kind == "word":
            frames += browsing.frames_of_lemma(graph, resource, name)
        elif kind == "family":
            frames += browsing.read_family(graph, frame_id(resource, name))
        else:
            frames.append(frame_id(resource, name))
    return list(dict.fromkeys(frames))


def suggestions(graph: Graph, resource: str, typed: str, picks: list[str]) -> list[Row]:
    """The options of a menu: what the typed text could pick, then what is already picked."""
    typed = clean(typed)
    names = browsing.find_frame_names(graph, resource, typed, 8)
    lemmas = browsing.find_lemmas(graph, resource, typed, 5)
    offered = [
        *(f"frame:{name}" for name in names),
        *(f"word:{lemma}" for lemma in lemmas),
        *(f"family:{name}" for name in names[:3]),
    ]
    return options(list(dict.fromkeys(offered + picks)))


def options(picks: list[str]) -> list[Row]:
    """
    >>> [option["label"] for option in options(["frame:Arson", "word:burn", "family:Arson"])]
    ['Arson', 'Word “burn”', 'Family of Arson']
    """
    labels = {"word": "Word “{}”", "family": "Family of {}"}
    return [
        {"value": pick, "label": labels.get(kind, "{}").format(name)}
        for pick in picks
        for kind, _, name in [pick.partition(":")]
    ]
