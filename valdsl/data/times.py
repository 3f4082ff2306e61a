"""A caller's times, as numbers or as dates in UTC."""

import numpy as np
import pandas as pd

from valdsl.arrays import Array


def as_times(values: Array, name: str) -> Array:
    if values.dtype.kind in "iufM":
        return values
    return np.asarray(pd.to_datetime(values, utc=True, format="ISO8601").tz_convert(None))
