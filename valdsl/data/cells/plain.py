"""The quick way for columns with nothing but digits and one decimal mark."""

import re
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from valdsl.arrays import Array
from valdsl.data.cells.distinct import Cells, matching
from valdsl.data.cells.marks import OTHER_MARK, number_pattern
from valdsl.data.cells.texts import MISSING

_WHOLE = re.compile(r"-?[0-9]{1,18}")
_PLAIN = {
    mark: re.compile(rf"[-+]?([0-9]+[{mark}]?|[0-9]*[{mark}][0-9]+)([eE][-+]?[0-9]+)?") for mark in ".,"
}
_COULD_BE_GROUPED = re.compile(r"[-+]?([0-9]+|[1-9][0-9]{0,2}[.,][0-9]{3})")


def plain_type(head: Iterable[str], decimal: str, is_likely: bool = False) -> pa.DataType | None:
    """The type under which a column that starts like this is either read rightly or not at all.

    Where `decimal` is likely, three digits after it in every cell are taken for decimals.
    """
    filled = _filled(head)
    if filled and all(map(_WHOLE.fullmatch, filled)):
        return pa.int64()
    if not all(map(_PLAIN[decimal].fullmatch, filled)):
        return None
    if is_likely and all(decimal in text for text in filled) and any(text[-1] != "0" for text in filled):
        return pa.float64()
    return None if all(map(_COULD_BE_GROUPED.fullmatch, filled)) else pa.float64()


def plain_mark(head: Iterable[str], stated: str | None) -> str | None:
    """The decimal mark of a column that starts with plain numbers."""
    filled = _filled(head)
    return next((mark for mark in stated or _PLAIN if all(map(_PLAIN[mark].fullmatch, filled))), None)


def plain_numbers(cells: Cells, decimal: str, is_stated: bool) -> Array | None:
    """`None` where a cell is anything else, or the marks could as well group thousands."""
    if not is_stated and plain_type(cells[:32].drop_null().to_pylist(), decimal) != pa.float64():
        has_mark = pc.any(pc.match_substring(cells, decimal)).as_py()
        if has_mark and matching(cells.drop_null(), number_pattern(OTHER_MARK[decimal])).all():
            return None
    if decimal == ",":
        if pc.any(pc.match_substring(cells, ".")).as_py():
            return None
        cells = pc.replace_substring(cells, ",", ".")
    try:
        return np.asarray(cells.cast(pa.float64()))
    except pa.ArrowInvalid:
        return None


def _filled(head: Iterable[str]) -> list[str]:
    return [text for text in map(str.strip, head) if text not in MISSING and text != "NA"]
