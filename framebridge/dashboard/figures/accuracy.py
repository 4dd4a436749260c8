"""The figures of an evaluation."""

from itertools import cycle, pairwise, product

from framebridge.dashboard.figures.canvas import axis, figure
from framebridge.dashboard.palette import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    SKY,
    VERMILION,
    tint,
)
from framebridge.graph.connection import Row

_SHARE = {"tickformat": ".0%", "range": [0, 1.02]}
_HEIGHT, _TALL = 300, 420


def k_best_curves(methods: dict[str, Row], compared: str) -> Row:
    """A curve a method. `combined` and the compared one are bold, within their intervals."""
    bold = {compared: ORANGE, "combined": INK}
    thin = cycle(product(("solid", "dash", "dot"), (BLUE, GREEN, PURPLE, SKY, VERMILION, GREY)))
    traces = []
    for (name, result), (dash, colour) in zip(methods.items(), thin, strict=False):
        ks = sorted(result["accuracy"], key=int)
        x, intervals = list(map(int, ks)), [result["interval"][k] for k in ks]
        line = {"color": colour, "dash": dash, "width": 1.3}
        if name in bold:
            line = {"color": bold[name], "width": 3}
            traces.append(_ribbon(x, intervals, bold[name]))
        traces.append(
            {
                "type": "scatter",
                "name": name,
                "x": x,
                "y": [result["accuracy"][k] for k in ks],
                "customdata": intervals,
                "mode": "lines+markers" if name in bold else "lines",
                "line": line,
                "hovertemplate": f"<b>{name}</b><br>%{{y:.1%}} at k = %{{x}} "
                "(%{customdata[0]:.1%} to %{customdata[1]:.1%})<extra></extra>",
            }
        )
    return figure(
        traces,
        max(400, 21 * len(methods) + 30),
        xaxis=axis("k, the number of candidates", type="log", tickvals=x),
        yaxis=axis("A right frame is among the first k", **_SHARE),
        legend={"x": 1.01, "y": 1, "traceorder": "normal"},
        hovermode="closest",
    )


def distribution(histogram: Row) -> Row:
    """How one method scores gold pairs and the other pairs, each as shares of its kind."""
    middles = [(low + high) / 2 for low, high in pairwise(histogram["edges"])]
    bars = [
        {
            "type": "bar",
            "name": f"{name} pairs",
            "x": middles,
            "y": [count / (sum(histogram[name]) or 1) for count in histogram[name]],
            "marker": {"color": colour},
            "hovertemplate": "%{y:.1%} near %{x:.2f}",
        }
        for name, colour in (("gold", BLUE), ("other", ORANGE))
    ]
    return figure(bars, _TALL, xaxis=axis("Score"), yaxis=axis("Share", tickformat=".0%"))


def correlations(methods: list[str], matrix: list[list[float | None]]) -> Row:
    heatmap = {
        "type": "heatmap",
        "x": methods,
        "y": methods,
        "z": matrix,
        "zmin": -1,
        "zmax": 1,
        "xgap": 1,
        "ygap": 1,
        "colorscale": [[0, VERMILION], [0.5, "#F7F7F7"], [1, BLUE]],
        "colorbar": {"thickness": 10, "outlinewidth": 0},
        "hovertemplate": "%{x} and %{y}: %{z:.2f}<extra></extra>",
    }
    names = {"showgrid": False, "dtick": 1, "tickfont": {"size": 12}}
    return figure(
        [heatmap],
        _TALL,
        xaxis=axis("", tickangle=-45, **names),
        yaxis=axis("", autorange="reversed", **names),
    )


def thresholds(rows: list[Row]) -> Row:
    lines = [
        _line(name, [row["threshold"] for row in rows], [row[name] for row in rows], colour)
        for name, colour in (("precision", BLUE), ("recall", ORANGE))
    ]
    return figure(lines, _HEIGHT, xaxis=axis("Threshold"), yaxis=axis("", **_SHARE))


def calibration(rows: list[Row], method: str) -> Row:
    ideal = _line("ideal", [0, 1], [0, 1], GREY) | {"mode": "lines", "hoverinfo": "skip"}
    x, y = ([row[key] for row in rows] for key in ("predicted", "observed"))
    return figure(
        [ideal, _line(method, x, y, INK)],
        _HEIGHT,
        xaxis=axis("Score"),
        yaxis=axis("Right", **_SHARE),
    )


def _line(name: str, x: list[float], y: list[float], colour: str) -> Row:
    look = {"mode": "lines+markers", "line": {"color": colour}}
    return {"type": "scatter", "name": name, "x": x, "y": y} | look


def _ribbon(x: list[int], intervals: list[list[float]], colour: str) -> Row:
    lows, highs = zip(*intervals, strict=True)
    return {
        "type": "scatter",
        "x": x + x[::-1],
        "y": lows + highs[::-1],
        "mode": "none",
        "fill": "toself",
        "fillcolor": tint(colour, 0.16),
        "showlegend": False,
        "hoverinfo": "skip",
    }
