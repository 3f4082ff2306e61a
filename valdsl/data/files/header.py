"""Where a table starts among the first rows of a file or sheet."""

import re
from collections import Counter
from collections.abc import Sequence

from valdsl.data.selection import loosely
from valdsl.data.sources import Table

Row = Sequence[str]

HEAD_ROWS = 100
_NUMBER = re.compile(r"\s*-?[\d.,]+\s*")


def usual_width(rows: Sequence[Row]) -> int:
    """Titles are one cell wide and come first, so neither they nor an early tie count."""
    widths = Counter(len(row) for row in reversed(rows) if len(row) > 1)
    return widths.most_common(1)[0][0] if widths else 1


def names_target(row: Row, table: Table) -> bool:
    return table.target is not None and loosely(table.target) in map(loosely, row)


def find_start(rows: Sequence[Row], table: Table) -> int:
    """The position of the header or, where there is none, of the first row of data."""
    width = usual_width(rows)
    if not table.header:
        return next((at for at, row in enumerate(rows) if not _is_title(row, width)), 0)
    fullest = max((_filled(row) for row in rows if len(row) == width), default=1)

    is_full = [_filled(row) >= fullest * 3 / 4 for row in rows]
    fits = [abs(len(row) - width) <= 1 for row in rows]
    first = max(range(len(rows)), key=lambda at: (is_full[at], fits[at]))
    if names_target(rows[first], table):
        return first
    # The target shows a header that is too short, or lies under rows as full as itself; but a
    # row of data may have the same word in it.
    named = [at for at, row in enumerate(rows) if names_target(row, table)]
    if len(named) == 1 and (named[0] < first or not any(map(_NUMBER.fullmatch, rows[named[0]]))):
        return named[0]
    return first


def numbered_names(width: int) -> list[str]:
    return [f"c{number + 1}" for number in range(width)]


def _filled(row: Row) -> int:
    """The first cell always counts: a saved index has no name."""
    return 1 + sum(bool(cell.strip()) for cell in row[1:])


def _is_title(row: Row, width: int) -> bool:
    return row[0].startswith("#") if len(row) not in (1, width) else len(row) < width
