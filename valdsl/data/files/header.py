"""Where a table starts among the first rows of a file or sheet."""

from collections import Counter
from collections.abc import Sequence

from valdsl.data.selection import loosely
from valdsl.data.sources import Table

Row = Sequence[str]

HEAD_ROWS = 100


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

    def merit(at: int) -> tuple[bool, ...]:
        row = rows[at]
        filled, has_target = _filled(row), names_target(row, table)
        is_full = filled >= fullest * 3 / 4
        return has_target and filled > fullest / 2, has_target, is_full, abs(len(row) - width) <= 1

    return 0 if all(merit(0)) else max(range(len(rows)), key=merit)


def numbered_names(width: int) -> list[str]:
    return [f"c{number + 1}" for number in range(width)]


def _filled(row: Row) -> int:
    """The first cell always counts: a saved index has no name."""
    return 1 + sum(bool(cell.strip()) for cell in row[1:])


def _is_title(row: Row, width: int) -> bool:
    return row[0].startswith("#") if len(row) not in (1, width) else len(row) < width
