"""Fitting a step as a scikit-learn pipeline would."""

from contextlib import nullcontext
from typing import Any, Self

import numpy as np
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin

from valdsl.arrays import Array, Estimator, Features
from valdsl.fitting.fold import Fold
from valdsl.models.parameters import is_a
from valdsl.models.step import Step
from valdsl.models.traits import is_sampler


def fit_transformer(step: Step, fold: Fold) -> tuple[Estimator, Fold]:
    """The fitted step, and the fold as the next step gets it."""
    fitted = step.fresh()
    if is_sampler(fitted):
        train, y = fitted.fit_resample(fold.train, fold.y)
        return fitted, Fold(fold.table, train, fold.asked, np.asarray(y), None)
    # Not `fit` and then `transform`, which would let `TargetEncoder` leak the target.
    if hasattr(fitted, "fit_transform"):
        train = fitted.fit_transform(fold.train, fold.y)
    else:
        fitted.fit(fold.train, fold.y)
        train = fitted.transform(fold.train)
    return fitted, fold.transformed(train, fitted.transform(fold.asked))


def fit_predictor(step: Step, fold: Fold, is_finite: bool = False) -> Estimator:
    """`is_finite` vouches for the features, which then need no check."""
    with config_context(assume_finite=True) if is_finite else nullcontext():
        return _fit_predictor(step, fold)


def _fit_predictor(step: Step, fold: Fold) -> Estimator:
    fitted = step.fresh()
    if step.needs_coded_labels:
        fitted = CodedLabels(fitted)
    if fold.weights is None or is_a(fitted, "FrozenEstimator"):
        fitted.fit(fold.train, fold.y)
    else:
        fitted.fit(fold.train, fold.y, sample_weight=fold.weights)
    return fitted


class CodedLabels(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Lets a classifier that takes only the labels 0 to K-1 work with the target's own."""

    def __init__(self, estimator: Estimator) -> None:
        self.estimator = estimator

    def fit(self, X: Features, y: Array, **options: Any) -> Self:
        self.classes_, codes = np.unique(y, return_inverse=True)
        self.estimator.fit(X, codes, **options)
        return self

    def predict(self, X: Features, **options: Any) -> Array:
        return np.asarray(self.classes_[self.estimator.predict(X, **options)])

    def predict_proba(self, X: Features, **options: Any) -> Array:
        return np.asarray(self.estimator.predict_proba(X, **options))
