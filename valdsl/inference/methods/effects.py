"""An estimate's error, shared out among the units that were sampled: rows, groups or times."""

from functools import cached_property
from typing import Self

import numpy as np
from attrs import evolve, frozen

from valdsl.arrays import Array
from valdsl.inference.estimate import is_pooled
from valdsl.inference.methods.influence import influence, spread_out
from valdsl.inference.scores import Scores
from valdsl.metrics import Metric, Predictions, Segments

_JACKKNIFE_BLOCKS = 30


@frozen(eq=False, kw_only=True)
class Effects:
    view: Predictions
    centres: Array  # [candidates] the score on held-out rows, which a bootstrap estimator may then adjust
    of_entry: Array  # [candidates, entries], adding up to 0
    unit_of_entry: Array  # codes from 0, in order of time where that is the unit
    units: int

    @classmethod
    def of(cls, scores: Scores, by_time: bool = False) -> Self:
        assert scores.evidence is not None
        metric = scores.metric
        view = metric.view(scores.evidence.tested)
        pooled = is_pooled(metric, scores.shape)
        segments = Segments(view.bounds[[0, -1]] if pooled else view.bounds, view.weights)
        parts = metric.over(view, segments) if pooled else scores.per_split
        centres, units = parts.mean(axis=1), _units(view, by_time)
        weights = 1 if view.weights is None else view.weights
        slopes = influence(metric, view, segments)
        if slopes is None:
            count = int(units.max()) + 1
            units = units * min(count, _JACKKNIFE_BLOCKS) // count
            effects = _jackknife(metric, view, segments, units)
        else:
            between = spread_out((parts - centres[:, None]) / segments.sizes, segments)
            effects = (slopes + between) * (weights / parts.shape[1])
        return cls(
            view=view, centres=centres, of_entry=effects, unit_of_entry=units, units=int(units.max()) + 1
        )

    def difference(self) -> Self:
        return evolve(self, centres=-np.diff(self.centres), of_entry=-np.diff(self.of_entry, axis=0))

    @cached_property
    def of_unit(self) -> Array:
        return np.array([np.bincount(self.unit_of_entry, each, self.units) for each in self.of_entry])

    @cached_property
    def of_split(self) -> Array:
        return np.add.reduceat(self.of_entry, self.view.bounds[:-1], axis=1)


def _units(view: Predictions, by_time: bool) -> Array:
    target = view.target
    if by_time and target.time is not None:
        return np.unique(target.time[view.rows], return_inverse=True)[1]
    codes = view.rows if by_time or target.groups is None else target.groups[view.rows]
    return np.asarray((np.cumsum(np.bincount(codes) > 0) - 1)[codes])


def _jackknife(metric: Metric, view: Predictions, segments: Segments, blocks: Array) -> Array:
    """For a metric without a formula: score again without each block of units."""
    sizes = np.bincount(blocks)
    if len(sizes) < 2:
        return np.zeros((view.candidates, len(blocks)))

    def without(block: int) -> Array:
        kept = np.flatnonzero(blocks != block)
        rest = view.at(kept, np.unique(np.searchsorted(kept, segments.bounds)))
        return np.asarray(metric.over(rest, Segments(rest.bounds, rest.weights)).mean(axis=1))

    left = np.stack([without(block) for block in range(len(sizes))], axis=1)
    effects = (left.mean(axis=1, keepdims=True) - left) * (1 - 1 / len(sizes))
    return np.asarray((effects / sizes)[:, blocks])
