"""Rows in time order, and moving along them by counts or durations."""

from functools import cached_property

import numpy as np
from attrs import evolve, frozen

from valdsl.arrays import Array
from valdsl.designs.rows import Rows
from valdsl.terms import Duration

_HOURS = {"h": 1, "d": 24, "w": 168}
_MONTHS = {"mo": 1, "y": 12}
_HOUR, _DAY = np.timedelta64(1, "h"), np.timedelta64(1, "D")


def least_hours(duration: Duration) -> int:
    return duration.count * (_HOURS.get(duration.unit) or _MONTHS[duration.unit] * 28 * 24)


@frozen(eq=False)
class Timeline:
    ordered: Array  # positions in the table
    values: Array  # the distinct times; row positions where no time is declared
    starts: Array  # where each value's rows start in `ordered`, and where the last ones end
    utc_offsets: Array | None = None  # of each value, where durations follow the local clock

    @classmethod
    def of(cls, rows: Rows, ignore_time: bool = False) -> "Timeline":
        times = rows.positions if rows.time is None or ignore_time else rows.time[rows.positions]
        order = np.argsort(times, kind="stable")
        values, starts = np.unique(times[order], return_index=True)
        return cls(rows.positions[order], values, np.append(starts, len(order)))

    def on_local_clock(self, rows: Rows) -> "Timeline":
        if rows.utc_offsets is None:
            return self
        return evolve(self, utc_offsets=rows.utc_offsets[self.ordered[self.starts[:-1]]])

    @cached_property
    def moments(self) -> Array:
        """Each date, then the moment when the last one's period ends, then one past that."""
        dates = self.values.astype("datetime64[us]")
        offsets = np.zeros(1, "timedelta64[us]") if self.utc_offsets is None else self.utc_offsets
        # An hour that the clock repeats keeps its order.
        ticks = np.arange(len(dates)).astype("timedelta64[us]")
        local = np.maximum.accumulate(dates + offsets - ticks) + ticks
        is_in_order = (local == dates + offsets).all()
        dates, end = local, _next_date(local) if is_in_order else _next_date(dates) + offsets[-1]
        return np.concatenate([dates, end, end + _HOUR])


@frozen(eq=False)
class Cursor:
    """Points on a timeline of dates. Months are kept apart, so that 31 January + 1mo + 1mo is 31 March."""

    timeline: Timeline
    anchors: Array
    months: Array | int = 0

    @property
    def points(self) -> Array:
        return _add_months(self.anchors, self.months)

    @property
    def index(self) -> Array:
        """How many time values lie before each point: more than there are, past the last one's period."""
        return np.searchsorted(self.timeline.moments[:-1], self.points)

    def moved(self, extent: int | Duration, times: Array | int = 1) -> "Cursor":
        if isinstance(extent, int):
            moments = self.timeline.moments
            landed = moments[np.clip(self.index + extent * times, 0, len(moments) - 1)]
            return Cursor(self.timeline, np.where(extent * times == 0, self.points, landed))
        if extent.unit in _MONTHS:
            return Cursor(
                self.timeline, self.anchors, self.months + extent.count * _MONTHS[extent.unit] * times
            )
        return Cursor(self.timeline, self.points + least_hours(extent) * times * _HOUR)


def _next_date(dates: Array) -> Array:
    """Where a series would go on: it may be monthly, at month ends, on weekdays, or at any fixed pace."""
    months, days, last = dates.astype("datetime64[M]"), dates.astype("datetime64[D]"), dates[-1:]
    pace, into_month = np.diff(dates).min(), dates - months
    if (months_apart := np.diff(months).min().astype(int)) and (into_month == into_month[0]).all():
        return _add_months(last, months_apart)
    if months_apart and ((days + _DAY).astype("datetime64[M]") > months).all():
        return _add_months(last + _DAY, months_apart) - _DAY
    if pace == _DAY and days[-1] - days[0] >= 7 * _DAY and np.is_busday(days).all():
        pace = np.busday_offset(days[-1], 1) - days[-1]
    return np.asarray(last + pace)


def _add_months(dates: Array, months: Array | int) -> Array:
    """The same day and hour of another month, or that month's last day."""
    month, day = dates.astype("datetime64[M]"), dates.astype("datetime64[D]")
    later = month + np.asarray(months).astype("timedelta64[M]")
    last_day = (later + np.timedelta64(1, "M")).astype("datetime64[D]") - _DAY
    moved: Array = np.minimum(later + (day - month), last_day) + (dates - day)
    return moved
