"""Missing cells, booleans and text."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from valdsl.arrays import Array
from valdsl.data.cells.distinct import Cells, Distinct, blank_out, matching
from valdsl.terms import spell

# `NA` is missing too, except among codes.
MISSING = ("", "?", "NaN", "nan")
_NO_BREAK_SPACES = str.maketrans("\u00a0\u2007\u202f", "   ")
_ANSWERS = frozenset({"YES", "NO", "TRUE", "FALSE"})


def without_gaps(cells: Cells, also_missing: Sequence[str] = ()) -> Cells:
    """The cells without their outer spaces, and null where they are missing."""
    cells = pc.utf8_trim_whitespace(cells)
    marks = [*MISSING, *also_missing]
    gaps = pc.is_in(cells, pa.array([*marks, "NA"]))
    if not pc.any(gaps).as_py():
        return cells
    filled = blank_out(cells, gaps)
    return blank_out(cells, pc.is_in(cells, pa.array(marks))) if _are_codes(filled) else filled


def _are_codes(cells: Cells) -> bool:
    """Whether `NA` would be one more code among these, as Namibia is among `DE` and `FR`."""
    if not pc.all(pc.ascii_is_upper(cells[:64]), min_count=0).as_py():
        return False
    codes = set(pc.unique(cells).drop_null().to_pylist())
    return (
        all(re.fullmatch("[A-Z]{2,5}", code) for code in codes)
        and any(len(code) == 2 for code in codes)
        and not codes <= _ANSWERS
    )


def read_booleans(column: Distinct) -> Array | None:
    if not matching(column.texts, "(?i)true|false").all():
        return None
    truths = column.spread(matching(column.texts, "(?i)true").astype(object))
    return truths if (truths != truths).any() else truths.astype(bool)


def check_one_spelling(column: Distinct, name: str) -> None:
    """`Yes` beside `yes` would be one class too many. Single letters differ by their case."""
    lower = pc.utf8_lower(column.texts)
    first = np.asarray(pc.index_in(lower, lower))
    if (again := (first != np.arange(len(first))) & matching(lower, "..+")).any():
        other = column.texts[int(first[again.argmax()])].as_py()
        hint = f"spell them alike, or write `text=[{spell(name)}]` if they are different classes"
        raise column.blame(again, f"differs from `{other}` only in case", hint)


def read_texts(column: Distinct) -> Array:
    """Accents, spaces and line ends in one form, whichever system wrote them."""
    texts = np.array(column.texts, dtype=object)
    for at in np.flatnonzero(~matching(column.texts, "[ -~]*")):
        texts[at] = unicodedata.normalize("NFC", texts[at]).replace("\r\n", "\n").translate(_NO_BREAK_SPACES)
    return column.spread(texts)
