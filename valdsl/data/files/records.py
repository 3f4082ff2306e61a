"""Delimited text row by row, with line numbers. It defines what the rows are; Arrow reads them faster."""

import csv
import io
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pyarrow as pa

from valdsl.diagnostics import error

SPACES = " "  # as a separator, any run of spaces and tabs


class Record(NamedTuple):
    cells: list[str]
    line: int  # where it starts, from 1
    lines: list[str]


def lines_of(data: pa.Buffer) -> Iterator[str]:
    return io.TextIOWrapper(pa.BufferReader(data), encoding="utf-8", newline="")


def records(lines: Iterable[str], separator: str, first_line: int = 1) -> Iterator[Record]:
    """Every row but the empty ones and lone comments."""
    csv.field_size_limit(min(sys.maxsize, 2**31 - 1))  # a cell may be a whole document
    taken: list[str] = []

    def feed() -> Iterator[str]:
        for line in lines:
            taken.append(line.replace("\t", " ").strip() + "\n" if separator == SPACES else line)
            yield taken[-1]

    line = first_line
    for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True):
        if any(map(str.strip, cells)) and not (len(cells) == 1 and is_remark(cells[0])):
            yield Record(cells, line, taken.copy())
        line += len(taken)
        taken.clear()


def is_remark(text: str) -> bool:
    return text.startswith(("# ", "```"))


def check_quotes(record: Record, separator: str) -> None:
    """A stray quote would swallow the rows after it."""
    try:
        next(csv.reader(record.lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as problem:
        message = f"line {record.line:,} opens a quote that is not closed at the end of a cell"
        raise error("bad-data", message, 'close it; inside quotes, a quote is written `""`') from problem
