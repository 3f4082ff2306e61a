"""Tells a table's columns of numbers from its columns of levels, and reads each kind."""

from typing import Any

import numpy as np
from scipy import sparse

from valdsl.arrays import Array, Features
from valdsl.models.steps.base import is_frame

_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")
# Text usually shows in the first cells, which saves a pass over the column.
_GLANCE = 8


def text_positions(X: Features) -> list[int]:
    """The columns of text, booleans or categories. Dates and durations count as numbers."""
    if sparse.issparse(X) or (not is_frame(X) and X.dtype.kind in "iufmM"):
        return []
    dtypes = X.dtypes.tolist() if is_frame(X) else [X.dtype] * X.shape[1]
    return [
        position
        for position, dtype in enumerate(dtypes)
        if dtype.kind not in "iufmM" and not (dtype.name == "object" and _are_numbers(_column(X, position)))
    ]


def numbers_in(X: Features, positions: list[int]) -> Array:
    """A new array of these columns, with NaN for missing cells. Each column is contiguous."""
    if sparse.issparse(X):
        X = X.toarray()
    if not is_frame(X) and X.dtype.kind in "iuf":
        numbers = np.array(X if len(positions) == X.shape[1] else X[:, positions], dtype=float, order="F")
    elif is_frame(X) and len(positions) == X.shape[1] and all(dtype.kind in "iuf" for dtype in X.dtypes):
        numbers = np.array(X.to_numpy(dtype=float, na_value=np.nan), order="F")
    else:
        numbers = np.empty((X.shape[0], len(positions)), order="F")
        for target, position in enumerate(positions):
            numbers[:, target] = _floats(_column(X, position))
    if np.isinf(numbers).any():
        position = positions[np.isinf(numbers).any(axis=0).argmax()]
        raise ValueError(f"the column `{X.columns[position] if is_frame(X) else position}` holds infinity")
    return numbers


def coded(X: Features, position: int) -> tuple[Array, list[Any]]:
    """A column as each row's index into its levels. Missing, if it occurs, is the last level, `None`."""
    from pandas import factorize

    codes, found = factorize(_column(X, position))
    return codes, found.tolist() + ([None] if (codes < 0).any() else [])


def _column(X: Features, position: int) -> Any:
    if not is_frame(X):
        return X[:, position]
    column = X.iloc[:, position]
    return column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array


def _are_numbers(column: Array) -> bool:
    from pandas import isna
    from pandas.api.types import infer_dtype

    if any(isinstance(cell, str) for cell in column[:_GLANCE]):
        return False
    return infer_dtype(column[~isna(column)]) in (*_NUMBERS, "empty")


def _floats(column: Any) -> Any:
    if isinstance(column, np.ndarray) and column.dtype.kind in "iuf":
        return column
    import pandas as pd

    series = pd.Series(column)
    if series.dtype.kind == "M":
        series = pd.to_datetime(series, utc=True) - pd.Timestamp(0, tz="UTC")
    if series.dtype.kind == "m":
        series = series.dt.total_seconds()
    return series.to_numpy(dtype=float, na_value=np.nan)
