"""The one number that a design gives for a metric."""

import numpy as np

from valdsl.arrays import Array
from valdsl.designs import Shape
from valdsl.inference.evidence import Evidence
from valdsl.metrics import Metric, Predictions, RowMetric
from valdsl.metrics.ranking import RankingMetric

_IN_BAG, _OUT_OF_BAG = 0.632, 0.368


def is_pooled(metric: Metric, shape: Shape) -> bool:
    """Pooling ranks from different fits gives a useless model an AUC of 0 under `loo`, so only on request."""
    return metric.pooled or (shape.pooled and not isinstance(metric, RankingMetric))


def is_mean_of_splits(metric: Metric, shape: Shape) -> bool:
    return shape.estimator == "oob" and not is_pooled(metric, shape)


def estimate(metric: Metric, evidence: Evidence, scores: Array | None = None) -> Array:
    """One value per candidate. `scores` saves computing `metric.per_split` again."""
    shape = evidence.shape
    if shape.needs_row_loss:
        assert isinstance(metric, RowMetric)
        return metric.from_mean(_from_row_losses(metric, evidence))
    if shape.scores_all_rows:
        return _from_all_rows(metric, evidence)
    if is_pooled(metric, shape):
        return metric.overall(evidence.tested)
    return np.asarray((metric.per_split(evidence.tested) if scores is None else scores).mean(axis=1))


def _from_all_rows(metric: Metric, evidence: Evidence) -> Array:
    everything = evidence.extra
    assert everything is not None
    on_all: Array = metric.per_split(everything).mean(axis=1)
    if evidence.full_fit is None:
        return on_all
    rows, size = everything.rows[: everything.bounds[1]], everything.bounds[1]
    drawn = [
        size * number + np.searchsorted(rows, split.train) for number, split in enumerate(evidence.splits)
    ]
    samples = everything.at(np.concatenate(drawn), np.append(0, np.cumsum(evidence.train_sizes)))
    return np.asarray(metric.overall(evidence.full_fit) + on_all - metric.per_split(samples).mean(axis=1))


def _from_row_losses(metric: RowMetric, evidence: Evidence) -> Array:
    left_out = _leave_one_out(metric, metric.view(evidence.tested), evidence.splits.rows.positions)
    if evidence.full_fit is None:
        return left_out
    full_fit = metric.view(evidence.full_fit)
    apparent: Array = np.average(metric.terms(full_fit), axis=1, weights=full_fit.weights)
    point632: Array = _OUT_OF_BAG * apparent + _IN_BAG * left_out
    if evidence.shape.estimator == "point632":
        return point632
    to_loss = -metric.sign
    room = to_loss * (metric.chance_mean(full_fit) - apparent)
    overfit = np.minimum(to_loss * (left_out - apparent), room)
    rate = np.divide(overfit, room, out=np.zeros_like(room), where=overfit > 0)
    return np.asarray(point632 + to_loss * overfit * _OUT_OF_BAG * _IN_BAG * rate / (1 - _OUT_OF_BAG * rate))


def _leave_one_out(metric: RowMetric, view: Predictions, positions: Array) -> Array:
    """The mean over rows of each row's mean term, in the samples that left it out."""
    rows, first, of_entry, times = np.unique(
        view.rows, return_index=True, return_inverse=True, return_counts=True
    )
    means = np.array([np.bincount(of_entry, terms) for terms in metric.terms(view)]) / times
    copies = np.bincount(positions)[rows]  # more than one inside another bootstrap
    return np.asarray(
        np.average(means, axis=1, weights=copies * (1 if view.weights is None else view.weights[first]))
    )
