"""A table with its roles resolved, ready to be split."""

from collections.abc import Mapping

from attrs import field, frozen

from valdsl.arrays import Array, Features
from valdsl.diagnostics import Diagnostic


@frozen(kw_only=True, eq=False)
class Dataset:
    """Every array has one entry per kept row. Where there are ids, the rows are sorted by them."""

    # What models are given: the caller's NumPy array (never changed), a pandas frame, a CSR matrix,
    # or a one-dimensional object array of texts.
    X: Features
    # The names of an array's columns, where it has them (the built-in sets). A frame has its own.
    feature_names: tuple[str, ...] | None = None
    # Of the whole table, used or not.
    column_names: tuple[str, ...] = ()
    # The target's own labels or numbers, none of them missing.
    y: Array
    target_name: str = "target"
    # The label in `y` that `positive=` names.
    positive: object = None
    # Group codes from 0, numbered in the sorted order of `group_names`.
    groups: Array | None = None
    group_names: Array | None = None
    # Numbers, or `datetime64` without a time zone.
    time: Array | None = None
    # Where the times had a zone, they are in UTC, and adding these gives their own clock's.
    utc_offsets: Array | None = None
    # Finite and not negative.
    weights: Array | None = None
    # What exports call each row: its id, or else its position from 0 among the data rows as given.
    row_names: Array
    # The columns that the design asked for, such as that of `predefined`, by the name it used.
    design_columns: Mapping[str, Array] = field(factory=dict)
    notes: tuple[Diagnostic, ...] = ()

    def __len__(self) -> int:
        return len(self.y)
