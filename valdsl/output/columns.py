"""A sheet as lines of a given width, with no cell cut short.

Columns that do not fit go on in a further panel, and a long name gets a line of its own. rich's tables
would shorten numbers instead, and take seconds for a few thousand rows.
"""

import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, chop_cells

from valdsl.output.content.blocks import Sheet

_GAP = "  "
# Numbers below a name are indented at least so far.
_INDENT = 4
_SHORT_NAME = 24


def panels(sheet: Sheet, width: int) -> Iterator[tuple[list[str], list[str]]]:
    """Each is the lines of its header, and those of its rows."""
    table = [sheet.header, *sheet.rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    name_sizes = {cell_len(row[0]) for row in table}
    for shown in _groups(widths, width - (widths[0] if widths[0] <= _SHORT_NAME else _INDENT)):
        room = width - sum(widths[at] + len(_GAP) for at in shown)
        name_width = max([min(_INDENT, room), *(size for size in name_sizes if size <= room)])
        lines = []
        for row in table:
            cells = "".join(_GAP + _padded(row[at], widths[at], at not in sheet.words) for at in shown)
            lines.append(_row(row[0], cells, name_width, width))
        yield lines[0], [line for row in lines[1:] for line in row]


def _groups(widths: Sequence[int], room: int) -> list[list[int]]:
    groups: list[list[int]] = [[]]
    for at in range(1, len(widths)):
        if groups[-1] and sum(widths[each] + len(_GAP) for each in (*groups[-1], at)) > room:
            groups.append([])
        groups[-1].append(at)
    return groups


def _row(name: str, cells: str, name_width: int, width: int) -> list[str]:
    if cell_len(name) <= name_width:
        return _folded((_padded(name, name_width, False) + cells).rstrip(), width)
    wrapped = (
        line for each in textwrap.wrap(name, width, break_on_hyphens=False) for line in _folded(each, width)
    )
    return [*wrapped, *_folded((" " * name_width + cells).rstrip(), width)]


def _folded(line: str, width: int) -> list[str]:
    return [line] if cell_len(line) <= width else chop_cells(line, width)


def _padded(text: str, width: int, to_right: bool) -> str:
    padding = " " * (width - cell_len(text))
    return padding + text if to_right else text + padding
