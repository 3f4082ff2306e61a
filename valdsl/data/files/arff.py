"""ARFF files, dense or sparse. SciPy's reader refuses those with `string` attributes."""

import re
from typing import NamedTuple

import pyarrow as pa

from valdsl.data.cells.distinct import Cells
from valdsl.data.cells.texts import without_gaps
from valdsl.data.files.grid import Grid
from valdsl.diagnostics import counted, error

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)", re.IGNORECASE)
_CELL = re.compile(rf"(?:^|[,\t]) *+((?:\d+ +)?(?:{_QUOTED})(?= *(?:[,\t]|$))|[^,\t]*)")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


class Attribute(NamedTuple):
    name: str
    is_numeric: bool
    # What a sparse row means by leaving it out.
    default: str


def read_arff(text: str) -> Grid:
    numbered = enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1)
    lines = ((number, line) for number, line in numbered if line and not line.startswith("%"))
    attributes = []
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if not line.lower().startswith("@relation"):
            attributes.append(_attribute(line, number))
    if not attributes:
        raise error("bad-data", "the file has no `@attribute` lines", "save it as ARFF, or name it `.csv`")
    rows = {number: _row(line, number, attributes) for number, line in lines}
    numbers = list(rows)
    columns = [_column(each, [row[at] for row in rows.values()]) for at, each in enumerate(attributes)]
    names = [attribute.name for attribute in attributes]
    texts = {at for at, attribute in enumerate(attributes) if not attribute.is_numeric}
    return Grid(names, columns, lambda row: f"line {numbers[row]:,}", declared_text=texts)


def _attribute(line: str, number: int) -> Attribute:
    found = _ATTRIBUTE.fullmatch(line)
    if not found or found[2].lower().startswith("relational"):
        message = f"line {number:,} is not a numeric, nominal, string or date attribute"
        raise error("bad-data", message, "write `@attribute NAME TYPE` lines, then `@data`")
    name, kind = _unquoted(found[1]), found[2]
    if kind.lower().startswith(("numeric", "real", "integer")):
        return Attribute(name, True, "0")
    return Attribute(name, False, _unquoted(_CELL.findall(kind.strip("{}"))[0]) if kind[0] == "{" else "")


def _row(line: str, number: int, attributes: list[Attribute]) -> list[str]:
    if not line.startswith("{"):
        cells = [_unquoted(cell) for cell in _CELL.findall(re.sub(r",\t+", ",", line))]
        if len(cells) != len(attributes):
            message = (
                f"line {number:,} has {counted(len(cells), 'cell')}, but the table has {len(attributes):,}"
            )
            raise error("bad-data", message, "mend the row, with quotes around a cell that holds a comma")
        return cells
    cells = [attribute.default for attribute in attributes]
    for entry in filter(None, _CELL.findall(line[1:].removesuffix("}"))):
        position, _, value = entry.partition(" ")
        if not (position.isdecimal() and len(position) < 10 and int(position) < len(cells)):
            message = f"line {number:,}: `{entry}` is not an attribute's position and its value"
            raise error("bad-data", message, "write sparse rows like `{0 1.5, 3 yes}`")
        cells[int(position)] = _unquoted(value)
    return cells


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    if len(cell) < 2 or cell[0] not in "'\"" or cell[-1] != cell[0]:
        return cell
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), cell[1:-1])


def _column(attribute: Attribute, cells: list[str]) -> Cells:
    texts = pa.array(cells, pa.string())
    try:
        return without_gaps(texts).cast(pa.float64()) if attribute.is_numeric else texts
    except pa.ArrowInvalid:
        return texts  # which matters only if the column is used
