"""The containers that callers use, as those that a `Dataset` holds."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from valdsl.arrays import Array, Features
from valdsl.data.times import as_times, utc_offsets
from valdsl.diagnostics import error


def as_features(X: Any) -> Features:
    X = _from_polars(X)
    if sparse.issparse(X) and X.ndim == 2:
        X = X.tocsr()
    elif not isinstance(X, pd.DataFrame):
        X = _as_array(X, "X")
        if X.ndim == 1 and X.dtype.kind in "OUT" and pd.api.types.infer_dtype(X) in ("string", "empty"):
            return np.where(pd.isna(X), np.nan, X.astype(object))
        if X.ndim < 2:
            hint = "pass a table or a list of texts; write `X.reshape(-1, 1)` for a single feature"
            raise error("bad-data", f"`X` needs rows and columns, but has the shape {X.shape}", hint)
    if not X.shape[1]:
        raise error("bad-data", "`X` has no columns", "give the models at least one feature")
    return X


def as_role(value: Any, role: str, name: str) -> Array:
    """One value per row, with `NaN`, `NaT` or another of pandas' marks where it is missing."""
    value = _from_polars(value)
    if isinstance(value, pd.DataFrame) and value.shape[1] == 1:
        value = value.iloc[:, 0]
    values = _as_array(value, name)
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if values.ndim != 1:
        message = f"`{name}` needs one value for each row, but has the shape {values.shape}"
        raise error("bad-data", message, "pass a single column")
    return as_times(values, name) if role == "time" else values


def offsets_of(times: Any) -> Array | None:
    """From UTC, of anything that `as_role` has taken as times."""
    times = _from_polars(times)
    is_column = isinstance(times, pd.Series | pd.Index | pd.api.extensions.ExtensionArray)
    return utc_offsets(pd.Series(times) if is_column else pd.DataFrame(times).iloc[:, 0])


def _from_polars(value: Any) -> Any:
    if type(value).__module__.partition(".")[0] != "polars":
        return value
    return (value.collect() if hasattr(value, "collect") else value).to_pandas()


def _as_array(value: Any, name: str) -> Array:
    if isinstance(value, np.ma.MaskedArray):
        wide = value.astype(float if value.dtype.kind in "iuf" else object)
        return np.asarray(np.ma.filled(wide, np.nan) if np.ma.is_masked(value) else value)
    if isinstance(value, np.ndarray):
        return np.asarray(value)
    if isinstance(value, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        series = pd.Series(value)
        if isinstance(series.dtype, pd.DatetimeTZDtype):
            series = series.dt.tz_convert(None)
        # As floats, whole numbers with gaps would lose digits.
        widen = not isinstance(series.dtype, np.dtype) and series.hasnans
        return np.asarray(series.astype(object) if widen else series)
    if isinstance(value, list | tuple) and value and isinstance(value[0], str):
        return np.array(value, dtype=object)
    try:
        values = np.asarray(value)
    except ValueError as problem:
        raise error(
            "bad-data", f"the rows of `{name}` differ in length", "give each the same cells"
        ) from problem
    # NumPy turns numbers and gaps into text when they stand beside text.
    return np.array(value, dtype=object) if values.dtype.kind == "U" else values
