"""Forward chaining through time."""

import numpy as np
from attrs import evolve, field, frozen

from valdsl.arrays import Array
from valdsl.designs.design import Design
from valdsl.designs.rows import Rows
from valdsl.designs.shape import Shape
from valdsl.designs.splits import Splits, Windows
from valdsl.designs.timeline import Cursor, Timeline, least_hours
from valdsl.diagnostics import ValdslError, counted, error
from valdsl.terms import Duration, argument
from valdsl.terms.kinds import extent, whole

Extent = int | Duration
_EXTENTS = ("initial", "horizon", "step", "gap", "window")


@frozen(kw_only=True)
class Rolling(Design):
    """Train on the past, test on what follows, and move forward."""

    name = "rolling"
    follows_time = True
    folds: int | None = field(
        default=None,
        metadata=argument(
            whole(1), "Test windows that end at the last time, as TimeSeriesSplit", positional=True
        ),
    )
    initial: Extent | None = field(
        default=None, metadata=argument(extent(1), "The first training period; 30 unless given")
    )
    horizon: Extent | None = field(
        default=None, metadata=argument(extent(1), "Each test window; 1 unless given or set by folds")
    )
    step: Extent | None = field(
        default=None, metadata=argument(extent(1), "How far to move; the horizon unless given")
    )
    gap: Extent = field(default=0, metadata=argument(extent(0), "Left out between training and test"))
    window: Extent | None = field(
        default=None, metadata=argument(extent(1), "The longest training period, which makes it slide")
    )

    def __attrs_post_init__(self) -> None:
        if self.step == (self.horizon or (None if self.folds else 1)):
            object.__setattr__(self, "step", None)
        if self.folds is None:
            object.__setattr__(self, "initial", self.initial or 30)
            object.__setattr__(self, "horizon", self.horizon or 1)
        elif clash := [name for name in ("initial", "step") if getattr(self, name)] + list(self._durations()):
            raise error(
                "bad-argument",
                f"`rolling({self.folds})` counts back from the end, so it cannot take this `{clash[0]}`",
                "leave out the number of windows, as in `rolling(initial=100, horizon=10)`",
                self.at(clash[0]),
            )

    def _durations(self) -> dict[str, Duration]:
        return {name: size for name in _EXTENTS if isinstance(size := getattr(self, name), Duration)}

    @property
    def shape(self) -> Shape:
        return Shape("rolling", self.folds, pooled=True)

    def _splits(self, rows: Rows, seed: int) -> Splits:
        timeline = Timeline.of(rows, self.ignore_time)
        if any(each.unit != "h" for each in self._durations().values()):
            timeline = timeline.on_local_clock(rows)
        times = len(timeline.values)
        edges = self._by_dates(timeline) if self._durations() else self._by_counts(times)
        # A window that runs past the end is incomplete; one that falls between two times is empty.
        edges = edges[(edges[:, 3] <= times) & (edges[:, 2] < edges[:, 3])]
        if not len(edges):
            raise self._too_short(timeline)
        if (edges[:, 0] >= edges[:, 1]).any():
            raise self.impossible("has a training window with no rows", "use a longer `window`", "window")
        shape = evolve(self.shape, lag=int((edges[:, 3] - edges[:, 1]).max()) - 1)
        return Windows(rows, shape, timeline.ordered, timeline.starts[edges])

    def _by_counts(self, times: int) -> Array:
        """The start and end of each side, in time values."""
        initial, horizon, step, gap, window = (min(getattr(self, name) or 0, times) for name in _EXTENTS)
        if self.folds:
            horizon = horizon or times // (self.folds + 1)
            initial = times - self.folds * horizon - gap
        ends = np.arange(initial, times, step or horizon) if initial > 0 < horizon else np.arange(0)
        starts = np.maximum(ends - (window or times), 0)
        return np.stack([starts, ends, ends + gap, ends + gap + horizon], axis=1)

    def _by_dates(self, timeline: Timeline) -> Array:
        if timeline.values.dtype.kind != "M":
            name = next(iter(self._durations()))
            raise error(
                "bad-argument",
                f"`{name}={getattr(self, name)}` is a duration, but the rows have no dates",
                "declare a column of dates as `time`, or give a count",
                self.at(name),
            )
        times = len(timeline.values)
        if times < 2:
            raise self._too_short(timeline)
        hours = int((timeline.moments[-1] - timeline.moments[0]) / np.timedelta64(1, "h")) + 1

        def capped(size: Extent) -> Extent:
            """Anything longer than the data acts alike, and this one cannot overflow."""
            if isinstance(size, int):
                return min(size, times + 1)
            return size if least_hours(size) <= hours else Duration(hours, "h")

        initial, horizon, step, gap, window = (capped(getattr(self, name) or 0) for name in _EXTENTS)
        step = step or horizon
        moves = np.arange((times // step if isinstance(step, int) else hours // least_hours(step)) + 1)
        origins = Cursor(timeline, timeline.moments[:1]).moved(initial).moved(step, moves)
        tests = origins.moved(gap) if gap else origins
        starts = origins.moved(window, -1).index if window else np.zeros_like(moves)
        edges = np.stack([starts, origins.index, tests.index, tests.moved(horizon).index], axis=1)
        # Steps through a pause in the data would test the same rows again.
        return np.asarray(edges[np.append(True, (edges[1:, 2:] != edges[:-1, 2:]).any(axis=1))])

    def _too_short(self, timeline: Timeline) -> ValdslError:
        return self.impossible(
            f"does not fit into {counted(len(timeline.values), 'time value')}",
            "use fewer windows, or a shorter `initial`, `gap` or `horizon`",
        )
