"""A file's columns, each typed as its role needs."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from valdsl.arrays import Array
from valdsl.data.cells.distinct import BadCell
from valdsl.data.cells.marks import Marks
from valdsl.data.cells.reader import ColumnReader
from valdsl.data.files.grid import Grid
from valdsl.data.selection import Names, is_named, loosely
from valdsl.data.sources import Table
from valdsl.data.times import cell_offsets
from valdsl.diagnostics import Collector, error


class FileColumns:
    def __init__(self, grid: Grid, table: Table) -> None:
        self.names = [" ".join(name.strip().splitlines()) for name in grid.names]
        self.where = grid.where
        self.notes = grid.notes
        self._grid, self._table = grid, table
        self._marks = Marks(table.decimal_mark, grid.sample, grid.comma_separated)
        names, problems = Names(self.names), Collector()
        self._text_columns: set[int] = set()
        for name in table.text:
            with problems.catching(table.at("text")):
                self._text_columns.update(names.matches(name))
        problems.stop_on_errors()

    def read(self, position: int, role: str) -> Array:
        try:
            values = self._read(position, role)
        except BadCell as cell:
            message = f"{self.where(cell.row)}, column `{self.names[position]}`: {cell.problem}"
            raise error("bad-data", message, cell.hint, self._table.at(role)) from None
        return _as_days(values) if role == "target" else values

    def _read(self, position: int, role: str) -> Array:
        cells, table = self._grid.columns[position], self._table
        reader = ColumnReader(self.names[position], cells, self._marks, table.na, table.dates)
        if role == "time":
            return reader.times()
        if role == "text" or position in self._text_columns:
            return reader.texts()
        if role == "id":
            return reader.ids()
        if role == "group":
            return reader.labels()
        if position in self._grid.declared_text and reader.is_text:
            return reader.declared_texts() if role == "feature" else reader.labels()
        return reader.target() if role == "target" else reader.values()

    def features(self, positions: Sequence[int]) -> pd.DataFrame:
        return self._frame(positions, lambda position: _as_days(self.read(position, "feature")))

    def offsets(self, position: int) -> Array | None:
        return cell_offsets(self._grid.columns[position])

    def frame(self, text_columns: Sequence[str]) -> pd.DataFrame:
        as_written = set(map(loosely, text_columns))

        def read(position: int) -> Array:
            if loosely(self.names[position]) not in as_written:
                return self.read(position, "feature")
            cells = pc.utf8_trim_whitespace(self._grid.columns[position].cast(pa.string()))
            return np.asarray(cells.fill_null(""), dtype=object)

        names = Names(self.names)
        return self._frame([names.find(name) for name in self.names if is_named(name)], read)

    def _frame(self, positions: Sequence[int], read: Callable[[int], Array]) -> pd.DataFrame:
        problems, columns = Collector(), {}
        for position in positions:
            with problems.catching():
                values = read(position)
                # pandas 3 would turn objects into its own strings, which are slower to slice and encode.
                columns[self.names[position]] = (
                    pd.Series(values, dtype=object, copy=False) if values.dtype == object else values
                )
        problems.stop_on_errors()
        # A copy joins the columns into blocks, which pays for itself when small frames are sliced.
        return pd.DataFrame(columns, copy=len(self._grid.columns[0]) < 50_000)


def _as_days(values: Array) -> Array:
    """Models take numbers, and one level for each date would tell them nothing about a new one."""
    if values.dtype.kind != "M":
        return values
    return np.asarray((values - np.datetime64("1970-01-01")) / np.timedelta64(1, "D"))
