"""Dates and times, however they are written, in UTC."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from valdsl.arrays import Array
from valdsl.data.cells.date_fields import DATE_SHAPE, NO_DATE, UNIT, DateFields
from valdsl.data.cells.distinct import NEARLY_ALL, Cells, Distinct, matching
from valdsl.data.sources import DATE_ORDERS
from valdsl.diagnostics import error
from valdsl.terms import spell

# Spellings that are dates only in a column that is known to hold times.
_SHORT_FORMS = (
    (r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3"),
    (r"^(\d{4})[-/ mM](\d\d?|[A-Za-z]{3,9})$", r"\1-\2-01"),
    (r"^(\d\d?|[A-Za-z]{3,9})[-/., ]+(\d{4})$", r"\2-\1-01"),
    (r"^[qQ]([1-4])[-/ ]?(\d{4})$", r"\2Q\1"),
    *((rf"^(\d{{4}})[-/ ]?[qQ]{quarter + 1}$", rf"\1-{3 * quarter + 1}-01") for quarter in range(4)),
)


def read_dates(column: Distinct, stated: str | None, name: str) -> Array | None:
    """`None` for a column that holds something else. One that nearly holds dates is an error."""
    if not matching(column.texts, r".*\d.*" if _is_pattern(stated) else f"(?i){DATE_SHAPE}").any():
        return None
    dates = _parse(column, column.texts, stated)
    odd = np.isnat(dates)
    if not odd.any():
        return column.spread(dates, NO_DATE)
    fields = DateFields(column.texts)
    if column.share(~odd | ~np.isnat(fields.dates("dmy")) | ~np.isnat(fields.dates("mdy"))) > NEARLY_ALL:
        hint = f"mend the cell; or write `dates=` to say how dates are written, or `text=[{spell(name)}]`"
        raise column.blame(odd, "is not a date like the column's other values", hint)
    return None


def read_times(column: Distinct, stated: str | None) -> Array:
    """Like `read_dates`, for a column that can hold nothing else."""
    dates = _parse(column, column.texts, stated)
    if np.isnat(dates).any() and not _is_pattern(stated):
        texts = column.texts
        for form in _SHORT_FORMS:
            texts = pc.replace_substring_regex(texts, *form)
        dates = _parse(column, texts, stated)
    if (odd := np.isnat(dates)).any():
        hint = 'mend the cell, or say how dates are written, as in `dates=dmy` or `dates="%d/%m/%Y %H:%M"`'
        raise column.blame(odd, "cannot be read as a date", hint)
    return column.spread(dates, NO_DATE)


def iso_dates(cells: Cells) -> Array | None:
    """The quick way, where every cell is like `2024-01-31 09:30`."""
    try:
        cells[:8].cast(pa.timestamp("us"))  # failing on a whole column is slow
        return np.asarray(cells.cast(pa.timestamp("us")))
    except pa.ArrowInvalid:
        return None


def _is_pattern(stated: str | None) -> bool:
    return stated is not None and "%" in stated


def _parse(column: Distinct, texts: Cells, stated: str | None) -> Array:
    if not _is_pattern(stated):
        if (dates := iso_dates(texts)) is not None:
            return dates
        return _in_some_order(column, DateFields(texts), DATE_ORDERS.get(stated or ""))
    try:
        found = pd.to_datetime(texts.to_pylist(), format=stated, utc=True, errors="coerce")
    except (ValueError, re.error) as problem:
        raise error(
            "bad-argument", f"`{stated}` is not a date pattern", 'write one like "%d/%m/%Y"'
        ) from problem
    dates = np.asarray(found.tz_convert(None)).astype(UNIT)
    # Another column of the same table may spell its dates in a way that needs no pattern.
    return _parse(column, texts, None) if np.isnat(dates).all() else dates


def _in_some_order(column: Distinct, fields: DateFields, stated: str | None) -> Array:
    readings = {order: fields.dates(order) for order in ([stated] if stated else fields.likely_orders())}
    order = max(readings, key=lambda order: column.count(~np.isnat(readings[order])))
    dates = readings[order]
    if np.isnat(dates).any():
        return dates
    for other, rival in readings.items():
        if not np.isnat(rival).any() and (differ := rival != dates).any():
            one, two = (np.datetime_as_string(each[differ.argmax()], "D") for each in (dates, rival))
            problem = f"can be read two ways, as {one} or {two}, and no other row settles it"
            raise column.blame(differ, problem, f"write `dates={order}` for the first or `dates={other}`")
    if (unclear := fields.century_is_unclear(order)).any():
        hint = "write years with four digits, or give a pattern with `%y` as `dates=`: it reads 68 as 2068"
        raise column.blame(unclear, "does not say which century it is in", hint)
    return dates
