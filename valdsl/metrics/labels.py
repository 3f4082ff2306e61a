"""Metrics of predicted classes. As in scikit-learn, a ratio of 0 to 0 counts as 0."""

from typing import ClassVar, NamedTuple

import numpy as np
from attrs import evolve, field, frozen

from valdsl.arrays import Array
from valdsl.metrics.metric import Metric, RowMetric, present
from valdsl.metrics.predictions import Output, Predictions
from valdsl.metrics.subsets import Segments, Subsets
from valdsl.terms import argument
from valdsl.terms.kinds import PROBABILITY


@frozen(kw_only=True)
class LabelMetric(Metric):
    task = "classification"
    threshold: float | None = field(
        default=None, metadata=argument(PROBABILITY, "Predict the positive class from this probability up")
    )

    @property
    def reads(self) -> frozenset[Output]:
        return super().reads if self.threshold is None else frozenset({"proba"})

    def view(self, predictions: Predictions) -> Predictions:
        view = super().view(predictions)
        if self.threshold is None:
            return view
        (positive,) = view.target.ranked_classes
        is_positive = present(view.proba)[..., positive] >= self.threshold
        return evolve(view, value=np.where(is_positive, positive, 1 - positive))


@frozen(kw_only=True)
class Accuracy(LabelMetric, RowMetric):
    """The share of rows predicted rightly."""

    name = "accuracy"
    maximise: ClassVar[bool] = True
    limits = (0, 1)
    is_proportion = True

    def terms(self, view: Predictions) -> Array:
        return np.equal(np.equal(present(view.value), view.truth), self.maximise).astype(float)

    def chance_mean(self, view: Predictions) -> Array:
        counts = Counts.of(view, Segments(view.bounds[[0, -1]], view.weights))
        return (counts.chance if self.maximise else 1 - counts.chance)[:, 0]


@frozen(kw_only=True)
class ErrorRate(Accuracy):
    """The share of rows predicted wrongly."""

    name = "error_rate"
    maximise = False


class Counts(NamedTuple):
    """The weight of each class: [candidates, subsets, classes]."""

    actual: Array
    predicted: Array
    hits: Array

    @classmethod
    def of(cls, view: Predictions, subsets: Subsets) -> "Counts":
        width, values = view.target.class_count, present(view.value)
        predicted = np.array([subsets.tally(value, width) for value in values])
        hits = np.array([subsets.tally(value, width, value == view.truth) for value in values])
        return cls(subsets.tally(view.truth, width)[None], predicted, hits)

    @property
    def agreement(self) -> Array:
        return np.asarray(self.hits.sum(-1) / self.actual.sum(-1))

    @property
    def chance(self) -> Array:
        return _coincidence(self.actual, self.predicted)

    @property
    def f1(self) -> Array:
        return _ratio(2 * self.hits, self.actual + self.predicted)


def _coincidence(first: Array, second: Array) -> Array:
    """The chance that a draw from each gives the same class."""
    return np.asarray((first * second).sum(-1) / (first.sum(-1) * second.sum(-1)))


def _ratio(top: Array, bottom: Array) -> Array:
    return np.where(bottom > 0, top / bottom, 0.0)


@frozen(kw_only=True)
class CountMetric(LabelMetric):
    def _score(self, view: Predictions, subsets: Subsets) -> Array:
        scores = self.from_counts(Counts.of(view, subsets))
        return scores[..., view.target.ranked_classes[0]] if self.needs_positive else scores

    def from_counts(self, counts: Counts) -> Array:
        raise NotImplementedError


class Precision(CountMetric):
    """The share of predicted positives that are positive."""

    name = "precision"
    needs_positive = True

    def from_counts(self, counts: Counts) -> Array:
        return _ratio(counts.hits, counts.predicted)


class Recall(CountMetric):
    """The share of positives that are found."""

    name = "recall"
    needs_positive = True

    def from_counts(self, counts: Counts) -> Array:
        return _ratio(counts.hits, counts.actual)


class F1(CountMetric):
    """The harmonic mean of precision and recall."""

    name = "f1"
    needs_positive = True

    def from_counts(self, counts: Counts) -> Array:
        return counts.f1


class F1Macro(CountMetric):
    """The mean F1 of the classes that occur or are predicted."""

    name = "f1_macro"

    def from_counts(self, counts: Counts) -> Array:
        return np.asarray(counts.f1.sum(-1) / (counts.actual + counts.predicted > 0).sum(-1))


class F1Weighted(CountMetric):
    """The mean F1, with each class weighted by its rows."""

    name = "f1_weighted"

    def from_counts(self, counts: Counts) -> Array:
        return np.asarray((counts.f1 * counts.actual).sum(-1) / counts.actual.sum(-1))


class BalancedAccuracy(CountMetric):
    """The mean recall of the classes that occur."""

    name = "balanced_accuracy"

    def from_counts(self, counts: Counts) -> Array:
        return np.asarray(_ratio(counts.hits, counts.actual).sum(-1) / (counts.actual > 0).sum(-1))


class Mcc(CountMetric):
    """Matthews' correlation of predicted and true classes."""

    name = "mcc"
    limits = (-1, 1)

    def from_counts(self, counts: Counts) -> Array:
        actual, predicted = (1 - _coincidence(side, side) for side in (counts.actual, counts.predicted))
        return _ratio(counts.agreement - counts.chance, np.sqrt(actual * predicted))


class Kappa(CountMetric):
    """Cohen's agreement beyond chance."""

    name = "kappa"
    limits = (-1, 1)

    def from_counts(self, counts: Counts) -> Array:
        return np.asarray((counts.agreement - counts.chance) / (1 - counts.chance))
