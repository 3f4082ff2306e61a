"""A date's three fields and its time of day, before it is known which field is which."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from valdsl.arrays import Array
from valdsl.data.cells.distinct import Cells, blank_out, extract, matching

UNIT = "datetime64[us]"
NO_DATE = np.datetime64("NaT", "us")

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NAMES = [(name[:size], at + 1) for at, name in enumerate(_MONTHS.split()) for size in (3, 4, 9)]
_OFFSET = r"(?P<east>[-+]\d\d):?(?P<east_minutes>\d\d|)"
DATE_SHAPE = (
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* +)?"
    r"(?P<a>\d{4}|\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?[-./ ]+"
    r"(?P<b>\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?[-./, ]+(?P<c>\d{4}|\d\d?)"
    r"(?:[t ,]+(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:\.\d+)?))?"
    rf"\pZ?(?P<half>[ap]m|) ?(?:z|utc|gmt)?(?:{_OFFSET})?)?"
)
_WITH_OFFSET = rf".*:\d\d[^-+]*?(?:{_OFFSET}|Z) *"
_ROWS_TRIED = 100
_VERSION = r"\d\.\d\d?\.\d\d?|\d\d\.\d\.\d\d?"
# Two-digit years in this range are as likely to be past as to come.
_UNCLEAR_YEARS = (40, 69)


class DateFields:
    def __init__(self, texts: Cells) -> None:
        parts = extract(pc.utf8_lower(texts), DATE_SHAPE)
        fields = [parts[key] for key in "abc"]
        self._values = np.array([_numbers(field) + _month(field) for field in fields])
        self._sizes = np.array([np.asarray(pc.utf8_length(field)) for field in fields])
        self._is_word = np.array([matching(field, "[a-z]+") for field in fields])
        self._clock = _time_of_day(parts)
        self._is_version = bool(matching(texts, _VERSION).any())

    def likely_orders(self) -> list[str]:
        """A short year comes first only where the first field varies no more than the last."""
        first, _, last = (len(np.unique(field)) for field in self._values)
        return ["dmy", "mdy", "ymd"] if first < last else ["dmy", "mdy"]

    def dates(self, order: str) -> Array:
        """`NaT` where there is no such date. A long first field or a month's name overrules `order`."""
        year, month, day = (self._field(self._values, order, letter) for letter in "ymd")
        digits = self._field(self._sizes, order, "y")
        year = np.where(digits == 2, year + np.where(year < _UNCLEAR_YEARS[1], 2000, 1900), year)
        months = (12 * (year - 1970) + month - 1).astype("datetime64[M]")
        days = months.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
        valid = (digits >= 2) & (month >= 1) & (month <= 12) & (days.astype("datetime64[M]") == months)
        valid &= ~self._field(self._is_word, order, "d") & ~self._field(self._is_word, order, "y")
        return np.where(valid & (not self._is_version), days + self._clock, NO_DATE)

    def century_is_unclear(self, order: str) -> Array:
        year = self._field(self._values, order, "y")
        return np.asarray((year >= _UNCLEAR_YEARS[0]) & (year < _UNCLEAR_YEARS[1]))

    def _field(self, fields: Array, order: str, letter: str) -> Array:
        year_first = (self._sizes[0] == 4) & ~self._is_word[0]
        day_first = (self._sizes[2] == 4) | (order != "ymd")
        position = np.select(
            [year_first, self._is_word[0], self._is_word[1] & day_first],
            [known.index(letter) for known in ("ymd", "mdy", "dmy")],
            order.index(letter),
        )
        return np.asarray(np.choose(position, fields))


def _numbers(texts: Cells, scale: int = 1) -> Array:
    """0 for what is not a number."""
    numbers = blank_out(texts, matching(texts, "[a-z]*")).cast(pa.float64()).fill_null(0)
    return np.asarray(np.rint(np.asarray(numbers) * scale), dtype=np.int64)


def _month(texts: Cells) -> Array:
    names, numbers = zip(*_MONTH_NAMES, strict=True)
    return np.asarray(pa.array(numbers).take(pc.index_in(texts, pa.array(names))).fill_null(0))


def _time_of_day(parts: dict[str, Cells]) -> Array:
    hour = _numbers(parts["hour"])
    hour = np.where(matching(parts["half"], ""), hour, hour % 12 + 12 * matching(parts["half"], "pm"))
    minutes = 60 * hour + _numbers(parts["minute"]) - _minutes_east(parts)
    return np.asarray(minutes * 60_000_000 + _numbers(parts["second"], 1_000_000), dtype="timedelta64[us]")


def _minutes_east(parts: dict[str, Cells]) -> Array:
    east = 60 * np.abs(_numbers(pc.utf8_ltrim(parts["east"], "+"))) + _numbers(parts["east_minutes"])
    return np.asarray(np.where(matching(parts["east"], "-.*"), -east, east))


def written_offsets(texts: Cells) -> Array | None:
    """The UTC offset that ends each text, `NaT` where there is none; None if the first rows have none."""
    if not matching(texts[:_ROWS_TRIED].fill_null(""), _WITH_OFFSET).any():
        return None
    texts = texts.fill_null("")
    offsets = _minutes_east(extract(texts, _WITH_OFFSET)).astype("timedelta64[m]")
    return np.asarray(np.where(matching(texts, _WITH_OFFSET), offsets, np.timedelta64("NaT", "m")))
