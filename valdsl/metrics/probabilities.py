"""Losses of predicted probabilities."""

import numpy as np

from valdsl.arrays import Array
from valdsl.metrics.metric import RowMetric, present
from valdsl.metrics.predictions import Predictions


class ProbabilityLoss(RowMetric):
    task = "classification"
    output = "proba"

    def _by_class(self, proba: Array) -> Array:
        """The loss that each prediction would have if each class were the true one."""
        raise NotImplementedError

    def terms(self, view: Predictions) -> Array:
        return self._by_class(present(view.proba))[:, np.arange(len(view.truth)), view.truth]

    def chance_mean(self, view: Predictions) -> Array:
        shares = np.bincount(view.truth, view.weights, view.target.class_count)
        expected = self._by_class(present(view.proba)) @ (shares / shares.sum())
        return np.asarray(np.average(expected, axis=1, weights=view.weights))


class LogLoss(ProbabilityLoss):
    """The mean negative log of the true class's probability."""

    name = "log_loss"

    def _by_class(self, proba: Array) -> Array:
        if proba.shape[-1] == 2:  # as scikit-learn's scorer, which reads only the second column
            proba = np.concatenate([1 - proba[..., 1:], proba[..., 1:]], axis=-1)
        smallest = np.finfo(float).eps
        return np.asarray(-np.log(np.clip(proba, smallest, 1 - smallest)))


class Brier(ProbabilityLoss):
    """The mean squared error of the probabilities: of one of two classes, or summed over more."""

    name = "brier"
    limits = (0, 2)

    def _by_class(self, proba: Array) -> Array:
        if proba.shape[-1] == 2:
            return np.asarray(np.square(proba[..., 1:] - [0, 1]))
        return np.asarray(np.square(proba).sum(-1, keepdims=True) - np.square(proba) + np.square(1 - proba))
