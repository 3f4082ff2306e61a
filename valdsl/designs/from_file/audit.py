"""Holds listed splits against the rows: none may be missing, extra or on two sides."""

from collections.abc import Sequence

import numpy as np

from valdsl.arrays import Array
from valdsl.designs.from_file.listing import Sides
from valdsl.designs.rows import Rows
from valdsl.designs.timeline import Timeline


class Fault(Exception):
    """The split's number, what is wrong with it, and a hint."""


class Audit:
    def __init__(self, rows: Rows, names: Array, ignore_time: bool) -> None:
        self._rows, self._names = rows, names
        self._copies = np.bincount(rows.positions, minlength=len(names))
        self._timeline = Timeline.of(rows, ignore_time)
        self._moment = np.zeros(len(names), dtype=np.intp)
        self._moment[self._timeline.ordered] = np.repeat(
            np.arange(len(self._timeline.values)), np.diff(self._timeline.starts)
        )
        # Under a declared time, periods in the wrong order are reported later, as the leak that they are.
        self._is_timed = rows.time is not None and not ignore_time

    def of(self, listed: Sequence[Sides]) -> tuple[int | None, bool]:
        """The lag, if each split trains on one period and tests a later one; whether it is a bootstrap."""
        lags = list(map(self._lag, listed))
        lag = None if None in lags else max(filter(None, lags), default=0)
        resamples = all(map(self._is_resample, listed))
        for number, sides in enumerate(listed):
            if fault := self._fault(sides, may_leave_rows=lag is not None, resamples=resamples):
                raise Fault(number, *fault)
        return lag, resamples

    def _fault(self, sides: Sides, may_leave_rows: bool, resamples: bool) -> tuple[str, str] | None:
        counts = np.array([np.bincount(side, minlength=len(self._names)) for side in sides])
        total, roles = counts.sum(axis=0), (counts > 0).sum(axis=0)
        if (wrong := (total > 0) & (self._copies == 0)).any():
            return f"lists {self._first(wrong)}, which is no training row of its outer split", "remove it"
        if (wrong := roles > 1).any():
            both = " and ".join(f"`{Sides._fields[at]}`" for at in np.flatnonzero(counts[:, wrong.argmax()]))
            return f"leaks: it lists {self._first(wrong)} as {both}", "give a row one role in each split"
        if (wrong := total - resamples * counts[0] > self._copies).any():
            hint = "only a bootstrap may repeat rows, and its training sets are as large as the table"
            return f"lists {self._first(wrong)} more than once", hint
        if not may_leave_rows and (wrong := (total == 0) & (self._copies > 0)).any():
            hint = (
                "give each row a role, if only `unused`; for splits that move through time, declare `time=`"
            )
            return f"lacks {self._first(wrong)}", hint
        return None

    def _first(self, wrong: Array) -> str:
        more = int(wrong.sum()) - 1
        return f"row `{self._names[wrong.argmax()]}`" + f" (and {more:,} more)" * bool(more)

    def _lag(self, sides: Sides) -> int | None:
        periods = []
        for side in (sides.train, sides.test):
            first, last = int((moments := self._moment[side]).min()), int(moments.max())
            if len(side) != self._timeline.starts[last + 1] - self._timeline.starts[first]:
                return None
            periods.append((first, last))
        (_, trained_until), (tested_from, tested_until) = periods
        return (
            max(0, tested_until - trained_until - 1)
            if trained_until < tested_from or self._is_timed
            else None
        )

    def _is_resample(self, sides: Sides) -> bool:
        """Whether it trains on as many rows, or groups, as there are."""
        units, share = self._rows.units, np.zeros(len(self._names))
        share[self._rows.positions] = 1 / units.sizes[units.of_row]
        return bool(abs(share[sides.train].sum() - units.count) < 1e-6 * units.count**0.5)
