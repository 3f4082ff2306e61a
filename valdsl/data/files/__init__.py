"""Tables in files."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from valdsl.arrays import Array
from valdsl.data.sources import Table
from valdsl.data.times import as_times
from valdsl.diagnostics import error


class FileColumns:
    def __init__(self, frame: pd.DataFrame) -> None:
        self._frame = frame
        self.names = list(frame.columns)

    def read(self, position: int, role: str) -> Array:
        values = np.asarray(self._frame.iloc[:, position])
        return as_times(values, self.names[position]) if role == "time" else values

    def features(self, positions: Sequence[int]) -> pd.DataFrame:
        return self._frame.iloc[:, positions]

    def frame(self, text_columns: Sequence[str]) -> pd.DataFrame:
        return self._frame.astype(dict.fromkeys(text_columns, str))

    def where(self, row: int) -> str:
        return f"line {row + 2}"


def open_table(table: Table) -> FileColumns:
    path = table.folder / (table.path or "")
    if not path.is_file():
        raise error("bad-data", f"there is no file `{path}`", None, table.at("path"))
    frame = pd.read_csv(path, na_values=["", "?", "NA"], keep_default_na=False, float_precision="round_trip")
    return FileColumns(frame)
