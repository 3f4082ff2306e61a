"""How much each prediction moves a score, to first order.

Any metric then acts as a sum over predictions, so each design needs just one variance formula.
"""

from functools import singledispatch

import numpy as np

from valdsl.arrays import Array
from valdsl.metrics import Metric, Predictions, RowMetric, Segments
from valdsl.metrics.labels import CountMetric, Counts
from valdsl.metrics.metric import present
from valdsl.metrics.ranking import AveragePrecision, RankingMetric, RocAuc
from valdsl.metrics.regression import R2

_STEP = 1e-6


@singledispatch
def influence(metric: Metric, view: Predictions, segments: Segments) -> Array | None:
    """[candidates, entries]: the slope of each segment's score in each entry's weight, where known."""
    return None


@influence.register
def _of_mean(metric: RowMetric, view: Predictions, segments: Segments) -> Array:
    terms = metric.terms(view)
    means = segments.mean(terms)
    rise = metric.from_mean(means * (1 + _STEP)) - metric.from_mean(means * (1 - _STEP))
    slopes = _ratio(rise, 2 * _STEP * means * segments.sizes)
    return np.asarray((terms - spread_out(means, segments)) * spread_out(slopes, segments))


@influence.register
def _of_r2(metric: R2, view: Predictions, segments: Segments) -> Array:
    errors = np.square(present(view.value) - view.truth)
    squares = np.square(view.truth - spread_out(segments.mean(view.truth), segments))
    total = spread_out(segments.sum(squares), segments)
    return np.asarray((spread_out(segments.sum(errors), segments) * squares / total - errors) / total)


@influence.register
def _of_counts(metric: CountMetric, view: Predictions, segments: Segments) -> Array:
    counts, value = Counts.of(view, segments), present(view.value)
    actual, predicted, hits = (_slopes(metric, view, counts, name) for name in Counts._fields)
    candidate, segment = np.arange(len(value))[:, None], segments.segment_of_entry
    as_true = candidate, segment, view.truth
    return np.asarray(
        actual[as_true] + predicted[candidate, segment, value] + hits[as_true] * (value == view.truth)
    )


def _slopes(metric: CountMetric, view: Predictions, counts: Counts, name: str) -> Array:
    """The steps are relative, since a class that appears from nothing changes what macro means average."""
    tally = getattr(counts, name)

    def score(step: Array) -> Array:
        scores = metric.from_counts(counts._replace(**{name: tally * (1 + step)}))
        return scores[..., view.target.ranked_classes[0]] if metric.needs_positive else scores

    rises = [score(step) - score(-step) for step in _STEP * np.eye(view.target.class_count)]
    return _ratio(np.stack(rises, axis=-1), 2 * _STEP * tally)


@influence.register
def _of_ranks(metric: RankingMetric, view: Predictions, segments: Segments) -> Array:
    slopes = {RocAuc: _auc_slopes, AveragePrecision: _precision_slopes}[type(metric)]

    def one_class(scores: Array, is_member: Array) -> Array:
        levels, width = segments.levels(scores)
        of_members, of_others = slopes(
            *(segments.tally(levels, width, side) for side in (is_member, ~is_member))
        )
        cells = segments.segment_of_entry * width + levels
        return np.asarray(np.where(is_member, of_members.take(cells), of_others.take(cells)))

    members = [view.truth == code for code in view.target.ranked_classes]
    by_class = [list(map(one_class, columns.T, members)) for columns in present(view.ranking)]
    return np.asarray(np.mean(by_class, axis=1))


def _auc_slopes(positives: Array, negatives: Array) -> tuple[Array, Array]:
    """DeLong's placements, at each level of the score."""
    members, others = positives.sum(axis=1, keepdims=True), negatives.sum(axis=1, keepdims=True)
    beats = (np.cumsum(negatives, axis=1) - negatives / 2) / others
    beaten = 1 - (np.cumsum(positives, axis=1) - positives / 2) / members
    area = (positives * beats).sum(axis=1, keepdims=True) / members
    return (beats - area) / members, (beaten - area) / others


def _precision_slopes(positives: Array, negatives: Array) -> tuple[Array, Array]:
    found, passed = (np.cumsum(side[:, ::-1], axis=1)[:, ::-1] for side in (positives, positives + negatives))
    precision, members = _ratio(found, passed), found[:, :1]
    area = (positives * precision).sum(axis=1, keepdims=True) / members
    # A row also counts in the precision of every positive row at or below it.
    reach = _ratio(positives, passed)
    gained, lost = np.cumsum(reach, axis=1), np.cumsum(reach * precision, axis=1)
    return (precision - area + gained - lost) / members, -lost / members


def spread_out(values: Array, segments: Segments) -> Array:
    """Each segment's value, at each of its entries."""
    return np.repeat(values, np.diff(segments.bounds), axis=-1)


def _ratio(top: Array, bottom: Array) -> Array:
    return np.where(bottom == 0, 0.0, top / bottom)
