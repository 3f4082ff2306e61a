"""One column, in each of the ways that a role may need it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from valdsl.arrays import Array
from valdsl.data.cells.dates import iso_dates, read_dates, read_times
from valdsl.data.cells.distinct import BadCell, Cells, Distinct, matching
from valdsl.data.cells.marks import Marks
from valdsl.data.cells.native import read_native, without_sentinels
from valdsl.data.cells.numbers import read_numbers
from valdsl.data.cells.plain import plain_mark, plain_numbers
from valdsl.data.cells.texts import check_one_spelling, read_booleans, read_texts, without_gaps
from valdsl.data.labels import whole_if_possible

_COMPACT_DATE = r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])"
_EXACT = 2**53  # floats hold every whole number below this


class ColumnReader:
    def __init__(self, name: str, cells: Cells, marks: Marks, na: Sequence[str], dates: str | None) -> None:
        self._name, self._raw, self._marks, self._na, self._dates = name, cells, marks, na, dates
        self.is_text = bool(pa.types.is_string(cells.type))

    def values(self) -> Array:
        """Numbers, booleans, dates or text: the first that fits every cell."""
        if (values := self._numbers()) is not None:
            return values
        if (values := read_booleans(self._distinct)) is not None:
            return values
        dates = read_dates(self._distinct, self._dates, self._name)
        return self.texts() if dates is None else dates

    def target(self) -> Array:
        values = self.values()
        if values.dtype.kind == "O" and read_booleans(self._distinct) is None:
            check_one_spelling(self._distinct, self._name)
        return values

    def texts(self) -> Array:
        return read_texts(self._distinct)

    def declared_texts(self) -> Array:
        """Text, also where it looks like numbers. Dates are often stored as text for want of a type."""
        with suppress(BadCell):
            if (dates := read_dates(self._distinct, self._dates, self._name)) is not None:
                return dates
        return self.texts()

    def labels(self) -> Array:
        """Typed, so that they sort alike in every spelling, unless that would merge or alter them."""
        with suppress(pa.ArrowInvalid):
            if self.is_text and not self._na and matching(self._raw, "0|[1-9][0-9]*").all():
                return np.asarray(self._raw.cast(pa.int64()))
        with suppress(BadCell):
            values = self.values()
            if not self.is_text or values.dtype.kind == "O":
                return values
            texts = self._distinct.texts
            plain = values.dtype.kind in "bM" or matching(texts, r"-?(0|[1-9][\d.,\pZ]*|0[.,]\d+)").all()
            inexact = values.dtype.kind == "f" and (np.abs(values) >= _EXACT).any()
            if plain and not inexact and pd.Series(values).nunique() == len(texts):
                return values
        return self.texts()

    def ids(self) -> Array:
        """Whole numbers, or else text that another program can find in the file."""
        values = self.labels()
        if values.dtype.kind == "M":
            texts = np.datetime_as_string(values, "auto").astype(object)
            return np.where(np.isnat(values), np.nan, texts)
        if values.dtype.kind in "iO":
            return values
        return values if whole_if_possible(values[~pd.isna(values)]).dtype.kind == "i" else self.texts()

    def times(self) -> Array:
        """Numbers or dates."""
        if pa.types.is_temporal(self._raw.type):
            return read_native(self._raw, self._na)
        if self.is_text and not (self._dates or self._na) and (dates := iso_dates(self._raw)) is not None:
            return dates
        head = without_gaps(self._written[:1000], self._na).drop_null()
        spelled = (self.is_text and "%" in (self._dates or "")) or matching(head, _COMPACT_DATE).all()
        if spelled:
            with suppress(BadCell):
                return read_times(self._distinct, self._dates)
        values = self._numbers()
        is_time = values is not None and values.dtype.kind in "if"
        return values if values is not None and is_time else read_times(self._distinct, self._dates)

    def _numbers(self) -> Array | None:
        if not self.is_text:
            return read_native(self._raw, self._na)
        stated, values = self._marks.stated, None
        if decimal := plain_mark(set(self._raw[:32].drop_null().to_pylist()) - set(self._na), stated):
            values = plain_numbers(self._cells, decimal, stated is not None)
        if values is None:
            values = read_numbers(self._distinct, self._marks, self._name)
        if values is None:
            return None
        values = without_sentinels(values, self._na)
        if (np.abs(values) >= _EXACT).any():
            with suppress(pa.ArrowInvalid):
                return np.asarray(self._cells.cast(pa.int64()))
        return whole_if_possible(values)

    @cached_property
    def _written(self) -> Cells:
        if self.is_text:
            return self._raw
        values = pd.Series(read_native(self._raw, self._na))
        whole = whole_if_possible(values.dropna().to_numpy()).dtype.kind == "i"
        cells = pa.array(values, from_pandas=True)
        return pc.cast(cells.cast(pa.int64()) if whole else cells, pa.string())

    @cached_property
    def _cells(self) -> Cells:
        return without_gaps(self._written, self._na)

    @cached_property
    def _distinct(self) -> Distinct:
        return Distinct(self._written, lambda texts: without_gaps(texts, self._na))
