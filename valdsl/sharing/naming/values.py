"""Digests of a column's values, whatever file, container or library version held them.

Locks keep these digests, so they must never change.
"""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from valdsl.arrays import Array
from valdsl.binding import Experiment

_NUMERIC = {"boolean", "integer", "floating", "mixed-integer-float", "empty"}


def digest(*parts: str | Array) -> str:
    """Of texts and of arrays' bytes, each marked with its length."""
    found = hashlib.sha256()
    for part in parts:
        content = (
            part.encode(errors="surrogatepass") if isinstance(part, str) else part.ravel().view(np.uint8)
        )
        found.update(b"%d:" % len(content))
        found.update(memoryview(content))  # type: ignore[arg-type]
    return found.hexdigest()


def column_digest(column: Any) -> str:
    """`1`, `1.0` and `true` are one value, as are all kinds of missing."""
    series = pd.Series(column, copy=False)
    if isinstance(series.dtype, pd.CategoricalDtype):
        series = pd.Series(series.to_numpy())
    if series.dtype.kind in "Mm":
        return digest("times", series.dt.as_unit("us").array.asi8.astype("<i8"))
    if series.dtype.kind in "biuf" or pd.api.types.infer_dtype(series) in _NUMERIC:
        numbers = series.to_numpy(dtype="<f8", na_value=np.nan) + 0.0  # adding turns -0.0 into 0.0
        gaps = np.isnan(numbers)
        numbers[gaps] = 0
        if series.dtype.kind == "f" or not (np.abs(numbers) >= 2**53).any():
            return digest("numbers", numbers, np.packbits(gaps))
    codes, distinct = pd.factorize(series)
    texts = [each if isinstance(each, str) else [str(each)] for each in distinct.tolist()]
    return digest("texts", json.dumps(texts), codes.astype("<i8"))


def sparse_digest(matrix: Any) -> str:
    cells = matrix.tocsr().astype("<f8", copy=True)
    cells.sum_duplicates()
    cells.eliminate_zeros()
    places = (cells.indptr.astype("<i8"), cells.indices.astype("<i8"))
    return digest(f"{cells.shape[1]}", column_digest(cells.data), *places)


def roles_of(experiment: Experiment) -> Iterator[tuple[str, Array]]:
    """All but the features that a fit, a split or a score can depend on."""
    dataset = experiment.dataset
    roles = {"target": dataset.y, "group": dataset.groups, "time": dataset.time, "weight": dataset.weights}
    roles["time zone"] = dataset.utc_offsets
    yield from ((role, values) for role, values in roles.items() if values is not None)
    yield from ((f"design {name}", values) for name, values in dataset.design_columns.items())
