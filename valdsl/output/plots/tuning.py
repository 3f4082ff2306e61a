"""How a model's score depends on its settings."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from valdsl.arrays import Array
from valdsl.diagnostics import error
from valdsl.output.content.reading import Json, first_metric, setting_text, value_text
from valdsl.output.plots.canvas import BLUE, COLOURS, GREY, PLAIN, axes, fitted, label, legend, legend_height
from valdsl.output.plots.source import Shown, known, source_of

_MOST_LINES, _MOST_LEVELS, _MOST_SPLITS = 6, 10, 50
_RING: dict[str, Any] = {"marker": "o", "linestyle": "", "color": "black", "markerfacecolor": "none"}


class _Search(NamedTuple):
    settings: list[Json]
    # [outer splits, candidates]; outside `nested`, one row.
    scores: Array
    winners: list[int | None]
    allowance: float | None


def tuned_models(part: Json) -> list[str]:
    """Those with choices, of which some have scores."""
    entries = [entry for entry in part["models"].values() if "one_se" in entry and not entry["failed"]]
    return list(dict.fromkeys(entry["model"] for entry in entries))


def tuning(
    result: Shown, model: str | None = None, *, dataset: str | None = None, ax: Axes | None = None
) -> Axes:
    """The score of each setting, with the one-standard-error line and each outer split's winner."""
    part = source_of(result, dataset).part
    if not (tuned := tuned_models(part)):
        raise error(
            "bad-argument", "no model has settings to choose from", "write choices such as `C={1, 10}`"
        )
    model = tuned[0] if model is None else known(model, tuned, "tuned model")
    search, metric, is_nested = _search(part, model), first_metric(part), bool(part["design"]["inner"])
    means = pd.DataFrame(search.scores).mean().to_numpy()
    parameter, lines = _arranged(search.settings)
    key: dict[str, Line2D] = {}
    ax = axes(ax, 3.3 + legend_height([*lines, "one standard error from the best", ""]))
    places = _places(ax, [setting.get(parameter, "unset") for setting in search.settings])
    for (name, members), colour in zip(lines.items(), COLOURS, strict=False):
        order = np.array(members)[np.argsort(places[members])]
        if is_nested and len(lines) == 1:
            ax.plot(
                places[order], search.scores[:_MOST_SPLITS, order].T, color=colour, alpha=0.2, linewidth=1
            )
        (line,) = ax.plot(places[order], means[order], ".-", color=colour)
        key |= {name: line} if name else {}
    if not lines:
        ax.plot(places, means, ".", color=BLUE, rasterized=len(means) > 500)
    if search.allowance and np.isfinite(means).any():
        sign = 1 if part["metrics"][metric]["maximise"] else -1
        bar = sign * (np.nanmax(sign * means) - search.allowance)
        key["one standard error from the best"] = ax.axhline(bar, color=GREY, linestyle="--", linewidth=1)
    if won := [(split, at) for split, at in enumerate(search.winners[:_MOST_SPLITS]) if at is not None]:
        splits, winners = map(list, zip(*won, strict=True))
        (rings,) = ax.plot(places[winners], search.scores[splits, winners], markersize=8, **_RING)
        key["winner of an outer split" if is_nested else "selected"] = rings
    label(ax, parameter, f"inner {metric}" if is_nested else metric, model)
    if key:
        legend(ax, list(key.values()), list(key))
    return ax


def _search(part: Json, model: str) -> _Search:
    rows = {name: entry for name, entry in part["models"].items() if entry["model"] == model}
    best = next(entry for entry in rows.values() if "one_se" in entry)
    if inner := best.get("tuning"):
        scores = np.array(inner["inner_estimates"], dtype=float)
        return _Search(inner["candidates"], scores, inner["winners"], best["one_se"])
    estimates = [entry["metrics"][first_metric(part)]["estimate"] for entry in rows.values()]
    selected = part["selection"] and part["selection"]["model"]
    return _Search(
        [entry["setting"] for entry in rows.values()],
        np.array([estimates], dtype=float),
        [list(rows).index(selected)] if selected in rows else [],
        best["one_se"],
    )


def _arranged(settings: list[Json]) -> tuple[str, dict[str, list[int]]]:
    """The parameter with most values, and the candidates of each line along it; none if too many."""
    names = dict.fromkeys(name for setting in settings for name in setting)
    parameter = max(names, key=lambda name: len({repr(each.get(name)) for each in settings}), default="")
    lines: dict[str, list[int]] = {}
    for number, setting in enumerate(settings):
        others = {name: value for name, value in setting.items() if name != parameter}
        lines.setdefault(setting_text(others), []).append(number)
    return parameter, lines if len(lines) <= _MOST_LINES else {}


def _places(ax: Axes, values: list[Any]) -> Array:
    """A few values stand evenly in the order listed; many numbers get a scale."""
    codes, levels = pd.factorize(np.array([value_text(value) for value in values], dtype=object))
    if len(levels) > _MOST_LEVELS and all(type(value) in (int, float) for value in values):
        if min(values) > 0 and max(values) > 100 * min(values):
            ax.set_xscale("log")
        return np.array(values, dtype=float)
    marked = range(0, len(levels), -(-len(levels) // _MOST_LEVELS))
    room = max(6, 52 // len(marked) - 1)
    ax.set_xticks(list(marked), [fitted(levels[at], room, 3) for at in marked], **PLAIN)
    return np.asarray(codes)
