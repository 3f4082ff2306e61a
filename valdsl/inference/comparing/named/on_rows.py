"""What the tests of one prediction per row have in common."""

from typing import ClassVar

import numpy as np

from valdsl.inference.comparing.checks import BARE
from valdsl.inference.comparing.finding import Finding, Pair
from valdsl.inference.comparing.test import Test
from valdsl.inference.setting import Setting
from valdsl.metrics import Metric, Predictions

TESTED_TWICE = "some rows were tested more than once"


class RowTest(Test):
    # The metric that it is a test of. A subclass of that metric will do.
    implies: ClassVar[type[Metric]]

    def metric_for(self, first: Metric) -> Metric:
        return self.metric or (first if isinstance(first, self.implies) else self.implies(unit=first.unit))

    def mismatch(self, setting: Setting) -> tuple[str, str] | None:
        shape = setting.shape
        if setting.task == "regression":
            return "is a test of classifiers, and these models predict numbers", BARE
        if self.metric and not isinstance(self.metric, self.implies):
            return f"tests `{self.implies.name}`, not `{self.metric}`", f"{BARE} and the metric"
        if shape.repeats > 1 or (shape.kind in ("subsample", "bootstrap") and shape.splits != 1):
            return (
                "needs one prediction per row, and the design tests rows again",
                f"{BARE}, or use `holdout`",
            )
        return None

    def dependence(self, setting: Setting) -> str | None:
        by_group = setting.metric is not None and setting.metric.unit == "group"
        if setting.groups is not None and not by_group:
            return f"treats the rows as independent, though they come in {setting.groups:,} groups"
        if setting.timed or setting.shape.kind == "rolling":
            return "treats the rows as independent, though they follow one another in time"
        if setting.shape.splits != 1:
            return "treats all predictions as one model's, though they come from fits on overlapping rows"
        return "counts every row alike, though the rows have weights" if setting.weighted else None

    def find(self, pair: Pair) -> Finding:
        view = pair.view
        if is_tested_twice(view):
            return Finding.withheld(self.name, TESTED_TWICE)
        return self._on_rows(pair.scores.metric, view)

    def _on_rows(self, metric: Metric, view: Predictions) -> Finding:
        raise NotImplementedError


def is_tested_twice(view: Predictions) -> bool:
    """Overlapping windows and given splits can do so, which a design's shape does not tell."""
    return bool(np.bincount(view.rows).max() > 1)
