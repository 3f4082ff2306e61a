"""A text file's separator and header, from its first lines."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa

from valdsl.data.files.header import HEAD_ROWS, find_start, names_target, numbered_names, usual_width
from valdsl.data.files.records import SPACES, Record, lines_of, records
from valdsl.data.sources import SEPARATOR_NAMES, Table
from valdsl.diagnostics import error

# Where two fit equally well, the earlier wins: commas and spaces also occur inside cells.
_SEPARATORS = ("\t", ";", "|", ",", SPACES)
_HEAD_CHARACTERS = 300_000


class Layout(NamedTuple):
    separator: str
    names: list[str]
    # The lines before the first row of data.
    preamble: list[str]
    # The first cells of each column.
    sample: list[tuple[str, ...]]


def find_layout(data: pa.Buffer, table: Table) -> Layout:
    lines = _first_lines(data)
    if lines and "\0" in lines[0]:
        raise error(
            "bad-data", "line 1 is not UTF-8 text", 'name its encoding, such as `encoding="utf-16-le"`'
        )
    stated = table.sep and SEPARATOR_NAMES.get(table.sep, table.sep)
    excel_hint = re.fullmatch(r'"?sep=([ -~\t])"?[,;\s]*', lines[0]) if lines else None
    if excel_hint and excel_hint[1] != '"':
        stated = stated or excel_hint[1]
    skipped = 1 if excel_hint else 0
    heads = {sep: list(records(lines[skipped:], sep, skipped + 1)) for sep in stated or _SEPARATORS}
    if not all(heads.values()):
        raise error("bad-data", "the file has no rows", "save the table again")
    separator = max(heads, key=lambda sep: _fit([record.cells for record in heads[sep]], table))
    head = heads[separator]
    first, *body = head[find_start([record.cells for record in head], table) :]
    if table.header:
        names, start = _names(first.cells, body), first.line - 1 + len(first.lines)
    else:
        names, start = numbered_names(usual_width([record.cells for record in head])), first.line - 1
    rows = [record.cells for record in head if record.line > start and len(record.cells) == len(names)]
    return Layout(separator, names, lines[:start], list(zip(*rows, strict=True)))


def _first_lines(data: pa.Buffer) -> list[str]:
    lines, size, filled = [], 0, 0
    for line in lines_of(data):
        lines.append(line)
        size, filled = size + len(line), filled + bool(line.strip(",; \t\r\n"))
        if filled >= HEAD_ROWS or (size > _HEAD_CHARACTERS and filled >= 10):
            break
    return lines


def _fit(rows: Sequence[Sequence[str]], table: Table) -> tuple[bool, bool, float]:
    """Whether the header has the target, and how many rows have one number of cells."""
    width = usual_width(rows)
    if width == 1:
        return False, False, 0.5  # a single column, unless another separator fits most rows
    start = find_start(rows, table)
    share = sum(len(row) == width for row in rows) / len(rows)
    has_target = names_target(rows[start], table)
    return has_target, has_target and abs(len(rows[start]) - width) <= 1, share


def _names(header: list[str], body: Sequence[Record]) -> list[str]:
    """One name for each cell of a row, where the header is one short or long for a known reason."""
    width = usual_width([record.cells for record in body]) if body else len(header)
    rows = [record for record in body if len(record.cells) == width]
    if len(header) > width and not any(map(str.strip, header[width:])):
        return header[:width]
    if len(header) == width + 1 and header[0] == "#":
        return header[1:]
    if len(header) == width - 1:
        if not any(row.cells[-1].strip() for row in rows):
            return [*header, ""]
        # R writes row names in quotes, and gives them no cell in the header.
        if all(row.lines[0][0] == '"' for row in rows) and len({row.cells[0] for row in rows}) == len(rows):
            return ["", *header]
    return header
