"""Frames of one language and what translates them, joined by bands as wide as their counts."""

from collections.abc import Callable
from typing import NamedTuple

from framebridge.dashboard.figures.canvas import figure, literal, sankey_trace
from framebridge.dashboard.palette import BLUE, GREEN, GREY, ORANGE, tint
from framebridge.graph.connection import Row

_HUES = {"convergence": BLUE, "divergence": ORANGE, "non-verbal": GREEN, "misalignment": GREY}
COLOURS = {category: tint(hue, 0.4) for category, hue in _HUES.items()}


class Band(NamedTuple):
    frame: str
    counterpart: str
    category: str

    @property
    def end(self) -> str:
        unlinked = self.category == "misalignment"
        return self.counterpart or ("(no word)" if unlinked else "(a word without a frame)")


def sankey(
    counts: dict[Band, int],
    chosen: Band | None,
    band_address: Callable[[Band], str],
    frame_address: Callable[[str], str],
) -> Row:
    left = list(dict.fromkeys(band.frame for band in counts))
    right = list(dict.fromkeys(band.end for band in counts))
    node = {
        "label": [literal(name) for name in left + right],
        "customdata": [*map(frame_address, left), *[""] * len(right)],
        "color": GREY,
        "pad": 12,
        "thickness": 12,
        "hovertemplate": "<b>%{label}</b>: %{value}<extra></extra>",
    }
    link = {
        "source": [left.index(band.frame) for band in counts],
        "target": [len(left) + right.index(band.end) for band in counts],
        "value": list(counts.values()),
        "color": [tint(_HUES[b.category], 0.85 if b == chosen else 0.4) for b in counts],
        "label": [band.category for band in counts],
        "customdata": list(map(band_address, counts)),
        "hovertemplate": "<b>%{source.label} → %{target.label}</b><br>"
        "%{label}: %{value}<extra></extra>",
    }
    trace = sankey_trace(node, link, 13, "d")
    return figure([trace], 120 + 26 * max(len(left), len(right)))
