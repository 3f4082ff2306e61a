"""The `Screen` step."""

import warnings
from numbers import Real
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import entr

from valdsl.arrays import Array, Features
from valdsl.models.steps.selector import Selector, as_numbers, best_first, dense

_BINS = 10
_ROUNDING = 1e-12


class Screen(Selector):
    """The k features of highest F score, passing over any too like one already kept.

    Likeness is absolute correlation, and normalised mutual information over ten quantile bins.
    Without a `task`, a target of fractional numbers means regression.
    """

    def __init__(
        self, k: int = 20, max_correlation: float = 0.9, max_information: float = 1, task: str | None = None
    ) -> None:
        self.k = k
        self.max_correlation = max_correlation
        self.max_information = max_information
        self.task = task

    def fit(self, X: Features, y: Array) -> Self:
        self._check_k()
        for name in ("max_correlation", "max_information"):
            limit = getattr(self, name)
            self._require(name, isinstance(limit, Real) and 0 <= float(limit) <= 1, "a float from 0 to 1")
        tasks = (None, "classification", "regression")
        self._require("task", self.task in tasks, "a str among {'classification', 'regression'} or None")
        X = as_numbers(self._learn_columns(X))
        self.scores_ = self._f_scores(X, y)
        self.kept_ = np.sort(self._choose(X.tocsc() if sparse.issparse(X) else X))
        return self

    def _f_scores(self, X: Features, y: Array) -> Array:
        from sklearn.feature_selection import f_classif, f_regression
        from sklearn.utils.multiclass import type_of_target

        constant = dense(X.max(axis=0)).ravel() == dense(X.min(axis=0)).ravel()
        with warnings.catch_warnings(action="ignore"):  # of constant columns, which come last
            regression = self.task == "regression" if self.task else type_of_target(y) == "continuous"
            # Both scores subtract sums of squares, which loses the digits of a column far from 0.
            centred = X if sparse.issparse(X) else X - X.mean(axis=0)
            scores = (f_regression if regression else f_classif)(centred, y)[0]
        # A perfect predictor's residual is rounding error, of either sign.
        perfect = (scores < -1) | (scores > len(y) / _ROUNDING)
        return np.where(constant, np.nan, np.where(perfect, np.inf, scores))

    def _choose(self, X: Features) -> list[int]:
        kept: list[int] = []
        directions = np.empty((min(self.k, X.shape[1]), X.shape[0]))
        binned: list[Array] = []
        for position in best_first(self.scores_):
            column = dense(X[:, [position]]).ravel()
            direction = _direction(column)
            if (np.abs(directions[: len(kept)] @ direction) > self.max_correlation + _ROUNDING).any():
                continue
            if self.max_information < 1:
                bins = _bins(column)
                if any(_information(bins, other) > self.max_information + _ROUNDING for other in binned):
                    continue
                binned.append(bins)
            directions[len(kept)] = direction
            kept.append(position)
            if len(kept) == self.k:
                break
        return kept

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def _direction(column: Array) -> Array:
    """Centred and of length 1, so that a dot product is a correlation. A constant correlates with nothing."""
    if column.min() == column.max():
        return np.zeros_like(column)
    centred = column - column.mean()
    return np.asarray(centred / np.linalg.norm(centred))


def _bins(column: Array) -> Array:
    """Each row's quantile bin. Few distinct values get a bin each, lest a rare one vanish among ties."""
    edges = np.unique(column)
    if len(edges) > _BINS:
        edges = np.quantile(column, np.arange(1, _BINS) / _BINS)
    return np.searchsorted(edges, column)


def _information(first: Array, second: Array) -> float:
    """Mutual information over the mean of the two entropies, as in `normalized_mutual_info_score`."""
    joint = np.bincount(first * _BINS + second, minlength=_BINS**2).reshape(_BINS, _BINS) / len(first)
    entropies = entr(joint.sum(axis=0)).sum() + entr(joint.sum(axis=1)).sum()
    return float(2 * (entropies - entr(joint).sum()) / entropies) if entropies > _ROUNDING else 0.0
