"""The data sets inside scikit-learn."""

from collections.abc import Sequence

import numpy as np

from valdsl.arrays import Array
from valdsl.data.columns import row_number


class BuiltinColumns:
    """The features under scikit-learn's names, then `target`."""

    def __init__(self, which: str) -> None:
        from sklearn import datasets  # slow to import, and needed for nothing else here

        bunch = getattr(datasets, f"load_{which}")()
        self.names = [*map(str, bunch.feature_names), "target"]
        self._columns: list[Array] = [*bunch.data.T, bunch.target]

    def read(self, position: int, role: str) -> Array:
        return np.ascontiguousarray(self._columns[position])

    def features(self, positions: Sequence[int]) -> Array:
        return np.stack([self._columns[position] for position in positions], axis=1, dtype=np.float64)

    def offsets(self, position: int) -> None:
        return None

    def where(self, row: int) -> str:
        return row_number(row)
