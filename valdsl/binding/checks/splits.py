"""Checks of every split, inner ones too."""

from collections.abc import Iterator, Sequence

import numpy as np

from valdsl.binding.checks.census import Census
from valdsl.binding.checks.leaks import leaks
from valdsl.binding.checks.size import inner_splits
from valdsl.binding.experiment import Experiment
from valdsl.binding.scheme import ALL_ROWS, Level
from valdsl.designs import Design, Splits
from valdsl.designs.design import RandomDesign
from valdsl.diagnostics import Diagnostic, ValdslError, counted
from valdsl.inference.estimate import is_pooled
from valdsl.metrics import Metric, Target
from valdsl.metrics.ranking import RankingMetric
from valdsl.terms import Percent

_CELLS_AT_ONCE = 1_000_000


def every_split_is_sound(experiment: Experiment) -> Iterator[Diagnostic]:
    """Each kind of fault is reported once for the outer splits and once for the inner ones."""
    plan, scheme = experiment.plan, experiment.scheme
    yield from _faults(experiment, plan.design, None, experiment.metrics).values()
    if not plan.nested:
        return
    found: dict[str, Diagnostic] = {}
    for level in [*range(scheme.outer.size), *[ALL_ROWS] * (plan.refit or scheme.outer.shape.needs_full_fit)]:
        try:
            inner_splits(experiment, level)
        except ValdslError as problem:
            yield from problem.diagnostics
            break
        found = _faults(experiment, plan.nested.inner, level, experiment.metrics[:1]) | found
    yield from found.values()


def _faults(
    experiment: Experiment, design: Design, level: Level, metrics: Sequence[Metric]
) -> dict[str, Diagnostic]:
    splits, target = experiment.scheme.at(level), experiment.target
    found = {each.code: each for each in leaks(experiment, design, level)}
    least = getattr(design, "min_per_class", None)
    fussy = [metric for metric in metrics if _is_fussy(metric, splits, target)]
    has_zero_weights = target.weights is not None and not target.weights.all()
    is_safe = _cannot_miss_a_class(design, splits, target) if target.classes is not None else not fussy
    if is_safe and not (least or has_zero_weights):
        return found
    if target.classes is None:
        codes, width = np.zeros(len(target.values), dtype=np.intp), 1
        if least:
            codes[splits.rows.positions], width = splits.rows.strata, int(splits.rows.strata.max()) + 1
    else:
        codes, width = target.values, target.class_count
    step = max(1, _CELLS_AT_ONCE // width)
    for start in range(0, splits.size, step):
        numbers = range(start, min(start + step, splits.size))
        census = Census(target, design, splits, level, start, *splits.counts(codes, width, numbers))
        for fault in (
            census.too_few(),
            census.untrained(),
            *map(census.undefined, fussy),
            census.weightless(),
        ):
            if fault:
                found.setdefault(fault.code, fault)
    return found


def _cannot_miss_a_class(design: Design, splits: Splits, target: Target) -> bool:
    """A random side that expects 50 rows of each class lacks one with a chance of about 1e-22."""
    rows = splits.rows
    if not isinstance(design, RandomDesign) or getattr(design, "ordered", False):
        return False
    if design.cuts_by_time(rows) or design.shape.reserve or not rows.units.are_rows:
        return False
    share = len(splits.test(0)) / len(rows)
    rarest = np.bincount(target.values[rows.positions], minlength=target.class_count).min()
    return bool(rarest * min(share, 1 - share) >= 50)


def _is_fussy(metric: Metric, splits: Splits, target: Target) -> bool:
    """Whether the metric is taken on each test set, and only some sets give it a value."""
    if metric.task != target.task or is_pooled(metric, splits.shape) or splits.shape.scores_all_rows:
        return False
    if isinstance(metric, RankingMetric):
        return splits.shape.kind != "loo"  # which the plan's text already shows
    return (metric.needs_positive and target.class_count == 2) or metric.name == "r2"


def lone_test_set_is_large(experiment: Experiment) -> Iterator[Diagnostic]:
    splits, rows = experiment.scheme.outer, len(experiment.dataset)
    if splits.shape.kind != "holdout":
        return
    _, test, reserve = splits[0]
    tested = len(test if reserve is None else reserve)
    # Cutting between groups or times may fall a little short of the share that was asked for.
    asked = getattr(experiment.plan.design, "test", None)
    if tested < 0.2 * rows and not (isinstance(asked, Percent) and asked >= 0.2):
        yield Diagnostic(
            "small-test-set",
            f"the only test set has {counted(tested, 'row')}, {tested / rows:.0%} of {rows:,}, "
            "so its score is noisy",
            f"use `{'kfold(10)' if experiment.dataset.time is None else 'rolling(5)'}`, or test on 20%",
            experiment.plan.design.at("test"),
        )
