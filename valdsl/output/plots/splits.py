"""Which rows each split trains and tests on."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.patches import Patch

from valdsl.arrays import Array
from valdsl.output.content.reading import value_text
from valdsl.output.plots.canvas import COLOURS, ORANGE, PLAIN, axes, fitted, label, legend, legend_height
from valdsl.output.plots.source import Shown, class_codes, source_of

_ROLES = {"train": "#a9cde6", "validate": "#e6b800", "test": ORANGE, "unused": "#f1f2f4"}
_CLASSES = ("#d9d4e7", "#5e3c99", *COLOURS[2:4], *COLOURS[6:], "#8c564b", "#17becf", "#f7b6d2", "#b2df8a")
_MOST_TICKS = 10


def splits(result: Shown, *, dataset: str | None = None, ax: Axes | None = None) -> Axes:
    """A band for each outer split, above bands for the rows' time, group and class."""
    source = source_of(result, dataset)
    table, classes = source.split_map(), source.part["data"]["classes"]
    numbers = table["split"].unique()
    rows = table[table["split"] == numbers[0]]
    key = {role: colour for role, colour in _ROLES.items() if (table["role"] == role).any()}
    roles = to_rgba_array(list(key.values()))[pd.Index(list(key)).get_indexer(table["role"])]
    bands = _bands(rows, classes)
    if classes and len(classes) <= len(_CLASSES):
        key |= {f"class {value_text(each)}": colour for each, colour in zip(classes, _CLASSES, strict=False)}
    thickness = max(1, len(numbers) / 12)
    depth = len(numbers) + (len(bands) + 0.4) * thickness
    ax = axes(ax, 0.8 + 0.2 * depth / thickness + legend_height(list(key)))
    _paint(ax, roles.reshape(len(numbers), len(rows), 4), 0, len(numbers))
    tops = len(numbers) + (np.arange(len(bands)) + 0.4) * thickness
    for top, colours in zip(tops, bands.values(), strict=True):
        _paint(ax, colours[None], top, top + thickness)
    ax.hlines([*range(1, len(numbers)), *tops], 0, 1, color="white", linewidth=1.5 / thickness)
    marked = range(0, len(numbers), -(-len(numbers) // _MOST_TICKS))
    names = [*(f"split {numbers[at]:,}" for at in marked), *bands]
    ax.set_yticks([*(at + 0.5 for at in marked), *(tops + thickness / 2)], names, **PLAIN)
    ax.set(xlim=(0, 1), ylim=(depth, 0))
    _name_the_order(ax, rows, source.part, list(bands))
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    legend(ax, [Patch(color=colour) for colour in key.values()], list(key))
    return ax


def _paint(ax: Axes, colours: Array, top: float, bottom: float) -> None:
    ax.imshow(colours, extent=(0, 1, bottom, top), aspect="auto", interpolation="none")


def _bands(rows: pd.DataFrame, classes: list[Any] | None) -> dict[str, Array]:
    bands = {}
    if "time" in rows:
        bands["time"] = colormaps["Greys"](0.15 + 0.7 * rows["time"].rank(pct=True).to_numpy())
    if "group" in rows:
        bands["group"] = colormaps["tab20"](pd.factorize(rows["group"])[0] % 20)
    if classes:
        codes = class_codes(rows["target"], classes)
        return bands | {"class": to_rgba_array(_CLASSES)[codes % len(_CLASSES)]}
    return bands | {"target": colormaps["Purples"](0.1 + 0.9 * rows["target"].rank(pct=True).to_numpy())}


def _name_the_order(ax: Axes, rows: pd.DataFrame, part: Any, keys: list[str]) -> None:
    in_file_order = part["design"]["kind"] == "rolling" and "time" not in rows
    count = f"{len(rows):,} of {part['rows']:,}" if len(rows) < part["rows"] else f"{len(rows):,}"
    label(ax, f"{count} rows, " + ("as in the table" if in_file_order else f"by {', then '.join(keys)}"))
    ends = (
        [str(time).removesuffix(" 00:00:00") for time in rows["time"].iloc[[0, -1]]] if "time" in rows else []
    )
    ax.set_xticks([0, 1][: len(ends)], [fitted(end, 24, 1) for end in ends], **PLAIN)
    for text, side in zip(ax.get_xticklabels(), ("left", "right"), strict=False):
        text.set(horizontalalignment=side)
