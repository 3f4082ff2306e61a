"""ROC and calibration curves: one for each model or, with more than two classes, for each class."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from valdsl.arrays import Array
from valdsl.diagnostics import error
from valdsl.output.content.reading import value_text
from valdsl.output.plots.canvas import COLOURS, GREY, axes, label, legend, legend_height
from valdsl.output.plots.source import Shown, Source, class_codes, source_of

MOST_CURVES, MOST_SPLITS = 5, 50
_MOST_CLASSES, _BINS = 16, 10
# Closer together near 0, where a good curve climbs.
_FALSE_RATES = np.linspace(0, 1, 200) ** 2

Models = str | Iterable[str] | None


def roc(result: Shown, models: Models = None, *, dataset: str | None = None, ax: Axes | None = None) -> Axes:
    """The mean of the splits' ROC curves or, where some test set lacks a class, that of all predictions."""
    cases, title = _cases(source_of(result, dataset), models, ("score", "proba"))
    if not cases:
        raise error(
            "bad-argument",
            "this run kept no scores to draw a ROC curve from",
            "add `roc_auc` to `metrics`, or store the run with `--out`",
        )
    ax = _draw(ax, cases, _roc, "")
    label(ax, "false positive rate", "true positive rate", title)
    return ax


def calibration(
    result: Shown, models: Models = None, *, dataset: str | None = None, ax: Axes | None = None
) -> Axes:
    """How often a class occurs, against its predicted probability, in ten bins of equal width."""
    cases, title = _cases(source_of(result, dataset), models, ("proba",))
    if not cases:
        message = "this run kept no probabilities to draw a calibration curve from"
        raise error("bad-argument", message, "add `brier` to `metrics`, or store the run with `--out`")
    ax = _draw(ax, cases, _reliability, "o")
    label(ax, "predicted probability", "observed share", title)
    return ax


def _cases(source: Source, models: Models, kinds: tuple[str, ...]) -> tuple[dict[str, pd.DataFrame], str]:
    """For each curve, the columns `split`, `hit`, `score` and `weight`; and a title."""
    data = source.part["data"]
    if not (classes := data["classes"]):
        raise error("bad-argument", "a regression has no such curve", "draw its `residuals`")
    is_binary = len(classes) == 2
    names = source.models(models, MOST_CURVES if is_binary else 1)
    shown = [classes[1] if data["positive"] is None else data["positive"]] if is_binary else classes
    cases: dict[str, pd.DataFrame] = {}
    for name in names:
        table = source.predictions(name)
        truth = class_codes(table["target"], classes)
        for each in shown[:_MOST_CLASSES]:
            columns = (table.get(f"{kind}_{each}") for kind in kinds)
            scores = next((c for c in columns if c is not None and c.notna().any()), None)
            if scores is None:
                continue
            own = {"split": table["split"], "hit": truth == classes.index(each), "score": scores}
            case = pd.DataFrame(own | {"weight": table.get("weight", 1.0)})
            case = case[case["score"].notna() & (case["weight"] > 0)]
            key = name if is_binary else f"{name}: " * (len(names) > 1) + f"class {value_text(each)}"
            cases |= {key: case} if case["hit"].nunique() == 2 else {}
    if is_binary:
        return cases, f"Class {value_text(shown[0])} as positive"
    return cases, f"{names[0]}, each class against the rest" if len(names) == 1 else ""


def _roc(case: pd.DataFrame) -> tuple[Array, Array]:
    """Pooling would mix the scales of different fits' scores."""
    from sklearn.metrics import roc_curve

    first = case[case["split"] < MOST_SPLITS]
    by_split = first.groupby("split")
    can_average = len(first) > 0 and (by_split["hit"].nunique() == 2).all()
    rates = []
    for own in (own for _, own in by_split) if can_average else [case]:
        false, true, _ = roc_curve(own["hit"], np.nan_to_num(own["score"]), sample_weight=own["weight"])
        rates.append(np.interp(_FALSE_RATES, false, true))
    return np.append(0, _FALSE_RATES), np.append(0, np.mean(rates, axis=0))


def _reliability(case: pd.DataFrame) -> tuple[Array, Array]:
    scores, weights = case["score"].to_numpy(dtype=float), case["weight"].to_numpy(dtype=float)
    bins = (scores * _BINS / (scores.max() or 1)).astype(int).clip(0, _BINS - 1)
    totals, predicted, observed = (np.bincount(bins, weights * each) for each in (1, scores, case["hit"]))
    used = totals > 0
    return predicted[used] / totals[used], observed[used] / totals[used]


def _draw(
    ax: Axes | None,
    cases: dict[str, pd.DataFrame],
    curve: Callable[[pd.DataFrame], tuple[Array, Array]],
    marker: str,
) -> Axes:
    ax = axes(ax, 3.8 + legend_height(list(cases)))
    ax.plot([0, 1], [0, 1], color=GREY, linestyle=":", linewidth=1)
    lines = []
    for number, case in enumerate(cases.values()):
        turn, at = divmod(number, len(COLOURS))
        lines += ax.plot(*curve(case), "--" if turn else "-", color=COLOURS[at], marker=marker, markersize=4)
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    legend(ax, lines, list(cases))
    return ax
