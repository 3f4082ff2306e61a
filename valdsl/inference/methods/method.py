"""A way to put an interval on estimates, and to test the difference of two."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from attrs import evolve, frozen

from valdsl.arrays import Array
from valdsl.inference.methods import intervals, variances
from valdsl.inference.methods.difference import Difference, Student
from valdsl.inference.methods.discordance import Discordance
from valdsl.inference.methods.effects import Effects
from valdsl.inference.methods.variances import Variance
from valdsl.inference.scores import Scores
from valdsl.metrics import RowMetric

_ROUNDING = 1e-12
_UNDEFINED = "a score is undefined"


class Spread(NamedTuple):
    interval: tuple[float, float] | None = None
    standard_error: float | None = None
    withheld: str | None = None


@frozen(kw_only=True)
class Method:
    name: str
    interval_name: str
    description: str
    published: bool
    reference: str | None = None
    covers: str = "the procedure"
    withheld: str | None = None
    variance: Callable[[Effects, Scores], Variance] = variances.between_units
    by_time: bool = False

    @np.errstate(all="ignore")
    def estimates(self, scores: Scores, level: float = 0.95) -> list[Spread]:
        effects = self._effects(scores)
        if isinstance(effects, str):
            return [Spread(withheld=effects)] * len(scores.estimates)
        variance = self.variance(effects, scores)
        ends = intervals.shaped(scores.metric, effects.centres, variance, effects.units, level)
        if isinstance(scores.metric, RowMetric) and scores.metric.is_proportion:
            rows = int(np.count_nonzero(np.bincount(effects.view.rows)))
            floor = intervals.wilson(effects.centres, rows, level)
            ends = floor if self.name == "mcnemar" else intervals.hull(ends, floor)
        ends = intervals.hull(ends, ends + scores.estimates - effects.centres)
        ends = intervals.hull(np.clip(ends, *scores.metric.limits), scores.estimates[None])
        return [
            Spread((low, high), error) if math.isfinite(low + high + error) else Spread(withheld=_UNDEFINED)
            for low, high, error in zip(*ends.tolist(), np.sqrt(variance.value).tolist(), strict=True)
        ]

    @np.errstate(all="ignore")
    def difference(self, scores: Scores) -> Difference:
        effects = self._effects(scores)
        if isinstance(effects, str):
            return Difference(method=self.name, withheld=effects)
        if not np.isfinite(effects.of_entry.sum() + scores.estimates.sum()):
            return Difference(method=self.name, withheld=_UNDEFINED)
        noise = _ROUNDING * float(np.abs(scores.estimates).max())
        paired = effects.difference()
        gaps = [_rounded(gap, noise) for gap in (paired.centres, -np.diff(scores.estimates))]
        name, variance = self.name, self.variance(paired, scores)
        absent = not any(gaps) and not _rounded(np.sqrt(variance.value), noise)
        if self.name == "corrected_t" and not _rounded(np.sqrt(variance.value), 1e4 * noise):
            name, variance = name if absent else "calibrated_t", variances.calibrated(paired, scores)
        error, freedom = _rounded(np.sqrt(variance.value), noise), float(variance.freedom[0])
        found = Difference(
            method=name,
            statistic=gaps[1] / error if error else None,
            details={"standard_error": error, "degrees_of_freedom": freedom},
            law=Student(min(gaps), max(gaps), error, freedom),
            limit=scores.metric.limits[1] - scores.metric.limits[0],
            absent=absent,
        )
        if self.name != "mcnemar":
            return found
        assert isinstance(scores.metric, RowMetric)
        first, second = scores.metric.terms(effects.view)
        wins, losses = int((first > second).sum()), int((first < second).sum())
        return evolve(found, law=Discordance(wins, losses, len(first)), statistic=float(min(wins, losses)))

    def _effects(self, scores: Scores) -> Effects | str:
        if self.withheld:
            return self.withheld
        effects = Effects.of(scores, self.by_time)
        return effects if effects.units > 1 else "only one row, group or time was tested"


def _rounded(values: Array, noise: float) -> float:
    return float(values[0]) if abs(values[0]) > noise else 0.0
