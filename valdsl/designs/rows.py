"""The rows that a design splits, and the units that it must keep whole."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from attrs import evolve, field, frozen

from valdsl.arrays import Array

_MOST_BINS, _ROWS_PER_BIN = 10, 20


@frozen(eq=False)
class Units:
    """Groups, the copies of one row, or single rows."""

    of_row: Array
    count: int
    noun: str

    @property
    def are_rows(self) -> bool:
        return self.count == len(self.of_row) and self.noun == "row"

    @cached_property
    def sizes(self) -> Array:
        return np.bincount(self.of_row, minlength=self.count)

    def makeup(self, strata: Array) -> Array:
        """How many rows of each stratum each unit has."""
        width = int(strata.max()) + 1
        return np.bincount(self.of_row * width + strata, minlength=self.count * width).reshape(-1, width)

    def are_alike(self, strata: Array | None) -> bool:
        """Whether units can be drawn just as rows are: all of one size, and each of one stratum."""
        if self.are_rows:
            return True
        even = self.sizes.min() == self.sizes.max()
        return bool(even and (strata is None or (self.makeup(strata).max(axis=1) == self.sizes).all()))

    def main_strata(self, strata: Array) -> Array:
        return strata if self.are_rows else self.makeup(strata).argmax(axis=1)


@frozen(eq=False, kw_only=True)
class Rows:
    """`positions` index the table, in order and maybe repeated. The other arrays span the whole table."""

    positions: Array
    target: Array | None = None  # class codes, or numbers
    numeric_target: bool = False
    groups: Array | None = None
    time: Array | None = None
    utc_offsets: Array | None = None
    columns: Mapping[str, Array] = field(factory=dict)
    names: Array | None = None  # as in exported splits

    def __len__(self) -> int:
        return len(self.positions)

    def subset(self, positions: Array) -> "Rows":
        return evolve(self, positions=positions)

    @cached_property
    def units(self) -> Units:
        if self.groups is not None:
            return _units(self.groups[self.positions], "group")
        if len(self) and np.bincount(self.positions).max() > 1:
            return _units(self.positions, "distinct row")
        return Units(np.arange(len(self)), len(self), "row")

    @cached_property
    def strata(self) -> Array:
        """Codes from 0: the classes present, or quantile bins of a numeric target."""
        assert self.target is not None
        values = self.target[self.positions]
        if self.numeric_target:
            bins = min(_MOST_BINS, max(2, len(self) // _ROWS_PER_BIN))
            values = np.searchsorted(np.quantile(values, np.arange(1, bins) / bins), values)
        return _renumbered(values)


def _renumbered(codes: Array) -> Array:
    ranks: Array = np.cumsum(np.bincount(codes) > 0) - 1
    return ranks[codes]


def _units(codes: Array, noun: str) -> Units:
    of_row = _renumbered(codes)
    return Units(of_row, int(of_row.max()) + 1, noun)
