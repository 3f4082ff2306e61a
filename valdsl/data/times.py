"""A caller's times, as numbers or as dates in UTC, and how far any column's clocks are from UTC."""

from datetime import datetime

import numpy as np
import pandas as pd
import pyarrow as pa

from valdsl.arrays import Array
from valdsl.data.cells.date_fields import written_offsets
from valdsl.data.cells.dates import read_times
from valdsl.data.cells.distinct import BadCell, Cells, Distinct
from valdsl.data.cells.texts import without_gaps
from valdsl.data.columns import row_number
from valdsl.diagnostics import error

# Wider apart, the offsets are not one zone's summer and winter.
_ONE_ZONE = np.timedelta64(2, "h")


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


def utc_offsets(times: pd.Series) -> Array | None:
    """Where times name a zone, and it is the same for all, the offset of each. Missing times get `NaT`."""
    first = next(iter(times.dropna()[:1]), None)
    if isinstance(first, str):
        return cell_offsets(pa.array(times.to_numpy(object), pa.string(), from_pandas=True))
    if not (isinstance(first, datetime) and first.tzinfo):
        return None
    if isinstance(times.dtype, pd.DatetimeTZDtype):
        offsets = times.dt.tz_localize(None) - times.dt.tz_convert(None)
    else:
        offsets = pd.to_timedelta(times.map(lambda each: pd.Timestamp(each).utcoffset(), "ignore"))
    return _if_one_zone(np.asarray(offsets))


def cell_offsets(cells: Cells) -> Array | None:
    """The same for a file's column, whose texts stay in Arrow."""
    if pa.types.is_string(cells.type):
        return _if_one_zone(written_offsets(cells))
    return utc_offsets(cells.to_pandas())


def _if_one_zone(offsets: Array | None) -> Array | None:
    known = np.zeros(0) if offsets is None else offsets[~np.isnat(offsets)]
    return offsets if known.any() and np.ptp(known) <= _ONE_ZONE else None
