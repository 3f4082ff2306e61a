"""Which of a table's columns hold text, and which have gaps."""

from collections.abc import Hashable, Sequence

import numpy as np
from attrs import frozen
from scipy import sparse

from valdsl.arrays import Features


@frozen
class Contents:
    """A table's columns, by name or else position, and those with text or gaps. `categories` are text too."""

    columns: Sequence[Hashable]
    text: frozenset[Hashable] = frozenset()
    missing: frozenset[Hashable] = frozenset()
    categories: frozenset[Hashable] = frozenset()


def contents_of(X: Features, names: Sequence[str] | None = None) -> Contents:
    """One pass over a table, to serve every candidate. `names` are those of an array's columns."""
    if not hasattr(X, "iloc") and X.dtype.kind in "biuf":
        columns = names or range(X.shape[1])
        gaps = X.indices[np.isnan(X.data)] if sparse.issparse(X) else np.flatnonzero(np.isnan(X).any(axis=0))
        return Contents(
            columns, missing=frozenset(columns[position] for position in np.unique(gaps).tolist())
        )
    import pandas as pd

    frame = pd.DataFrame(X, columns=None if hasattr(X, "iloc") else names)
    worded = [(name, column) for name, column in frame.items() if _is_text(column)]
    return Contents(
        frame.columns.tolist(),
        text=frozenset(name for name, _ in worded),
        missing=frozenset(frame.columns[frame.isna().any()]),
        categories=frozenset(name for name, column in worded if column.dtype.name == "category"),
    )


def _is_text(column: Features) -> bool:
    from pandas.api.types import infer_dtype

    values = column.cat.categories if column.dtype.name == "category" else column
    return infer_dtype(values, skipna=True) in ("string", "mixed", "mixed-integer")
