"""What every metric has in common."""

import math
from typing import ClassVar

import numpy as np
from attrs import field, frozen

from valdsl.arrays import Array
from valdsl.metrics.by_group import by_group
from valdsl.metrics.predictions import Output, Predictions, Task
from valdsl.metrics.subsets import Segments, Subsets
from valdsl.terms import Term, argument, flag
from valdsl.terms.kinds import one_of


@frozen(kw_only=True)
class Metric(Term):
    """Scores are arrays of [candidates, subsets], with NaN where a score is undefined."""

    task: ClassVar[Task | None]
    output: ClassVar[Output] = "value"
    maximise: ClassVar[bool] = True
    limits: ClassVar[tuple[float, float]] = (0, 1)
    # Whether it is about the positive one of two classes.
    needs_positive: ClassVar[bool] = False
    # Whether it is in the target's units, and so cannot be averaged over data sets.
    has_units: ClassVar[bool] = False

    pooled: bool = field(default=False, metadata=flag("Score all test predictions together"))
    unit: str = field(
        default="row",
        metadata=argument(one_of("row", "group"), "With group, score each group's mean prediction"),
    )

    @property
    def sign(self) -> int:
        """Times a score, higher is better."""
        return 1 if self.maximise else -1

    @property
    def reads(self) -> frozenset[Output]:
        averaged = self.unit == "group" and self.task != "regression"
        return frozenset({self.output, "proba"} if averaged else {self.output})

    def view(self, predictions: Predictions) -> Predictions:
        """The predictions as this metric's arguments make it see them."""
        return by_group(predictions) if self.unit == "group" else predictions

    def over(self, view: Predictions, subsets: Subsets) -> Array:
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            return self._score(view, subsets)

    def per_split(self, predictions: Predictions) -> Array:
        view = self.view(predictions)
        return self.over(view, Segments(view.bounds, view.weights))

    def overall(self, predictions: Predictions) -> Array:
        """One score per candidate, for all splits together."""
        view = self.view(predictions)
        return self.over(view, Segments(view.bounds[[0, -1]], view.weights))[:, 0]

    def _score(self, view: Predictions, subsets: Subsets) -> Array:
        raise NotImplementedError


@frozen(kw_only=True)
class RowMetric(Metric):
    """A mean of one term per row, or a rising function of that mean."""

    maximise: ClassVar[bool] = False
    limits: ClassVar[tuple[float, float]] = (0, math.inf)
    # Whether every term is 0 or 1.
    is_proportion: ClassVar[bool] = False

    def terms(self, view: Predictions) -> Array:
        """[candidates, entries]"""
        raise NotImplementedError

    def from_mean(self, mean: Array) -> Array:
        return mean

    def chance_mean(self, view: Predictions) -> Array:
        """Per candidate, the mean term over all pairs of a target and a prediction."""
        raise NotImplementedError

    def _score(self, view: Predictions, subsets: Subsets) -> Array:
        return self.from_mean(subsets.mean(self.terms(view)))


def present(output: Array | None) -> Array:
    """An output that the metric's `reads` made sure of."""
    assert output is not None
    return output
