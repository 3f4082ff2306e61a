"""A result's estimates and comparisons as data frames, with every digit."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from valdsl.output.content.reading import Json, parts_of

_ESTIMATES = {"dataset": object, "model": object, "metric": object} | dict.fromkeys(
    ["estimate", "low", "high", "standard_error"], float
)
_COMPARISONS = (
    dict.fromkeys(["dataset", "first", "second", "metric", "test"], object)
    | dict.fromkeys(["difference", "low", "high", "statistic", "p_value", "p_adjusted"], float)
    | {"confirmation": object, "confirmation_p_adjusted": float, "verdict": object, "winner": object}
)


def estimates_frame(summary: Json) -> pd.DataFrame:
    """A line for each model and metric."""
    lines = (
        score | _ends(score) | {"dataset": dataset, "model": model, "metric": metric}
        for dataset, part in parts_of(summary).items()
        for model, entry in part["models"].items()
        for metric, score in entry["metrics"].items()
    )
    return _frame(summary, lines, _ESTIMATES)


def comparisons_frame(summary: Json) -> pd.DataFrame:
    """A line for each tested pair. Those across data sets have no `dataset`."""
    parts = [*summary.get("datasets", {}).items(), (None, summary)]
    return _frame(
        summary, (_pair(name, pair) for name, part in parts for pair in part["comparisons"]), _COMPARISONS
    )


def _pair(dataset: str | None, pair: Json) -> dict[str, Any]:
    (first, second), check = pair["models"], pair["confirmation"] or {}
    names = {"dataset": dataset, "first": first, "second": second, "confirmation": check.get("test")}
    return {**pair, **_ends(pair), **names, "confirmation_p_adjusted": check.get("p_adjusted")}


def _ends(found: Json) -> dict[str, float | None]:
    return dict(zip(("low", "high"), found["interval"] or (None, None), strict=True))


def _frame(summary: Json, lines: Iterator[Json], types: Json) -> pd.DataFrame:
    frame = pd.DataFrame(list(lines), columns=list(types)).astype(types)
    return frame if "datasets" in summary else frame.drop(columns="dataset")
