"""Which of a table's columns hold text, gaps or infinities."""

from collections.abc import Hashable, Sequence

import numpy as np
from attrs import frozen
from scipy import sparse

from valdsl.arrays import Array, Features


@frozen
class Contents:
    """A table's columns, by name or else position, and those that some steps refuse.

    `categories` are text too, and so are dates beside numbers.
    """

    columns: Sequence[Hashable]
    text: frozenset[Hashable] = frozenset()
    missing: frozenset[Hashable] = frozenset()
    infinite: frozenset[Hashable] = frozenset()
    categories: frozenset[Hashable] = frozenset()


def contents_of(X: Features, names: Sequence[str] | None = None) -> Contents:
    """One pass over a table, to serve every candidate. `names` are those of an array's columns."""
    if not hasattr(X, "iloc") and X.dtype.kind in "biufc":
        return _of_numbers(X, names or range(X.shape[1]))
    import pandas as pd

    frame = pd.DataFrame(X, columns=None if hasattr(X, "iloc") else names)
    text, missing, infinite, categories = set(), set(), set(), set()
    has_floats = any(dtype.kind == "f" for dtype in frame.dtypes)
    for name, column in frame.items():
        if (
            column.dtype.kind in "biuf"
            and isinstance(column.dtype, np.dtype)
            and _is_finite(column.to_numpy())
        ):
            continue
        if _has_only_strings(column):
            text.add(name)
            continue
        if column.hasnans:
            missing.add(name)
        if column.dtype.kind == "f" and np.isinf(column.to_numpy(float, na_value=np.nan)).any():
            infinite.add(name)
        if _is_text(column) or (has_floats and column.dtype.kind in "mM"):
            text.add(name)
            if column.dtype.name == "category":
                categories.add(name)
    return Contents(frame.columns.tolist(), *map(frozenset, (text, missing, infinite, categories)))


def _of_numbers(X: Features, columns: Sequence[Hashable]) -> Contents:
    cells = X.data if sparse.issparse(X) else X
    if X.ndim != 2 or _is_finite(cells):
        return Contents(columns)

    def holding(marked: Array) -> frozenset[Hashable]:
        positions = np.unique(X.indices[marked]) if sparse.issparse(X) else np.flatnonzero(marked.any(axis=0))
        return frozenset(columns[position] for position in positions.tolist())

    return Contents(columns, missing=holding(np.isnan(cells)), infinite=holding(np.isinf(cells)))


@np.errstate(all="ignore")
def _is_finite(cells: Array) -> bool:
    """A sum needs no second table. Where it overflows, the cells are looked at after all."""
    return cells.dtype.kind != "f" or bool(np.isfinite(cells.sum()))


def _has_only_strings(column: Features) -> bool:
    """Several times quicker than looking for gaps among objects."""
    from pandas.api.types import infer_dtype

    return bool(column.dtype == object and infer_dtype(column, skipna=False) == "string")


def _is_text(column: Features) -> bool:
    from pandas.api.types import infer_dtype

    values = column.cat.categories if column.dtype.name == "category" else column
    return infer_dtype(values, skipna=True) in ("string", "mixed", "mixed-integer")
