"""CSV, TSV and whitespace-separated text."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from valdsl.data.cells.distinct import Cells
from valdsl.data.files.grid import Grid
from valdsl.data.files.layout import Layout, find_layout
from valdsl.data.files.records import SPACES, Record, check_quotes, is_remark, lines_of, records
from valdsl.data.sources import Table
from valdsl.diagnostics import counted, error

_BLOCK_BYTES = 8 << 20
_BATCH_ROWS = 20_000


def read_delimited(data: bytes, table: Table) -> Grid:
    layout = find_layout(data, table)

    def body() -> Iterator[Record]:
        skipped = len(layout.preamble)
        return records(islice(lines_of(data), skipped, None), layout.separator, skipped + 1)

    def where(row: int) -> str:
        return f"line {next(islice(body(), row, None)).line:,}"

    columns = _read_at_once(data, layout) or _read_row_by_row(body(), layout)
    return Grid(layout.names, columns, where, comma_separated=layout.separator == ",").without_totals()


def _read_at_once(data: bytes, layout: Layout) -> list[Cells] | None:
    """`None` where Arrow cannot read the rows, or cannot name the line that is wrong."""
    separator, keys = layout.separator, [str(at) for at in range(len(layout.names))]
    has_quotes = b'"' in data
    if (
        separator == SPACES
        or len(keys) == 1
        or (has_quotes and b' "' in data and _pads_quotes(data, separator))
    ):
        return None

    def skip_if_empty(row: csv.InvalidRow) -> str:
        empty = not row.text.replace(separator, "").strip()
        return "skip" if empty or (row.actual_columns == 1 and is_remark(row.text)) else "error"

    start = sum(len(line.encode()) for line in layout.preamble)
    try:
        table = csv.read_csv(
            pa.py_buffer(data)[start:],
            csv.ReadOptions(column_names=keys, block_size=_BLOCK_BYTES, use_threads=False),
            csv.ParseOptions(
                delimiter=separator, newlines_in_values=has_quotes, invalid_row_handler=skip_if_empty
            ),
            csv.ConvertOptions(column_types=dict.fromkeys(keys, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    if has_quotes and _spans_lines(table.columns, data, start):
        return None
    return _without_empty_rows(table.columns)


def _pads_quotes(data: bytes, separator: str) -> bool:
    return any(f'{before} "'.encode() in data for before in (separator, " ", "\n"))


def _spans_lines(columns: list[Cells], data: bytes, start: int) -> bool:
    if b"\r" not in data and data.count(b"\n", start, -1) < len(columns[0]):
        return False
    return any(pc.any(pc.match_substring_regex(cells, "[\r\n]")).as_py() for cells in columns)


def _without_empty_rows(columns: list[Cells]) -> list[Cells]:
    empty = np.ones(len(columns[0]), dtype=bool)
    for cells in columns:
        empty[empty] = np.asarray(pc.equal(pc.utf8_trim_whitespace(cells.filter(empty)), ""))
        if not empty.any():
            return columns
    return [cells.filter(~empty) for cells in columns]


def _read_row_by_row(rows: Iterator[Record], layout: Layout) -> list[Cells]:
    chunks: list[list[Cells]] = [[] for _ in layout.names]
    while batch := [_checked(record, layout) for record in islice(rows, _BATCH_ROWS)]:
        for column, cells in zip(chunks, zip(*batch, strict=True), strict=True):
            column.append(pa.array(cells, pa.string()))
    return [pa.chunked_array(column, pa.string()) for column in chunks]


def _checked(record: Record, layout: Layout) -> list[str]:
    if len(record.lines) > 1:
        check_quotes(record, layout.separator)
    cells, names = record.cells, layout.names
    if len(cells) == len(names):
        return cells
    if len(cells) > len(names):
        detail = f"`{cells[len(names)][:60]}` stands after the last column, `{names[-1].strip()}`"
    else:
        detail = f"it ends before column `{names[len(cells)].strip()}`"
    between = {"\t": "tabs", SPACES: "spaces"}.get(layout.separator, f"`{layout.separator}`")
    raise error(
        "bad-data",
        f"line {record.line:,} has {counted(len(cells), 'cell')}, but the table has {len(names):,}: {detail}",
        f"mend the row, quoting any cell that holds {between}; or name another separator with `sep=`",
    )
