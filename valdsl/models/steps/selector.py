"""The part that steps which choose among numeric columns have in common."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from scipy import sparse

from valdsl.arrays import Array, Features
from valdsl.models.steps.base import Step, is_frame


def as_numbers(X: Features) -> Features:
    if is_frame(X):
        return X.to_numpy(dtype=float, na_value=np.nan)
    return X.astype(float, copy=False)


def dense(X: Features) -> Array:
    return np.asarray(X.toarray() if sparse.issparse(X) else X)


def best_first(scores: Array) -> Array:
    """Positions by falling score. Of equal scores the earlier comes first; undefined ones come last."""
    fraction, exponent = np.frexp(scores)  # scores that differ only by rounding are equal
    return np.argsort(-np.ldexp(fraction.round(10), exponent), kind="stable")


class Selector(Step):
    """`kept_` holds the positions of the chosen columns, in their original order."""

    k: int
    kept_: Array

    def _check_k(self) -> None:
        whole = isinstance(self.k, Integral) and not isinstance(self.k, bool)
        self._require("k", whole and self.k >= 1, "an int from 1")

    def transform(self, X: Features) -> Features:
        X = self._same_columns(X)
        return X.iloc[:, self.kept_] if is_frame(X) else as_numbers(X[:, self.kept_])

    def get_support(self, indices: bool = False) -> Array:
        return self.kept_ if indices else np.isin(np.arange(self.n_features_in_), self.kept_)

    def get_feature_names_out(self, input_features: Sequence[str] | None = None) -> Array:
        return self._names_in(input_features)[self.kept_]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
