"""CSV, TSV and whitespace-separated text."""

from collections.abc import Iterator, Sequence
from itertools import islice

import pyarrow as pa

from valdsl.data.cells.distinct import Cells
from valdsl.data.cells.plain import plain_mark
from valdsl.data.files.bulk import read_in_bulk
from valdsl.data.files.grid import Grid
from valdsl.data.files.layout import Layout, find_layout
from valdsl.data.files.records import SPACES, Record, check_quotes, lines_of, records
from valdsl.data.selection import loosely
from valdsl.data.sources import Table
from valdsl.diagnostics import counted, error

_BATCH_ROWS = 20_000


def read_delimited(data: pa.Buffer, table: Table, as_text: Sequence[str]) -> Grid:
    layout = find_layout(data, table)

    def body() -> Iterator[Record]:
        skipped = len(layout.preamble)
        return records(islice(lines_of(data), skipped, None), layout.separator, skipped + 1)

    def where(row: int) -> str:
        return f"line {next(islice(body(), row, None)).line:,}"

    wanted, comma_separated = set(map(loosely, as_text)), layout.separator == ","
    texts = {at for at, name in enumerate(layout.names) if table.na or loosely(name) in wanted}
    has_commas = not comma_separated and any(plain_mark(head, None) == "," for head in layout.sample[:200])
    columns = read_in_bulk(data, layout, table.decimal_mark or ("," if has_commas else "."), texts)
    columns = columns or _read_row_by_row(body(), layout)
    grid = Grid(layout.names, columns, where, sample=layout.sample, comma_separated=comma_separated)
    return grid.without_totals()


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
