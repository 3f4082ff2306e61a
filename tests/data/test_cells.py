"""What the cells of one column mean."""

import numpy as np
import pandas as pd
import pytest

from valdsl.data import read_frame

NAN = float("nan")


def text(cells, sep=",", y="1"):
    return f"x{sep}z{sep}y\n" + "".join(f'"{cell}"{sep}1{sep}{y}\n' for cell in cells.split("|"))


def numbers(count):
    return "|".join(map(str, range(count)))


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        ("1| 2 |+3", {}, [1, 2, 3]),
        ("1.5||?|NA|NaN| NA", {}, [1.5, NAN, NAN, NAN, NAN, NAN]),
        ("1.234|5.678", {}, [1.234, 5.678]),
        (".5|5.|1e-3|-inf", {}, [0.5, 5, 0.001, -np.inf]),
        ("950|12,500", {}, [950, 12500]),
        ("1,234,567|12,34,567", {}, [1234567, 1234567]),
        ("950|12.500", {"thousands": "."}, [950, 12500]),
        ("950|12.500", {"decimal": "."}, [950, 12.5]),
        ("12,500|1,234", {"decimal": ","}, [12.5, 1.234]),
        ("\u22121.5|(2.5)|3.5-", {}, [-1.5, -2.5, -3.5]),
        ("$1,200.50|-$3|$-4|($5)", {}, [1200.5, -3, -4, -5]),
        ("1,5 €|2 €", {}, [1.5, 2]),
        ("7%|1.1 %|1e1%", {}, [0.07, 0.011, 0.1]),
        ("36 months|60 months", {}, [36, 60]),
        ("9007199254740993|1", {}, [9007199254740993, 1]),
        ("1|n/a|-999", {"na": ("n/a", "-999")}, [1, NAN, NAN]),
        ("1|02|x", {"text": ("X",)}, ["1", "02", "x"]),
        ("TRUE|false", {}, [True, False]),
        ("TRUE||false", {}, [True, NAN, False]),
        ("DE|NA|FR|", {}, ["DE", "NA", "FR", NAN]),
        ("EMEA|NA|EU", {}, ["EMEA", "NA", "EU"]),
        ("male|NA|female", {}, ["male", NAN, "female"]),
        ("M|NA|F", {}, ["M", NAN, "F"]),
        ("YES|NA|NO", {}, ["YES", NAN, "NO"]),
        ("None|null|N/A", {}, ["None", "null", "N/A"]),
        ("0|1|2|3+|3+", {}, ["0", "1", "2", "3+", "3+"]),
        ("1st|2nd|1st", {}, ["1st", "2nd", "1st"]),
        ("1.2.10|1.3.11", {}, ["1.2.10", "1.3.11"]),
        ("10-19|20-29", {}, ["10-19", "20-29"]),
        ("1970-01-02|1970-01-03 12:00|", {}, [1, 2.5, NAN]),
    ],
)
def test_values(read, cells, options, expected):
    found = read(text(cells), **options).X["x"].tolist()
    assert [None if each != each else each for each in found] == [None if e != e else e for e in expected]


@pytest.mark.parametrize(("other", "expected"), [("0,25", 12345), ("0.25", 12.345)])
def test_other_columns_settle_the_decimal_mark(read, other, expected):
    assert read(text("12.345", ";", other)).X["x"][0] == expected


@pytest.mark.parametrize("form", ["{!r}", "{:.25e}", " {!r} €"])
def test_floats_are_correctly_rounded(read, form):
    values = (np.random.default_rng(0).normal(size=500) * 10.0 ** np.arange(-250, 250)).tolist()
    assert read(text("|".join(map(form.format, values)))).X["x"].tolist() == values


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        (text("12.500|1.234", ";"), {}, ["line 2,", "`12.500`", "decimal=", "thousands="]),
        (text("950|12.500"), {}, ["line 3,", "thousands="]),
        (text("950|12.500", ";", "0.25"), {}, ["line 3,", "thousands="]),
        (text(numbers(300) + "|1.000", ";"), {}, ["line 302,", "thousands="]),
        (text("1,234|5,678"), {}, ["line 2,", "decimal="]),
        (text("1.5|2.5|3,5"), {}, ["line 4,", "`3,5`", "decimal="]),
        (text("1.5"), {"decimal": ","}, ["line 2,", "`1.5`"]),
        (text(numbers(200) + "|12 or so"), {}, ["line 202,", "`12 or so`", "na=", "text=[x]"]),
        (text("1|2|3|four"), {}, ["line 5,", "`four`"]),
        (text("1|n/a|n/a|-"), {}, ["line 3,", 'na=["n/a"]']),
        (text(numbers(10) + "|<5" * 10), {}, ["line 12,", "`<5`"]),
        (text("$1|$2|€3|€4|$5"), {}, ["line 4,", "`€3`"]),
        (
            text("01/02/2024|03/02/2024"),
            {},
            ["line 2,", "2024-02-01 or 2024-01-02", "dates=dmy", "dates=mdy"],
        ),
        (text("24-01-15|24-01-16"), {}, ["dates=dmy", "dates=ymd"]),
        (text("13/02/2024|02/14/2024"), {}, ["line 3,", "dates="]),
        (text("02/13/2024|02/14/2024"), {"dates": "dmy"}, ["line 2,", "dates="]),
        (text("13/02/65|14/02/71"), {}, ["line 2,", "century"]),
        (text("2024-02-28|2024-02-30"), {"time": "x"}, ["line 3,", "`2024-02-30`"]),
        (text("spring|summer"), {"time": "x"}, ["line 2,", "`spring`"]),
        (text("true|false"), {"time": "x"}, ["line 2,", "`true`"]),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_cells_that_cannot_be_read_one_way(read, refusal, content, options, words):
    message = refusal(read, content, **options)
    assert all(word in message for word in ["bad-data", "column `x`", *words]), message
    if "time" not in options:
        assert list(read(content, drop=("x",), **options).X) == ["z"]


@pytest.mark.parametrize(
    ("cells", "dates", "expected"),
    [
        ("2024-02-01T10:00:00.25", None, "2024-02-01 10:00:00.25"),
        ("2024-02-01T10:00:00Z", None, "2024-02-01 10:00"),
        ("2024-02-01 00:15:00+05:30|2024-02-01 10:00-0100", None, "2024-01-31 18:45"),
        ("2024-02-01 10:00-00:30", None, "2024-02-01 10:30"),
        ("2024/2/1", None, "2024-02-01"),
        ("1.2.2024|13.2.2024", None, "2024-02-01"),
        ("2/1/24 12:05 AM|2/13/24 1:00 pm", None, "2024-02-01 00:05"),
        ("1-Feb-99", None, "1999-02-01"),
        ("February 1st, 2024", None, "2024-02-01"),
        ("01/01/2020|01/01/2021", None, "2020-01-01"),
        ("01/02/2024", "dmy", "2024-02-01"),
        ("01/02/2024", "mdy", "2024-01-02"),
        ("24/02/01", "ymd", "2024-02-01"),
        ("01/02/2024", "%d/%m/%Y", "2024-02-01"),
        ("01022024", "%d%m%Y", "2024-02-01"),
        ("2024-02-01", "%d/%m/%Y", "2024-02-01"),
        ("20240201", None, "2024-02-01"),
        ("2024-02", None, "2024-02-01"),
        ("Feb 2024", None, "2024-02-01"),
        ("2024-Q2|Q3 2024", None, "2024-04-01"),
    ],
)
def test_times(read, cells, dates, expected):
    assert read(text(cells), time="x", dates=dates).time[0] == pd.Timestamp(expected)


def test_times_may_be_numbers(read):
    assert read(text("2023|2024"), time="x").time.tolist() == [2023, 2024]


def test_a_whole_frame_keeps_its_dates(table):
    assert read_frame(table(text("13.02.2024")))["x"][0] == pd.Timestamp("2024-02-13")
