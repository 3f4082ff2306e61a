"""Excel workbooks."""

import io
import warnings
from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from valdsl.data.cells.distinct import Cells
from valdsl.data.files.grid import Grid
from valdsl.data.files.header import HEAD_ROWS, find_start, names_target, numbered_names
from valdsl.data.selection import loosely
from valdsl.data.sources import Table
from valdsl.diagnostics import did_you_mean, error, listed
from valdsl.terms import spell

# The rows that are not empty, by their number in the sheet.
Sheet = dict[int, list[Any]]


def read_workbook(data: pa.Buffer, table: Table) -> Grid:
    sheet = _choose(_read_sheets(data, table), table)
    numbers, rows = list(sheet), list(sheet.values())
    start = find_start(_head(sheet), table)
    names = _head(sheet)[start] if table.header else numbered_names(len(rows[0]))
    start += table.header
    columns = [_column([row[at] for row in rows[start:]], table) for at in range(len(names))]
    sample = [cells[:HEAD_ROWS].to_pylist() for cells in columns if cells.type == pa.string()]
    return Grid(names, columns, lambda row: f"row {numbers[start + row]:,}", sample=sample).without_totals()


def _read_sheets(data: pa.Buffer, table: Table) -> dict[str, Sheet]:
    """The sheet that `sheet=` names, or else all that are visible."""
    import openpyxl  # slow to import

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and drawings
            sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            titles = [sheet.title for sheet in sheets]
            named = [sheet for sheet in sheets if loosely(sheet.title) == loosely(str(table.sheet))]
            numbered = [sheet for number, sheet in enumerate(sheets, 1) if number == table.sheet]
            visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
            found = {s.title: _rows(s) for s in (visible if table.sheet is None else named or numbered)}
    except Exception as problem:  # a damaged workbook raises whatever its zip or XML reader does
        raise error("bad-data", f"the file is not an Excel workbook: {problem}", "save it again") from problem
    if table.sheet is not None and not found:
        hint = did_you_mean(str(table.sheet), titles)
        raise error("unknown-name", f"the workbook has no sheet `{table.sheet}`", hint, table.at("sheet"))
    return found


def _rows(sheet: Any) -> Sheet:
    sheet.reset_dimensions()  # some programs state a wrong size
    rows = {number: [_value(cell) for cell in row] for number, row in enumerate(sheet.iter_rows(), 1)}
    used = sorted({at for row in rows.values() for at, value in enumerate(row) if value is not None})
    return {
        number: [row[at] if at < len(row) else None for at in range(used[0], used[-1] + 1)]
        for number, row in rows.items()
        if any(value is not None for value in row)
    }


def _value(cell: Any) -> Any:
    value = cell.value
    if type(value) is int and len(shown := cell.number_format) > 1 and set(shown) == {"0"}:
        return str(value).zfill(len(shown))  # an id, with the leading zeros that the sheet shows
    return None if isinstance(value, str) and not value.strip() else value


def _head(sheet: Sheet) -> list[list[str]]:
    rows = list(sheet.values())[:HEAD_ROWS]
    return [["" if value is None else str(value) for value in row] for row in rows]


def _choose(sheets: dict[str, Sheet], table: Table) -> Sheet:
    titles = [title for title, sheet in sheets.items() if sheet]
    if not titles:
        raise error("bad-data", "the sheet has no rows", "fill it in, or name another with `sheet=`")
    heads = {title: _head(sheets[title]) for title in titles}
    fitting = [title for title, head in heads.items() if names_target(head[find_start(head, table)], table)]
    first, *others = fitting or titles
    if others:
        message = f"the table could be on any of the sheets {listed([first, *others])}"
        raise error("bad-data", message, f"name one, as in `sheet={spell(first)}`")
    return sheets[first]


def _column(values: Sequence[Any], table: Table) -> Cells:
    """Numbers stay numbers. Anything else is read as its text would be."""
    if all(value is None or type(value) in (int, float) for value in values):
        return pa.array([None if value is None else float(value) for value in values], pa.float64())
    mark = table.decimal_mark or "."
    texts = (str(value).replace(".", mark) if type(value) is float else value for value in values)
    return pa.array(["" if text is None else str(text) for text in texts], pa.string())
