"""What differs between the containers that features come in."""

import numpy as np
import pandas as pd

from valdsl.arrays import Array, Features


def take_rows(X: Features, rows: Array) -> Features:
    """A copy of the rows at these positions, in this order."""
    if isinstance(X, np.ndarray):
        # `take` is faster than indexing, but first copies the whole of an array that is not in C order.
        return X.take(rows, axis=0) if X.flags.c_contiguous else X[rows]
    return X.take(rows) if isinstance(X, pd.DataFrame) else X[rows]


def rows_with_gaps(X: Features) -> Array:
    """Which rows have a missing cell."""
    if isinstance(X, np.ndarray | pd.DataFrame):
        return np.asarray(np.asarray(pd.isna(X)).reshape(len(X), -1).any(axis=1))
    cells = X.tocoo()
    return np.isin(np.arange(X.shape[0]), cells.row[np.isnan(cells.data)])
