"""A table's `na=` and `text=`, for the data that a caller brings in place of its file."""

import numpy as np
import pandas as pd
from scipy import sparse

from valdsl.arrays import Features
from valdsl.data.cells.native import without_sentinels
from valdsl.data.selection import Names
from valdsl.data.sources import Table
from valdsl.diagnostics import Collector, error


def as_marked(X: Features, table: Table) -> Features:
    """A changed copy, or `X` itself where the table marks nothing."""
    if table.text and not isinstance(X, pd.DataFrame):
        message = "`X` has no column names, so those of `text=` cannot be found"
        raise error("bad-argument", message, "pass a pandas or Polars frame", table.at("text"))
    X = _without_gaps(X, table.na) if table.na else X
    return _with_texts(X, table) if table.text else X


def _without_gaps(X: Features, marks: tuple[str, ...]) -> Features:
    if sparse.issparse(X):
        return type(X)((without_sentinels(X.data, marks), X.indices, X.indptr), X.shape)
    if isinstance(X, np.ndarray) and X.dtype.kind in "iuf":
        return without_sentinels(X, marks)
    numbers = pd.Series(pd.to_numeric(marks, errors="coerce")).dropna().tolist()
    if isinstance(X, pd.DataFrame):
        return X.mask(X.isin([*marks, *numbers]) & (X.dtypes != "bool").to_numpy())
    found = pd.Series(X.ravel()).isin([*marks, *numbers]).to_numpy().reshape(X.shape)
    return np.where(found, np.nan, X.astype(object)) if X.dtype != bool and found.any() else X


def _with_texts(frame: pd.DataFrame, table: Table) -> pd.DataFrame:
    frame, names, problems = frame.copy(), Names(list(map(str, frame.columns))), Collector()
    for name in table.text:
        with problems.catching(table.at("text")):
            for position in names.matches(name):
                # Whole numbers that are floats only for their gaps are spelled without a point.
                cells = frame.iloc[:, position].convert_dtypes().astype(object)
                frame.isetitem(position, cells.map(str).astype(object).mask(cells.isna()))
    problems.stop_on_errors()
    return frame
