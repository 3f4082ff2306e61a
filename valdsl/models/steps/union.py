"""The `Union` step."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from scipy import sparse

from valdsl.arrays import Array, Estimator, Features
from valdsl.models.parameters import steps_of
from valdsl.models.seeding import copy_of
from valdsl.models.steps.base import Step, as_table, is_frame
from valdsl.models.steps.selector import as_numbers


class Union(Step):
    """Runs pipelines side by side and joins their outputs. The result is sparse if any of them is."""

    def __init__(self, branches: Sequence[Estimator]) -> None:
        self.branches = branches

    def fit(self, X: Features, y: Array | None = None) -> Self:
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Features, y: Array | None = None) -> Features:
        """Not `fit` and then `transform`: `TargetEncoder` must encode its training rows out of fold."""
        given = isinstance(self.branches, list | tuple) and bool(self.branches)
        self._require(
            "branches", given and all(map(_transforms, self.branches)), "one or more steps that transform"
        )
        self._learn_columns(X)
        self.branches_ = [copy_of(branch) for branch in self.branches]
        return _joined([_fit_transform(branch, X, y) for branch in self.branches_])

    def transform(self, X: Features) -> Features:
        table = self._same_columns(X)
        X = table if np.ndim(X) == 2 else X  # documents stay a flat list
        return _joined([X if isinstance(branch, str) else branch.transform(X) for branch in self.branches_])

    def get_feature_names_out(self, input_features: Sequence[str] | None = None) -> Array:
        given = self._names_in(input_features)
        names = [
            f"{number}__{name}"
            for number, branch in enumerate(self.branches_)
            for name in (given if isinstance(branch, str) else branch.get_feature_names_out(given))
        ]
        return np.array(names, dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = tags.input_tags.string = True
        return tags


def _transforms(branch: Estimator) -> bool:
    if branch is None or isinstance(branch, str):
        return branch == "passthrough"
    return all(hasattr(step, "transform") for step in steps_of(branch))


def _fit_transform(branch: Estimator, X: Features, y: Array | None) -> Features:
    if isinstance(branch, str):
        return X
    return branch.fit_transform(X, y) if hasattr(branch, "fit_transform") else branch.fit(X, y).transform(X)


def _joined(outputs: list[Features]) -> Features:
    tables = [as_table(output) for output in outputs]
    if any(map(sparse.issparse, tables)):
        return sparse.hstack([sparse.csr_matrix(as_numbers(table)) for table in tables], format="csr")
    return np.hstack([_as_array(table) if is_frame(table) else table for table in tables])


def _as_array(frame: Features) -> Array:
    """Numbers where the frame has nothing else; text is kept for a later `Prepare`."""
    numeric = all(dtype.kind in "biuf" for dtype in frame.dtypes)
    return np.asarray(frame.to_numpy(dtype=float if numeric else object, na_value=np.nan))
