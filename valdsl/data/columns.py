"""From a table's columns to the values of each role."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np
import pandas as pd

from valdsl.arrays import Array, Features
from valdsl.data.selection import Selection
from valdsl.data.sources import BeforeLast, DataSource
from valdsl.diagnostics import Collector, error


class Column(NamedTuple):
    name: str
    values: Array


class Columns(Protocol):
    """A file, a frame or a built-in set. How a column is read depends on its role."""

    @property
    def names(self) -> Sequence[str]: ...

    def read(self, position: int, role: str) -> Array: ...

    def features(self, positions: Sequence[int]) -> Features: ...

    def offsets(self, position: int) -> Array | None:
        """Of a column of times, from UTC."""

    def where(self, row: int) -> str:
        """How a message names a row."""


class Parts(NamedTuple):
    """The columns in use, with every row as it was given."""

    X: Features
    roles: Mapping[str, Sequence[Column]]
    design: Sequence[Column] = ()
    utc_offsets: Array | None = None


def row_number(row: int) -> str:
    return f"row {row:,} (counted from 0)"


def read_parts(columns: Columns, selection: Selection, source: DataSource) -> Parts:
    """Reports the mistakes of all columns at once."""
    problems, roles, design = Collector(), {}, []
    for role, positions in selection.roles.items():
        with problems.catching(source.at(role)):
            if role == "group" and isinstance(source.group, BeforeLast):
                roles[role] = [_cut(columns, positions[0], source.group.separator)]
            else:
                roles[role] = [Column(columns.names[at], columns.read(at, role)) for at in positions]
    for name, position in selection.design.items():
        with problems.catching(source.at()):
            design.append(Column(name, columns.read(position, "group")))
    with problems.catching(source.at("features")):
        X = columns.features(selection.features)
    problems.stop_on_errors()
    return Parts(X, roles, design, columns.offsets(selection.roles["time"][0]) if roles.get("time") else None)


def _cut(columns: Columns, position: int, separator: str) -> Column:
    name, values = columns.names[position], columns.read(position, "text")
    stems = np.full(len(values), np.nan, dtype=object)
    for row in np.flatnonzero(~pd.isna(values)).tolist():
        text = str(values[row])
        if not separator or separator not in text:
            raise error(
                "bad-data",
                f"{columns.where(row)}, column `{name}`: `{text}` has no `{separator}` to cut at",
                "give `before_last` a separator that every value has",
            )
        stems[row] = text.rpartition(separator)[0]
    return Column(name, stems)
