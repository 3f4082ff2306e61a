"""Estimates, paired differences and mean ranks: a row for each model or pair."""

from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes

from valdsl.diagnostics import error
from valdsl.output.content.reading import Json, families, ranked
from valdsl.output.plots.canvas import BLUE, GREY, ORANGE, label, named_rows
from valdsl.output.plots.source import Shown, record_of, source_of

MOST_ROWS, MOST_DOTS = 40, 100
_ALL_PAIRS, _MOST_PAIRS = 10, 12


def estimates(
    result: Shown,
    metric: str | None = None,
    *,
    models: Iterable[str] | None = None,
    dataset: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Each model's estimate and its 95% interval. The selected model is orange."""
    source = source_of(result, dataset)
    part, metric, names = source.part, source.metric(metric), source.models(models, MOST_ROWS)
    ax, places = named_rows(ax, [[name] for name in names])
    for name, place in zip(names, places, strict=True):
        score = part["models"][name]["metrics"][metric]
        is_selected = bool(part["selection"]) and part["selection"]["model"] == name
        _mark(ax, place, score["estimate"], score["interval"], ORANGE if is_selected else BLUE)
    label(ax, f"{metric} ({_direction(part, metric)} is better)")
    return ax


def differences(
    result: Shown, metric: str | None = None, *, dataset: str | None = None, ax: Axes | None = None
) -> Axes:
    """For each pair, the difference in every split and overall. Pairs that are shown to differ are orange."""
    source = source_of(result, dataset)
    part = source.part
    metric = source.metric(metric or next((pair["metric"] for pair in part["comparisons"]), None))
    if not (pairs := _pairs(part, metric)):
        raise error("bad-argument", "differences need two models with scores", "add a second model")
    ax, places = named_rows(
        ax, [[pair["models"][0], f"\N{MINUS SIGN} {pair['models'][1]}"] for pair in pairs]
    )
    ax.axvline(0, color=GREY, linewidth=1)
    for pair, place in zip(pairs, places, strict=True):
        first, second = (part["models"][name]["metrics"][metric] for name in pair["models"])
        step = -(-len(first["scores"]) // MOST_DOTS)
        gaps = np.array(first["scores"][::step], dtype=float) - np.array(
            second["scores"][::step], dtype=float
        )
        heights = place + np.linspace(-0.22, 0.22, len(gaps)) * (len(gaps) > 1)
        ax.plot(gaps, heights, "o", color=GREY, alpha=0.45, markersize=3.5, markeredgewidth=0)
        colour = ORANGE if pair.get("verdict") == "different" else BLUE
        _mark(ax, place, pair["difference"], pair.get("interval"), colour)
    label(ax, f"difference in {metric} ({_direction(part, metric)} favours the first)")
    return ax


def _pairs(part: Json, metric: str) -> list[Json]:
    """Those tested or, of many, the best model's with its nearest rivals."""
    order = ranked(part, metric)
    tested = next((pairs for _, pairs in families(part) if pairs[0]["metric"] == metric), None)
    if tested is None:
        scores = {name: part["models"][name]["metrics"][metric]["estimate"] for name in order}
        return [
            {"models": [order[0], name], "difference": scores[order[0]] - scores[name]}
            for name in order[1 : _MOST_PAIRS + 1]
        ]
    if len(tested) <= _ALL_PAIRS:
        return tested
    rank = {name: place for place, name in enumerate(order)}
    by_rank = sorted(tested, key=lambda pair: sorted(rank.get(name, len(rank)) for name in pair["models"]))
    return by_rank[:_MOST_PAIRS]


def ranks(result: Shown, *, ax: Axes | None = None) -> Axes:
    """Mean ranks over several data sets. A bar joins models of which no two are shown to differ."""
    summary = record_of(result).summary
    if not (mean_ranks := summary.get("ranks")):
        raise error(
            "bad-argument", "ranks need scores on several data sets", "write `data NAME = ...` for each"
        )
    names = sorted(mean_ranks, key=mean_ranks.get)[:MOST_ROWS]
    cliques = [clique for clique in summary["cliques"] if clique[0] in names]
    ax, places = named_rows(ax, [*([name] for name in names), *(["not told apart"] for _ in cliques)])
    for name, place in zip(names, places, strict=False):
        _mark(ax, place, mean_ranks[name], None, BLUE)
    for clique, place in zip(cliques, places[len(names) :], strict=True):
        joined = [mean_ranks[name] for name in clique]
        ax.plot(
            joined, [place] * len(joined), "|-", color=GREY, linewidth=3, markersize=8, markeredgewidth=1.5
        )
    ax.set_xlim(0.8, len(mean_ranks) + 0.2)
    label(ax, f"mean rank over {len(summary['datasets']):,} data sets (1 is best)")
    return ax


def _mark(
    ax: Axes, place: float, value: float | None, ends: Sequence[float | None] | None, colour: str
) -> None:
    if value is None:
        return
    if ends:
        low, high = (value if end is None else end for end in ends)
        ax.plot([low, high], [place, place], color=colour, linewidth=2)
    # An arrowhead for an interval that goes on without end.
    marker = ">" if ends and ends[1] is None else "<" if ends and ends[0] is None else "o"
    ax.plot(value, place, marker, color=colour, markersize=7, markeredgecolor="white")


def _direction(part: Json, metric: str) -> str:
    return "higher" if part["metrics"][metric]["maximise"] else "lower"
