"""A way to put an interval on estimates, and to test the difference of two."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from attrs import frozen
from scipy import special

from valdsl.arrays import Array
from valdsl.inference.methods import intervals, variances
from valdsl.inference.methods.difference import Difference, ScoreTest
from valdsl.inference.methods.effects import Effects
from valdsl.inference.methods.variances import Variance
from valdsl.inference.scores import Scores
from valdsl.metrics import Metric
from valdsl.stats.rounding import TOLERANCE

# Slopes are found by finite differences, which leave more than rounding does.
_NUMERICAL = 1e-8
_UNDEFINED = "a score is undefined, on all tested rows or on most of them"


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
    variance: Callable[[Effects], Variance] = variances.one_test_set
    by_time: bool = False

    @np.errstate(all="ignore")
    def estimates(self, scores: Scores, level: float = 0.95) -> list[Spread]:
        effects = self._effects(scores)
        if isinstance(effects, str):
            return [Spread(withheld=effects)] * len(scores.estimates)
        ends, variance = self._around(scores.metric, effects, level)
        ends = intervals.hull(*(ends + (reading - effects.centres) for reading in effects.readings))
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
        if not np.isfinite(effects.readings).all():
            return Difference(method=self.name, withheld=_UNDEFINED)
        return self._compare(scores, effects.paired())

    def _effects(self, scores: Scores) -> Effects | str:
        if self.withheld:
            return self.withheld
        effects = Effects.of(scores, self.by_time)
        if effects.unit_of_entry.any() and effects.units > 1:
            return effects
        unit = "time" if self.by_time else "row" if effects.view.target.groups is None else "group"
        return f"only one {unit} was tested, which cannot show how much scores vary"

    def _around(self, metric: Metric, effects: Effects, level: float) -> tuple[Array, Variance]:
        variance = self.variance(effects)
        return intervals.around(metric, effects, variance, level), variance

    def _compare(self, scores: Scores, paired: Effects) -> Difference:
        return self._t_test(scores, paired, self.variance(paired), paired.readings[:, 0])

    def _t_test(self, scores: Scores, paired: Effects, variance: Variance, readings: Array) -> Difference:
        gaps = [rounded(reading, scores) for reading in readings]
        error, freedom = rounded(np.sqrt(variance.value[0]), scores), float(variance.freedom[0])
        if not math.isfinite(error):
            return Difference(method=self.name, withheld=_UNDEFINED)
        absent, grain = not error and not any(gaps), float(paired.grain[0])
        if error <= _NUMERICAL * max(map(abs, gaps)):
            # The same on every unit: as sure as that many wins in a row.
            error = max(map(abs, gaps)) / math.sqrt(min(paired.support[0], paired.units))
            grain = grain and max(grain, 1 / paired.units)
        # Rows that differ may be so rare that none was seen. That doubt does not rest on a variance.
        grain *= float(special.ndtri(0.975) / special.stdtrit(freedom, 0.975)) ** 2
        slope = 0.0 if absent else float(variances.growth(paired, variance)[0])
        law = ScoreTest(
            least=min(gaps),
            most=max(gaps),
            error=error,
            freedom=freedom,
            downwards=max(grain, -slope),
            upwards=max(grain, slope),
        )
        nearest = min(max(law.least, 0.0), law.most)
        return Difference(
            method=self.name,
            statistic=nearest / error if error else 0.0,
            details={"standard_error": error} | ({"df": freedom} if freedom < math.inf else {}),
            law=law,
            limit=scores.metric.limits[1] - scores.metric.limits[0],
            absent=absent,
        )


def rounded(value: float, scores: Scores) -> float:
    """Exactly 0 where only rounding says otherwise."""
    return 0.0 if abs(value) <= TOLERANCE * np.abs(scores.estimates).max() else float(value)
