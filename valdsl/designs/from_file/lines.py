"""Reading a file that has a line for each row of each split."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from valdsl.arrays import Array
from valdsl.data import Table, read_frame
from valdsl.diagnostics import Span, error, listed
from valdsl.terms import Place


def folder_of(span: Span | None) -> Path:
    return (span.source.path.parent if span and span.source.path else Path()).absolute()


def read_lines(
    path: str, folder: Path, span: Span | None, needed: Sequence[str], texts: Sequence[str]
) -> pd.DataFrame:
    """The columns that are `needed` or `texts` get those names, whatever their case."""
    lines = read_frame(Table(path=path, folder=folder, place=Place(span)), texts)
    lines = lines.rename(columns=lambda name: name.lower() if name.lower() in (*needed, *texts) else name)
    if absent := [name for name in needed if name not in lines]:
        hint = f"it needs {listed(needed)}, and has {listed(lines.columns)}"
        raise error("bad-data", f"`{path}` has no column {listed(absent, 'or')}", hint, span)
    if lines.empty:
        raise error("bad-data", f"`{path}` has no lines under its header", None, span)
    return lines


def whole_numbers(cells: pd.Series, path: str, span: Span | None, words: Sequence[str] = ()) -> Array:
    """Numbers from 0. The `words` stand for -1, -2 and so on."""
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    numbers = np.array(pd.to_numeric(distinct, errors="coerce"), dtype=float)
    is_sound = (numbers >= 0) & (numbers < 2**31) & (numbers == np.rint(numbers))
    for place, word in enumerate(words, start=1):
        numbers[is_word := np.asarray(distinct == word)] = -place
        is_sound |= is_word
    if not is_sound.all():
        cell = distinct[is_sound.argmin()]
        what = "an empty cell" if pd.isna(cell) or cell == "" else f"`{cell}`"
        raise error(
            "bad-data", f"`{path}` has {what} in the column `{cells.name}`", "number splits from 0", span
        )
    return np.asarray(numbers.astype(np.intp)[codes])
