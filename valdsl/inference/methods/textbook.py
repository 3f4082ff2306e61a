"""Published tests that serve as defaults. Each hands over to one of ours where it is known to fail."""

import math

import numpy as np
from attrs import evolve, frozen

from valdsl import stats
from valdsl.arrays import Array
from valdsl.inference.methods import intervals, overlap, variances
from valdsl.inference.methods.difference import Difference
from valdsl.inference.methods.discordance import Discordance
from valdsl.inference.methods.effects import Effects
from valdsl.inference.methods.method import Method, rounded
from valdsl.inference.methods.variances import Variance
from valdsl.inference.scores import Scores
from valdsl.metrics import Metric, RowMetric
from valdsl.metrics.metric import present
from valdsl.stats.counts import agreement

_FEWEST_PER_CLASS = 30


@frozen(kw_only=True)
class CorrectedT(Method):
    fallback: Method

    def _around(self, metric: Metric, effects: Effects, level: float) -> tuple[Array, Variance]:
        """A few folds can agree by luck, and stratified ones hide how much the class shares vary."""
        ends, variance = super()._around(metric, effects, level)
        floor = intervals.around(metric, effects, overlap.least_overlapping(effects), level)
        return intervals.hull(ends, np.where(np.isnan(floor), ends, floor)), variance

    def _compare(self, scores: Scores, paired: Effects) -> Difference:
        variance, gap = self.variance(paired), abs(paired.centres[0])
        by_units = np.sqrt(variances.between_units(paired).value[0])
        constant = not rounded(np.sqrt(variance.value[0]), scores)
        if constant or paired.below_chance[0] > max(by_units, gap / 3):
            found = self.fallback._compare(scores, paired)
            return found if rounded(gap, scores) else evolve(found, method=self.name, absent=True)
        return self._t_test(scores, paired, variance, paired.centres)


@frozen(kw_only=True)
class McNemar(Method):
    def _around(self, metric: Metric, effects: Effects, level: float) -> tuple[Array, Variance]:
        ends = intervals.modified_wilson(effects.centres, effects.support, level)
        return ends, variances.between_units(effects)

    def _compare(self, scores: Scores, paired: Effects) -> Difference:
        assert isinstance(scores.metric, RowMetric)
        terms = scores.metric.terms(paired.view)
        wins, losses = int((terms[0] > terms[1]).sum()), int((terms[0] < terms[1]).sum())
        return Difference(
            method=self.name,
            statistic=float(min(wins, losses)),
            details={"table": agreement(*(terms if scores.metric.maximise else 1 - terms)).tolist()},
            law=Discordance(wins, losses, terms.shape[1]),
            limit=1.0,
            absent=not wins + losses,
        )


@frozen(kw_only=True)
class DeLong(Method):
    fallback: Method

    def _compare(self, scores: Scores, paired: Effects) -> Difference:
        view = paired.view
        positive = view.truth == view.target.ranked_classes[0]
        if view.target.class_count == 2 and np.bincount(positive, minlength=2).min() >= _FEWEST_PER_CLASS:
            error = stats.delong(positive, *present(view.ranking)[..., 0]).details["standard_error"]
            if error or not rounded(paired.centres[0], scores):
                return self._t_test(
                    scores, paired, Variance.of(np.array([error**2]), math.inf), paired.centres
                )
        found = self.fallback._compare(scores, paired)
        return evolve(found, method=self.name) if found.absent else found
