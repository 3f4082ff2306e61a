"""One model's confusion matrix, or its residuals."""

import numpy as np
from matplotlib.axes import Axes

from valdsl.diagnostics import error
from valdsl.output.content.reading import value_text
from valdsl.output.plots.canvas import BLUE, GREY, PLAIN, axes, fitted, label
from valdsl.output.plots.source import Shown, Source, source_of

_MOST_COUNTED, _MOST_TICKS, _MOST_POINTS = 12, 20, 3000


def confusion(
    result: Shown, model: str | None = None, *, dataset: str | None = None, ax: Axes | None = None
) -> Axes:
    """Counts of all test predictions, shaded by their share of the true class."""
    source = source_of(result, dataset)
    name = _one(source, model)
    if "confusion" not in (entry := source.part["models"][name]):
        raise error(
            "bad-argument", "a confusion matrix needs from 2 to 100 classes", "for numbers, draw `residuals`"
        )
    counts, classes = np.array(entry["confusion"]), source.part["data"]["classes"]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    ax = axes(ax, min(4.4, 1.6 + 0.4 * len(classes)))
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto", interpolation="none")
    size = min(9, 500 / len(classes) / (len(f"{counts.max():,}") + 1))
    for (row, column), count in np.ndenumerate(counts) if len(classes) <= _MOST_COUNTED else ():
        colour = "white" if shares[row, column] > 0.55 else "black" if count else "#9aa1ab"
        ax.text(column, row, f"{count:,}", ha="center", va="center", color=colour, fontsize=size)
    marked = range(0, len(classes), -(-len(classes) // _MOST_TICKS))
    names = [fitted(value_text(classes[at]), 16, 1) for at in marked]
    is_crowded = (max(map(len, names)) + 1) * len(names) > 40
    ax.set_xticks(list(marked), names, rotation=90 * is_crowded, **PLAIN)
    ax.set_yticks(list(marked), names, **PLAIN)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    label(ax, "predicted class", "true class", name)
    return ax


def residuals(
    result: Shown, model: str | None = None, *, dataset: str | None = None, ax: Axes | None = None
) -> Axes:
    """Target minus prediction, against the prediction. Many points are shown as their density."""
    source = source_of(result, dataset)
    if source.part["data"]["classes"]:
        raise error("bad-argument", "a classification has no residuals", "draw its `confusion`")
    table = source.predictions(name := _one(source, model))
    predicted = table["prediction"].to_numpy(dtype=float)
    left = table["target"].to_numpy(dtype=float) - predicted
    ax = axes(ax)
    if len(left) <= _MOST_POINTS:
        ax.plot(
            predicted, left, "o", color=BLUE, alpha=0.4, markersize=3.5, markeredgewidth=0, rasterized=True
        )
    else:
        ax.hexbin(predicted, left, gridsize=50, mincnt=1, bins="log", cmap="viridis_r", rasterized=True)
    ax.axhline(0, color=GREY, linewidth=1)
    ax.locator_params(nbins=6)
    label(ax, "prediction", "target \N{MINUS SIGN} prediction", name)
    return ax


def _one(source: Source, model: str | None) -> str:
    if not (names := source.models(model, 1)):
        raise error("bad-argument", "every model failed, so there is nothing to draw")
    return names[0]
