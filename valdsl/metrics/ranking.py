"""Metrics of how rows are ordered. With more than two classes: the mean of each against the rest."""

import numpy as np

from valdsl.arrays import Array
from valdsl.metrics.metric import Metric, present
from valdsl.metrics.predictions import Predictions
from valdsl.metrics.subsets import Subsets


class RankingMetric(Metric):
    task = "classification"
    output = "ranking"

    def _score(self, view: Predictions, subsets: Subsets) -> Array:
        def one_class(scores: Array, is_member: Array) -> Array:
            levels, width = subsets.levels(scores)
            return self._area(
                subsets.tally(levels, width, is_member), subsets.tally(levels, width, ~is_member)
            )

        members = [view.truth == code for code in view.target.ranked_classes]
        areas = [list(map(one_class, columns.T, members)) for columns in present(view.ranking)]
        return np.asarray(np.mean(areas, axis=1))

    def _area(self, positives: Array, negatives: Array) -> Array:
        """From the weight of each class at each level of the score, lowest first."""
        raise NotImplementedError


class RocAuc(RankingMetric):
    """The chance that a positive row is ranked above a negative one."""

    name = "roc_auc"

    def _area(self, positives: Array, negatives: Array) -> Array:
        so_far = np.cumsum(negatives, axis=1)
        beaten = np.einsum("sl,sl->s", positives, so_far) - np.einsum("sl,sl->s", positives, negatives) / 2
        return np.asarray(beaten / (positives.sum(axis=1) * so_far[:, -1]))


class AveragePrecision(RankingMetric):
    """The mean precision at the rank of each positive row."""

    name = "average_precision"
    needs_positive = True

    def _area(self, positives: Array, negatives: Array) -> Array:
        positives, negatives = positives[:, ::-1], negatives[:, ::-1]
        found = np.cumsum(positives, axis=1)
        precision = np.where(positives > 0, found / (found + np.cumsum(negatives, axis=1)), 0)
        return np.asarray((positives * precision).sum(axis=1) / found[:, -1])
