"""A caller's times, as numbers or as dates in UTC."""

import numpy as np
import pandas as pd
import pyarrow as pa

from valdsl.arrays import Array
from valdsl.data.cells.dates import read_times
from valdsl.data.cells.distinct import BadCell, Distinct
from valdsl.data.cells.texts import without_gaps
from valdsl.data.columns import row_number
from valdsl.diagnostics import error


def as_times(values: Array, name: str) -> Array:
    if values.dtype.kind in "iufM":
        return values
    kind = pd.api.types.infer_dtype(values[~pd.isna(values)])
    if kind in ("integer", "floating", "mixed-integer-float", "decimal", "empty"):
        return np.where(pd.isna(values), np.nan, values).astype(float)
    if kind == "period":
        return np.asarray(pd.PeriodIndex(values).to_timestamp())
    if kind in ("date", "datetime", "datetime64"):
        return np.asarray(pd.to_datetime(values, utc=True).tz_convert(None))
    if kind != "string":
        raise error("bad-data", f"`{name}` holds {kind} values, not times", "pass numbers or dates")
    try:
        return read_times(Distinct(pa.array(values, pa.string(), from_pandas=True), without_gaps), None)
    except BadCell as cell:
        message = f"{row_number(cell.row)} of `{name}`: {cell.problem}"
        raise error(
            "bad-data", message, "convert them first, with `pandas.to_datetime(format=...)`"
        ) from None
