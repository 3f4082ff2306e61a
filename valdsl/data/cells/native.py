"""Columns that a file stores with a type other than text."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from valdsl.arrays import Array
from valdsl.data.cells.date_fields import UNIT
from valdsl.data.cells.distinct import BadCell, Cells
from valdsl.data.labels import whole_if_possible


def read_native(cells: Cells, also_missing: Sequence[str]) -> Array:
    """In the types that the same values get when they are read from text."""
    kind = cells.type
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return np.asarray(cells).astype(UNIT)
    if pa.types.is_boolean(kind):
        values = np.asarray(cells)
        return np.where(pd.isna(values), np.nan, values) if cells.null_count else values
    if not (pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_null(kind)):
        raise BadCell(
            0, f"a model cannot use cells of the type `{kind}`", "leave the column out with `drop=`"
        )
    if pa.types.is_integer(kind) and not cells.null_count and kind != pa.uint64():
        values = np.asarray(cells, dtype=np.int64)
    else:
        values = np.asarray(cells.cast(pa.float64(), safe=False))
    return whole_if_possible(without_sentinels(values, also_missing))


def without_sentinels(values: Array, also_missing: Sequence[str]) -> Array:
    """Numbers match by value, so `-999` finds `-999.0` too."""
    if not also_missing:
        return values
    found = np.isin(values, pd.to_numeric(also_missing, errors="coerce").astype(np.result_type(values, 0.0)))
    return np.where(found, np.nan, values) if found.any() else values
