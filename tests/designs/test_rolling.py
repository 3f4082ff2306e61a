"""`rolling` with durations, against a loop over pandas' calendar."""

import numpy as np
import pandas as pd
import pytest

import valdsl
from valdsl.designs import Rows

UNITS = {"h": "hours", "d": "days", "w": "weeks", "mo": "months", "y": "years"}
# The last date of each is not in the table: it is where the series would go on.
CALENDARS = {
    "days": pd.date_range("2023-12-31", "2024-09-01"),
    "weekdays": pd.bdate_range("2024-01-01", "2024-09-02"),
    "month starts": pd.date_range("2019-11-01", periods=41, freq="MS"),
    "month ends": pd.date_range("2020-01-31", "2023-03-31", freq="ME"),
    "quarter ends": pd.date_range("2015-03-31", "2022-12-31", freq="QE"),
    "a pause": pd.date_range("2024-01-01", "2024-03-09").append(pd.date_range("2024-05-20", "2024-09-01")),
    "hours": pd.date_range("2024-02-01", periods=361, freq="10h"),
}
FORMS = [
    {"initial": "3mo", "horizon": "1mo"},
    {"initial": "1mo", "horizon": "3mo", "step": "1mo"},
    {"initial": "2mo", "horizon": "1mo", "gap": "1mo", "window": "6mo"},
    {"initial": "8w", "horizon": "1w"},
    {"initial": "100d", "horizon": "36h", "step": "1d", "gap": "2d", "window": "30w"},
    {"initial": 12, "horizon": "1mo"},
    {"initial": "2mo", "horizon": 2, "step": 3, "gap": 1},
    {"initial": "2mo", "horizon": 2, "step": "1w", "window": 5},
    {"initial": 10, "horizon": 3, "gap": "10d", "window": "1y"},
]


def moved(dates, point, extent, times=1):
    """A point is a date and the months after it, so that a short month does not shorten the next."""
    date, months = point
    if isinstance(extent, int):
        at = dates.searchsorted(date_of(point)) + extent * times
        never = pd.Timestamp("2200-01-01")
        return point if extent * times == 0 else (dates[max(at, 0)] if at < len(dates) else never, 0)
    unit = extent.lstrip("0123456789")
    count = int(extent.removesuffix(unit)) * times
    if unit in ("mo", "y"):
        return date, months + count * (12 if unit == "y" else 1)
    return date_of(point) + pd.Timedelta(**{UNITS[unit]: count}), 0


def date_of(point):
    return point[0] + pd.DateOffset(months=point[1]) if point[1] else point[0]


def by_loop(dates, time, initial, horizon, step=None, gap=0, window=None):
    splits, first = [], moved(dates, (dates[0], 0), initial)
    for number in range(10_000):
        origin = moved(dates, first, step or horizon, number)
        opening = moved(dates, origin, gap)
        closing = date_of(moved(dates, opening, horizon))
        if closing > dates[-1]:
            return splits
        start = date_of(moved(dates, origin, window, -1)) if window else dates[0]
        train = np.flatnonzero((time >= start) & (time < date_of(origin))).tolist()
        test = np.flatnonzero((time >= date_of(opening)) & (time < closing)).tolist()
        if test and not (splits and test == splits[-1][1]):
            splits.append((train, test))
    raise AssertionError


def splits_of(form, time):
    design = valdsl.compile(form).compiled.design
    splits = design.splits(Rows(positions=np.arange(len(time)), time=np.asarray(time)), 0)
    return [(sorted(train), sorted(test)) for train, test, _ in splits]


@pytest.mark.parametrize("calendar", CALENDARS)
@pytest.mark.parametrize("sizes", FORMS, ids=lambda sizes: ",".join(map(str, sizes.values())))
def test_a_shuffled_panel(calendar, sizes):
    dates = CALENDARS[calendar]
    time = pd.DatetimeIndex(np.random.default_rng(0).permutation(np.repeat(dates[:-1].to_numpy(), 2)))
    form = f"rolling({', '.join(f'{name}={size}' for name, size in sizes.items())})"
    assert splits_of(form, time) == by_loop(dates, time, **sizes)


@pytest.mark.parametrize(
    ("time", "form", "tested"),
    [
        (pd.date_range("2023-01-31", "2023-04-30", freq="ME"), "initial=2mo, horizon=1mo", [[2], [3]]),
        (pd.bdate_range("2024-01-01", "2024-01-12"), "initial=1w, horizon=1w", [[5, 6, 7, 8, 9]]),
        (pd.date_range("2024-01-01", "2024-01-07"), "initial=2d, horizon=2d", [[2, 3], [4, 5]]),
        ([1, 1, 2, 5, 5, 9], "initial=2", [[3, 4], [5]]),
    ],
)
def test_the_last_window_is_kept_only_if_complete(time, form, tested):
    assert [test for _, test in splits_of(f"rolling({form})", time)] == tested


@pytest.mark.parametrize("form", ["initial=9999999999999y", "initial=1, horizon=99y", "initial=5, gap=1y"])
def test_sizes_beyond_the_data(form):
    with pytest.raises(valdsl.ValdslError, match="impossible-split"):
        splits_of(f"rolling({form})", CALENDARS["days"])


def windows(design, time):
    return [
        (len(train), *test) for train, test in valdsl.splitter(design, time=time).split(np.zeros(len(time)))
    ]


ZONED_FORMS = {
    "index": lambda times: times,
    "series": pd.Series,
    "objects": lambda times: list(times.to_pydatetime()),
    "texts": lambda times: [each.isoformat() for each in times],
}


@pytest.mark.parametrize("form", ZONED_FORMS.values(), ids=ZONED_FORMS)
@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/New_York", "Asia/Kolkata", "Europe/London"])
@pytest.mark.parametrize("horizon", ["1mo", "1w", "1d"])
def test_days_and_months_follow_the_local_clock(form, zone, horizon):
    design, days = f"rolling(initial=2mo, horizon={horizon})", pd.date_range("2023-01-01", "2023-12-31")
    assert windows(design, form(days.tz_localize(zone))) == windows(design, days)


def test_a_day_of_hours_has_23_or_25_when_the_clocks_change():
    hours = pd.date_range("2023-03-01", "2023-10-31 23:00", freq="h", tz="Europe/Berlin")
    days = [hours[list(test)].day_of_year for _, *test in windows("rolling(initial=1d, horizon=1d)", hours)]
    assert [set(each) for each in days] == [{day} for day in range(61, 305)]
    assert {len(each) for each in days} == {23, 24, 25}
    assert {len(test) for _, *test in windows("rolling(initial=24h, horizon=24h)", hours)} == {24}


@pytest.mark.parametrize("name", ["t.csv", "t.parquet", None])
def test_a_table_keeps_its_local_clock(tmp_path, name):
    days = pd.date_range("2023-01-01", "2023-12-31", tz="Europe/Berlin")
    table = pd.DataFrame(
        {"id": -np.arange(365), "day": days, "x": np.arange(365) % 7, "y": np.arange(365.0) % 5}
    )
    table.loc[3, "y"] = np.nan
    table.to_csv(tmp_path / "t.csv", index=False), table.to_parquet(tmp_path / "t.parquet")
    plan = "data table(target=y, time=day, id=id)\nmodel m = Ridge\nrolling(initial=3mo, horizon=1mo)"
    tested = valdsl.run(plan, tmp_path / name if name else table).predictions
    assert (days[-tested.row].month == tested.split + 4).all() and tested.split.max() == 8
