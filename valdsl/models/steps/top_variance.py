"""The `TopVariance` step."""

import warnings
from typing import Any, Self

import numpy as np
from scipy import sparse

from valdsl.arrays import Features
from valdsl.models.steps.selector import Selector, as_numbers, best_first


class TopVariance(Selector):
    """The k columns of highest variance. Missing cells are left out of the variance."""

    def __init__(self, k: int = 100) -> None:
        self.k = k

    def fit(self, X: Features, y: object = None) -> Self:
        self._check_k()
        X = as_numbers(self._learn_columns(X))
        if sparse.issparse(X):
            from sklearn.utils.sparsefuncs import mean_variance_axis

            self.variances_ = mean_variance_axis(X, axis=0)[1]
        else:
            with warnings.catch_warnings(action="ignore"):  # an empty column has none, and comes last
                self.variances_ = np.nanvar(X, axis=0) if np.isnan(X).any() else X.var(axis=0)
        self.kept_ = np.sort(best_first(self.variances_)[: self.k])
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
