"""The Diebold-Mariano test."""

import numpy as np

from valdsl import stats
from valdsl.inference.comparing.checks import BARE
from valdsl.inference.comparing.finding import Finding, Pair, mean_gap
from valdsl.inference.comparing.test import Test
from valdsl.inference.comparing.units import times
from valdsl.inference.setting import Setting
from valdsl.metrics import RowMetric


class DieboldMariano(Test):
    """The test of two forecasts' losses, averaged per time value."""

    name = "diebold_mariano"
    reference = "Diebold and Mariano (1995); Harvey, Leybourne and Newbold (1997)"

    def mismatch(self, setting: Setting) -> tuple[str, str] | None:
        may_be_timed = setting.timed or setting.rows is None
        if not (setting.shape.kind == "rolling" or (setting.shape.kind == "holdout" and may_be_timed)):
            return "needs test rows in time order", f"use `rolling`, or {BARE}"
        if setting.metric and not isinstance(setting.metric, RowMetric):
            hint = f"give it one with `metric=`, such as `mse` or `brier`, or {BARE}"
            return f"needs a loss for each row, and `{setting.metric}` has none", hint
        return None

    def find(self, pair: Pair) -> Finding:
        metric, view, horizon = pair.scores.metric, pair.view, pair.scores.shape.lag + 1
        assert isinstance(metric, RowMetric)
        time, weights = times(view), np.ones(len(view.rows)) if view.weights is None else view.weights
        sizes = np.bincount(time, weights)
        sums = np.array([np.bincount(time, terms * weights) for terms in metric.terms(view)])
        first, second = losses = sums[:, sizes > 0] / sizes[sizes > 0]
        if len(first) <= horizon:
            return Finding.withheld(self.name, f"no more times were tested than the horizon of {horizon:,}")
        if not np.isfinite(losses).all():
            return Finding.withheld(self.name, "a loss is undefined")
        outcome = stats.diebold_mariano(first, second, horizon, alternative=self.alternative)
        return Finding(self.name, outcome, mean_gap(first, second))

    def confirm(self, pair: Pair, finding: Finding) -> Finding:
        """The default has the same name, but allows for errors that persist beyond the horizon."""
        return Finding.of_default(pair, self.alternative)
