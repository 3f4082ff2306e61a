"""The quick way through delimited text. It gives the rows of `records`, or declines."""

import re
from collections.abc import Container, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from valdsl.arrays import Array
from valdsl.data.cells.distinct import Cells
from valdsl.data.cells.plain import plain_type
from valdsl.data.cells.texts import MISSING
from valdsl.data.files.layout import Layout
from valdsl.data.files.records import SPACES, is_remark

_BLOCK_BYTES = 1 << 20
_LINE_END = re.compile(b"\n")


def read_in_bulk(
    data: pa.Buffer, layout: Layout, decimal: str, as_text: Container[int]
) -> list[Cells] | None:
    """Columns that start with plain numbers are parsed at once, which takes half the time.

    Where later cells prove that wrong, fewer columns are tried, and in the end all are kept as text.
    """
    if layout.separator == SPACES or len(layout.names) == 1:
        return None
    body = data[sum(len(line.encode()) for line in layout.preamble) :]
    has_commas = any(re.search(r"\d,\d", " ".join(head)) for head in layout.sample)
    is_likely = layout.separator == "," and not has_commas
    types = {
        at: plain_type(head, decimal, is_likely) for at, head in enumerate(layout.sample) if at not in as_text
    }
    numbers = {at: kind for at, kind in types.items() if kind is not None}
    floats = {at: kind for at, kind in numbers.items() if kind == pa.float64()}
    for attempt in {len(each): each for each in (numbers, floats, {})}.values():
        try:
            columns = _read(body, layout, decimal, attempt)
        except pa.ArrowInvalid:
            continue
        if any(_has_odd_quotes(cells) for at, cells in enumerate(columns) if at not in attempt):
            return None
        empty = _empty_rows(columns)
        if not empty.any():
            return columns
        if not attempt:  # parsed numbers no longer tell an empty row from one of `NA`s
            return [cells.filter(~empty) for cells in columns]
    return None


def _read(body: pa.Buffer, layout: Layout, decimal: str, types: Mapping[int, pa.DataType]) -> list[Cells]:
    def skip_if_empty(row: csv.InvalidRow) -> str:
        empty = not row.text.replace(layout.separator, "").strip()
        return "skip" if empty or (row.actual_columns == 1 and is_remark(row.text)) else "error"

    schema = {str(at): types.get(at, pa.string()) for at in range(len(layout.names))}
    block = max(_BLOCK_BYTES, 4096 * len(schema))
    read = partial(
        csv.read_csv,
        read_options=csv.ReadOptions(column_names=list(schema), block_size=block, use_threads=False),
        parse_options=csv.ParseOptions(delimiter=layout.separator, invalid_row_handler=skip_if_empty),
        convert_options=csv.ConvertOptions(
            column_types=schema, null_values=[*MISSING, "NA"], decimal_point=decimal, check_utf8=False
        ),
    )
    pieces = _cut_at_line_ends(body, min(pa.cpu_count(), len(body) // block))
    if len(pieces) == 1:
        return list(read(body).columns)
    # Arrow's own threads take a third more processor time.
    with ThreadPoolExecutor(len(pieces)) as pool:
        return list(pa.concat_tables(pool.map(read, pieces)).columns)


def _cut_at_line_ends(body: pa.Buffer, count: int) -> list[pa.Buffer]:
    ends = (_LINE_END.search(body, len(body) * piece // count) for piece in range(1, count))
    cuts = sorted({0, len(body), *(found.end() for found in ends if found)})
    return [body[start:end] for start, end in pairwise(cuts)] or [body]


def _has_odd_quotes(cells: Cells) -> bool:
    """Arrow takes no quote after a space as one, and lets an unclosed quote swallow the next rows."""
    text = b"".join(chunk.buffers()[2] or b"" for chunk in cells.chunks)
    if b"\n" in text or b"\r" in text:
        return True
    return b'"' in text and bool(pc.any(pc.match_substring_regex(cells, '^ +"')).as_py())


def _empty_rows(columns: list[Cells]) -> Array:
    empty = np.full(len(columns[0]), all(cells.null_count for cells in columns if cells.type != pa.string()))
    for cells in columns:
        if not empty.any():
            break
        left = cells.filter(empty)
        blank = pc.equal(pc.utf8_trim_whitespace(left), "") if left.type == pa.string() else left.is_null()
        empty[empty] = np.asarray(blank)
    return empty
