"""Parquet files."""

import pyarrow as pa

from valdsl.data.cells.distinct import Cells
from valdsl.data.columns import row_number
from valdsl.data.files.grid import Grid
from valdsl.diagnostics import error


def read_parquet(data: pa.Buffer) -> Grid:
    from pyarrow import parquet  # slow to import

    try:
        table = parquet.ParquetFile(pa.BufferReader(data)).read()
    except (pa.ArrowException, OSError) as problem:
        raise error("bad-data", f"the file is not Parquet: {problem}", "save it again") from problem
    if not table.num_columns:
        raise error("bad-data", "the file has no columns", "save the table again")
    names = ["" if name.startswith("__index_level_") else name for name in table.column_names]
    return Grid(
        names, [_simplified(cells) for cells in table.columns], row_number, declared_text=range(len(names))
    )


def _simplified(cells: Cells) -> Cells:
    if pa.types.is_dictionary(cells.type):
        cells = cells.cast(cells.type.value_type)
    if pa.types.is_decimal(cells.type):  # by way of text, to be correctly rounded
        return cells.cast(pa.string()).cast(pa.float64())
    is_text = cells.type in (pa.large_string(), pa.string_view()) or pa.types.is_time(cells.type)
    return cells.cast(pa.string()) if is_text else cells
