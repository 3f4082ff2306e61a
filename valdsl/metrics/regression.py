"""Metrics of predicted numbers."""

import math

import numpy as np

from valdsl.arrays import Array
from valdsl.metrics.metric import Metric, RowMetric, present
from valdsl.metrics.predictions import Predictions
from valdsl.metrics.subsets import Segments, Subsets


class Mse(RowMetric):
    """The mean squared error."""

    name = "mse"
    task = "regression"
    has_units = True

    def terms(self, view: Predictions) -> Array:
        errors = present(view.value) - view.truth
        return np.asarray(np.square(errors, out=errors))

    def chance_mean(self, view: Predictions) -> Array:
        centre = np.average(view.truth, weights=view.weights)
        spreads = np.square(view.truth - centre) + np.square(present(view.value) - centre)
        return np.asarray(np.average(spreads, axis=1, weights=view.weights))


class Rmse(Mse):
    """The root of the mean squared error."""

    name = "rmse"

    def from_mean(self, mean: Array) -> Array:
        return np.sqrt(mean)


class Mae(RowMetric):
    """The mean absolute error."""

    name = "mae"
    task = "regression"
    has_units = True

    def _scale(self, truth: Array) -> Array:
        return np.ones(len(truth))

    def terms(self, view: Predictions) -> Array:
        return np.asarray(np.abs(present(view.value) - view.truth) / self._scale(view.truth))

    def chance_mean(self, view: Predictions) -> Array:
        # Running sums over the sorted targets give each prediction's distance to them all.
        shares = np.ones(len(view.truth)) if view.weights is None else view.weights
        order, centre = np.argsort(view.truth), np.median(view.truth)
        truth, value = view.truth[order] - centre, present(view.value) - centre
        mass = (shares / shares.sum() / self._scale(view.truth))[order]
        below, moment = (np.append(0, np.cumsum(each)) for each in (mass, mass * truth))
        at = np.searchsorted(truth, value)
        distances = value * (2 * below[at] - below[-1]) - (2 * moment[at] - moment[-1])
        return np.asarray(np.average(distances, axis=1, weights=shares))


class Mape(Mae):
    """The mean absolute error as a fraction of the true value."""

    name = "mape"
    has_units = False

    def _scale(self, truth: Array) -> Array:
        return np.asarray(np.maximum(np.abs(truth), np.finfo(float).eps))


class R2(Metric):
    """The share of the target's variance that is explained."""

    name = "r2"
    task = "regression"
    limits = (-math.inf, 1)

    def _score(self, view: Predictions, subsets: Subsets) -> Array:
        error = subsets.mean(np.square(present(view.value) - view.truth))
        # Measured from a value of their own, equal targets have a variance of exactly 0.
        own = subsets.bounds[subsets.segment_of_entry] if isinstance(subsets, Segments) else 0
        shifted = view.truth - view.truth[own]
        variance = subsets.mean(np.square(shifted)) - np.square(subsets.mean(shifted))
        return np.where(variance > 0, 1 - error / variance, np.nan)
