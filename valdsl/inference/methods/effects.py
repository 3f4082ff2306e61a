"""An estimate's error, shared out among the units that were sampled: rows, groups or times."""

from functools import cached_property
from typing import Self

import numpy as np
from attrs import evolve, frozen

from valdsl.arrays import Array
from valdsl.designs import Shape
from valdsl.inference.estimate import is_pooled
from valdsl.inference.methods.classes import Classes
from valdsl.inference.methods.influence import influence, spread_out
from valdsl.inference.methods.jackknife import jackknife
from valdsl.inference.scores import Scores
from valdsl.metrics import Metric, Predictions, RowMetric, Segments
from valdsl.metrics.labels import CountMetric, LabelMetric
from valdsl.metrics.metric import present
from valdsl.metrics.ranking import RankingMetric, RocAuc

# Once each row was tested this often, more splits would change a variance by under 2%.
_ENOUGH_TESTS = 50


@frozen(eq=False, kw_only=True)
class Effects:
    """The first axis of an array is that of the candidates, unless it says otherwise."""

    shape: Shape
    view: Predictions
    # Tested rows per training row.
    overlap: float
    # The score on held-out rows, which a bootstrap estimator may then adjust.
    centres: Array
    # [readings, candidates]: other values that the score may fairly be read as. Intervals reach them all.
    readings: Array
    # How far the score lies below chance, which overlapping splits bring about by themselves.
    below_chance: Array
    # How many rows the score rests on, and how far one more rare event would move it.
    support: Array
    grain: Array
    per_split: Array
    # The number of equal units that would carry as much as the real ones.
    units: float
    unit_of_entry: Array  # [entries] codes from 0, in order of time where that is the unit
    # For a metric with a formula: effects that add up to 0, and what to multiply them by.
    of_entry: Array | None = None
    leverage: Array | None = None
    # For any other.
    of_block: Array | None = None
    # For a metric of predicted classes: the support, had each class been predicted as often as it occurs.
    full_support: Array | None = None
    is_paired: bool = False

    @classmethod
    def of(cls, scores: Scores, by_time: bool) -> Self:
        metric, shape, evidence = scores.metric, scores.shape, scores.evidence
        assert evidence is not None
        view = metric.view(_enough(evidence.tested, shape, len(evidence.splits.rows)))
        pooled, splits = is_pooled(metric, shape), len(view.bounds) - 1
        segments = Segments(view.bounds[[0, -1]] if pooled else view.bounds, view.weights)
        parts = metric.over(view, segments) if pooled else scores.per_split[:, :splits]
        centres = scores.estimates if shape.estimator == "oob" else scores.per_split.mean(axis=1)
        unit_of_entry, rows = _units(view, by_time), _effective(view.rows, view.weights)
        found = cls(
            shape=shape,
            view=view,
            overlap=len(evidence.tested.rows) / int(evidence.train_sizes.sum()),
            centres=centres,
            readings=np.array([centres, scores.estimates]),
            below_chance=np.zeros_like(centres),
            support=np.full(len(centres), rows),
            grain=np.zeros_like(centres),
            per_split=scores.per_split,
            units=_effective(unit_of_entry, view.weights),
            unit_of_entry=unit_of_entry,
        )
        slopes = influence(metric, view, segments)
        if slopes is None:
            return evolve(found, of_block=jackknife(metric, view, segments.bounds, unit_of_entry))
        slopes += spread_out((parts - parts.mean(axis=1, keepdims=True)) / segments.sizes, segments)
        slopes *= (1 if view.weights is None else view.weights) / parts.shape[1]
        found = evolve(found, of_entry=slopes)
        if pooled:
            found = evolve(found, per_split=centres[:, None] + splits * found.of_split)
        elif splits > 1 and not isinstance(metric, RowMetric | RocAuc):
            # A mean of ratios from small folds is biased, and the ratio of all of them together is not.
            together = metric.over(view, Segments(view.bounds[[0, -1]], view.weights))[:, 0]
            found = found._with_reading(centres + together - parts.mean(axis=1))
        return found._with_classes(metric, rows) if isinstance(metric, LabelMetric | RankingMetric) else found

    def _with_reading(self, reading: Array) -> Self:
        return evolve(self, readings=np.vstack([self.readings, reading]))

    def _with_classes(self, metric: Metric, rows: float) -> Self:
        refitted = self.shape.kind != "holdout"
        classes = Classes(metric, self.view, rows, refitted)
        support, shortfall = classes.support(), classes.shortfall
        grain = np.maximum(np.ptp(metric.limits) / support, shortfall.max(axis=1) / rows)
        found = evolve(self, support=support, grain=grain)
        if isinstance(metric, LabelMetric):
            found = evolve(found, full_support=classes.support(less_shortfall=False))
        if refitted and isinstance(metric, CountMetric):
            leverage = np.take_along_axis(np.sqrt(shortfall), present(self.view.value), axis=1)
            found = evolve(found, leverage=leverage)
        if self.shape.kind in ("holdout", "rolling"):
            return found
        below = np.fmax(metric.sign * (classes.chance() - self.centres), 0)
        return evolve(found, below_chance=below)._with_reading(self.centres + metric.sign * below)

    def paired(self) -> Self:
        """Of the first candidate minus the second."""

        def gap(values: Array | None) -> Array | None:
            return None if values is None else values[:1] - values[1:]

        def larger(values: Array | None) -> Array | None:
            return None if values is None else values.max(axis=0, keepdims=True)

        return evolve(
            self,
            centres=-np.diff(self.centres),
            readings=-np.diff(self.readings),
            below_chance=np.abs(np.diff(self.below_chance)),
            support=self.support.max(keepdims=True),
            grain=self.grain.min(keepdims=True),
            is_paired=True,
            per_split=-np.diff(self.per_split, axis=0),
            of_entry=gap(self.of_entry),
            leverage=larger(self.leverage),
            full_support=larger(self.full_support),
            of_block=gap(self.of_block),
        )

    @cached_property
    def of_unit(self) -> Array:
        if self.of_entry is None:
            assert self.of_block is not None
            return self.of_block
        return sums_by(self.unit_of_entry, self.of_entry * (1 if self.leverage is None else self.leverage))

    @cached_property
    def of_split(self) -> Array:
        assert self.of_entry is not None
        return np.add.reduceat(self.of_entry, self.view.bounds[:-1], axis=1)


def sums_by(codes: Array, values: Array) -> Array:
    return np.array([np.bincount(codes, each) for each in values])


def _enough(tested: Predictions, shape: Shape, rows: int) -> Predictions:
    splits = int(np.searchsorted(tested.bounds, _ENOUGH_TESTS * rows))
    if shape.kind == "rolling" or splits >= len(tested.bounds) - 1:
        return tested
    return tested.at(np.arange(tested.bounds[splits]), tested.bounds[: splits + 1])


def _units(view: Predictions, by_time: bool) -> Array:
    target = view.target
    if by_time and target.time is not None:
        return np.unique(target.time[view.rows], return_inverse=True)[1]
    codes = view.rows if by_time or target.groups is None else target.groups[view.rows]
    return np.asarray((np.cumsum(np.bincount(codes) > 0) - 1)[codes])


def _effective(codes: Array, weights: Array | None) -> float:
    """Kish's effective number of the things that the codes name."""
    masses = np.bincount(codes, weights).astype(float)
    return float(masses.sum() ** 2 / (masses @ masses))
