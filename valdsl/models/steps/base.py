"""What the steps share: checking parameters, and remembering the columns that they were fitted on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.exceptions import NotFittedError

from valdsl.arrays import Array, Features


def is_frame(X: Features) -> bool:
    return hasattr(X, "iloc")


def as_table(X: Features) -> Features:
    """A pandas frame, a CSR matrix or an array, in two dimensions."""
    if is_frame(X):
        return X.to_frame() if X.ndim == 1 else X
    if sparse.issparse(X):
        return X.tocsr()
    if hasattr(X, "to_pandas"):
        return as_table(X.to_pandas())
    array = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
    return np.asarray(array[:, None] if array.ndim == 1 else array)


class Step(TransformerMixin, BaseEstimator):
    def _require(self, name: str, holds: bool, expected: str) -> None:
        """Complain of a parameter in scikit-learn's words, so that one check serves all steps of a spec."""
        if not holds:
            value, step = getattr(self, name), type(self).__name__
            raise ValueError(f"The {name!r} parameter of {step} must be {expected}. Got {value!r} instead.")

    def _learn_columns(self, X: Features) -> Features:
        X = as_table(X)
        self.n_features_in_: int = X.shape[1]
        if is_frame(X) and all(isinstance(name, str) for name in X.columns.tolist()):
            self.feature_names_in_: Array = X.columns.to_numpy(dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
        return X

    def _same_columns(self, X: Features) -> Features:
        """The table with its columns as they stood in `fit`."""
        if not hasattr(self, "n_features_in_"):
            raise NotFittedError(f"this {type(self).__name__} is not fitted yet")
        X = as_table(X)
        if is_frame(X) and hasattr(self, "feature_names_in_"):
            names = self.feature_names_in_.tolist()
            X = X if X.columns.tolist() == names else X[names]
        if X.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {X.shape[1]} features, but {type(self).__name__} "
                f"is expecting {self.n_features_in_} features as input"
            )
        return X

    def _names_in(self, given: Sequence[Any] | None) -> Array:
        if given is None:
            given = getattr(self, "feature_names_in_", [f"x{i}" for i in range(self.n_features_in_)])
        return np.asarray(given, dtype=object)
