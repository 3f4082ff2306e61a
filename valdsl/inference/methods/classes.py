"""What the counts of classes say about how far a score can be trusted."""

from functools import cached_property

import numpy as np

from valdsl.arrays import Array
from valdsl.metrics import Metric, Predictions
from valdsl.metrics.labels import (
    Accuracy,
    BalancedAccuracy,
    CountMetric,
    Counts,
    F1Macro,
    Kappa,
    LabelMetric,
    Mcc,
    Precision,
)
from valdsl.metrics.metric import present
from valdsl.metrics.ranking import RankingMetric, RocAuc


class Classes:
    """For a metric of predicted classes or of ranks. Arrays have one value per candidate."""

    def __init__(self, metric: Metric, view: Predictions, rows: float, refitted: bool) -> None:
        self.metric, self.view, self.rows, self.refitted = metric, view, rows, refitted
        self.actual = self._shares(view.truth)

    def _shares(self, codes: Array) -> Array:
        counts = np.bincount(codes, self.view.weights, self.view.target.class_count)
        return np.asarray(counts / counts.sum())

    @cached_property
    def predicted(self) -> Array:
        return np.array([self._shares(value) for value in present(self.view.value)])

    def chance(self) -> Array:
        """The score of the same predictions, dealt out to rows at random."""
        metric, ranked = self.metric, self.view.target.ranked_classes
        if isinstance(metric, RankingMetric):
            level = 0.5 if isinstance(metric, RocAuc) else self.actual[list(ranked)].mean()
            return np.full(self.view.candidates, level)
        counts = Counts(self.actual[None], self.predicted, self.actual * self.predicted)
        if isinstance(metric, Accuracy):
            return counts.chance if metric.maximise else 1 - counts.chance
        assert isinstance(metric, CountMetric)
        scores = metric.from_counts(counts)
        return scores[..., ranked[0]] if metric.needs_positive else scores

    @cached_property
    def shortfall(self) -> Array:
        """[candidates, classes]: how many times more often a class occurs than it is predicted, from 1.

        Every training row of a class moves its threshold, but only the rows beyond the threshold show it.
        """
        if not (self.refitted and isinstance(self.metric, LabelMetric)):
            return np.ones((self.view.candidates, len(self.actual)))
        return np.asarray(
            np.fmax(self.actual / np.maximum(self.predicted, np.sqrt(self.actual / self.rows)), 1)
        )

    def support(self, less_shortfall: bool = True) -> Array:
        """How many of the rows the score rests on."""
        metric, shares = self.metric, self.actual[self.actual > 0]
        share: Array | float = 1.0
        if metric.needs_positive and self.view.target.class_count == 2:
            (positive,) = self.view.target.ranked_classes
            share = self.actual[positive] / (self.shortfall[:, positive] if less_shortfall else 1)
            share = self.predicted[:, positive] if isinstance(metric, Precision) else share
        elif isinstance(metric, RankingMetric | BalancedAccuracy | F1Macro):
            share = len(shares) ** 2 / (1 / shares).sum()
        elif isinstance(metric, Mcc | Kappa):
            share = 2 * (1 - shares @ shares)
        return np.asarray(np.maximum(self.rows * share, np.ones(self.view.candidates)))
