"""Any table's columns as numbers, for checks that look at the cells."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse

from valdsl.arrays import Array, Features


def is_number_matrix(X: Features) -> bool:
    return isinstance(X, np.ndarray) and X.ndim == 2 and X.dtype.kind in "biuf"


def columns_of(X: Features) -> Iterator[tuple[Array, bool]]:
    """Each column as floats, and whether they are only codes of its levels. Missing cells are NaN."""
    if sparse.issparse(X) or X.ndim > 2:
        return
    if is_number_matrix(X):
        yield from ((column.astype(float), False) for column in X.T)
        return
    for _, cells in pd.DataFrame(X).items():
        if pd.api.types.is_numeric_dtype(cells) and cells.dtype.kind != "c":
            yield cells.to_numpy(dtype=float, na_value=np.nan), False
        else:
            codes = pd.factorize(cells.map(str, na_action="ignore") if cells.dtype == object else cells)[0]
            yield np.where(codes < 0, np.nan, codes), True
