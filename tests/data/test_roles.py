"""Targets, groups, times, weights, ids and features."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.preprocessing import OneHotEncoder

from valdsl.data import Builtin, load
from valdsl.data.sources import BeforeLast

TABLE = (
    "key,site,w,fold,b,a,y\nS10_1,2,1,x,1,p,no\nS9_1,10,2,z,2,,yes\nS9_2,2,0.5,x,3,q,\nS10_2,2,1,z,4,q,yes\n"
)


def test_default_features_are_the_columns_without_a_role_in_file_order(read):
    dataset = read(TABLE, ["FOLD"], id="key", group=("site",), weight="w")
    assert list(dataset.X) == ["b", "a"]
    assert dataset.row_names.tolist() == ["S10_1", "S10_2", "S9_1"]
    assert dataset.X["b"].tolist() == [1, 4, 2] and dataset.y.tolist() == ["no", "yes", "yes"]
    assert dataset.groups.tolist() == [0, 0, 1] and dataset.group_names.tolist() == [2, 10]
    assert dataset.weights.tolist() == [1, 1, 2] and dataset.design_columns["FOLD"].tolist() == [
        "x",
        "z",
        "z",
    ]
    assert OneHotEncoder().fit_transform(dataset.X[["a"]]).shape == (3, 3)


def test_named_features_keep_their_written_order(read):
    assert list(read(TABLE, features=("A", "w", "b")).X) == ["a", "w", "b"]


def test_dropped_rows_are_counted_and_the_rest_keep_their_positions(read):
    dataset = read(TABLE, missing="drop")
    assert dataset.row_names.tolist() == [0, 3]
    assert [note.message for note in dataset.notes] == [
        "left out 2 of 4 rows: 1 without a value of `y` and 1 with a missing cell (`a` lacks 1)"
    ]


def test_dropped_rows_leave_no_trace_in_the_types(read):
    with_gaps, clean = (read(f"n,b,y\n1,true,0\n{row}2,false,1\n") for row in ("?,?,?\n", ""))
    pd.testing.assert_frame_equal(with_gaps.X, clean.X)
    assert with_gaps.y.dtype == clean.y.dtype == np.int64


@pytest.mark.parametrize(
    ("group", "names", "codes"),
    [
        (BeforeLast(column="key", separator="_"), ["S10", "S9"], [0, 1, 0]),
        (("site", "fold"), ["2, x", "2, z", "10, z"], [0, 2, 1]),
    ],
)
def test_derived_groups(read, group, names, codes):
    dataset = read(TABLE, group=group)
    assert dataset.group_names.tolist() == names and dataset.groups.tolist() == codes
    assert ("key" in dataset.X) != isinstance(group, BeforeLast)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["10", "9", "100"], [9, 10, 100]),
        (["10.0", "9.0"], [9, 10]),
        (["010", "9", "1", "01"], ["01", "1", "9", "010"]),
        (["1.10", "1.1", "1.05"], ["1.05", "1.1", "1.10"]),
        (
            ["100000000000000000001", "100000000000000000000"],
            ["100000000000000000000", "100000000000000000001"],
        ),
        (["b", "10", "9"], ["10", "9", "b"]),
        (["13.01.2024", "01.02.2024"], ["2024-01-13", "2024-02-01"]),
        ([*map(str, range(10, 30)), "x"], [*map(str, range(10, 30)), "x"]),
    ],
)
def test_ids_sort_alike_in_any_row_order(read, written, expected):
    for ids in (written, written[::-1]):
        content = "id,x,y\n" + "".join(f"{each},{written.index(each)},1\n" for each in ids)
        dataset = read(content, id="id")
        assert dataset.row_names.tolist() == expected
        assert len(read(content, group=("id",)).group_names) == len(expected)


@pytest.mark.parametrize(
    ("labels", "positive", "expected"),
    [
        ("0 1", "1", 1),
        ("0 1", True, 1),
        ("No Yes", "yes", "Yes"),
        ("TRUE FALSE", 0, False),
        ("a A", "A", "A"),
    ],
)
def test_positive(read, labels, positive, expected):
    found = read("x,y\n" + "".join(f"1,{label}\n" for label in labels.split()), positive=positive).positive
    assert found == expected and type(found) is type(expected)


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        (TABLE, {"target": "yy", "drop": ("sight",)}, ["unknown-name", "mean `y`", "`sight`"]),
        (TABLE, {"target": None}, ["bad-argument", "target="]),
        (TABLE, {"features": ("a", "Y")}, ["target-leak"]),
        (TABLE, {"positive": "maybe"}, ["`maybe`", "`no` or `yes`"]),
        (TABLE, {"id": "site"}, ["line 5, column `site`", "used twice"]),
        (TABLE, {"id": "a"}, ["line 3, column `a`", "missing=drop"]),
        (TABLE, {"group": ("a",)}, ["line 3, column `a`", "group is missing"]),
        (TABLE, {"design": ["a"]}, ["line 3, column `a`", "design"]),
        (TABLE, {"group": BeforeLast(column="key", separator="-")}, ["line 2, column `key`", "no `-`"]),
        (TABLE, {"weight": "fold"}, ["line 2, column `fold`", "not a number"]),
        ("x,w,y\n1,1,1\n1,-1,1\n", {"weight": "w"}, ["line 3", "negative"]),
        ("x,w,y\n1,0,1\n", {"weight": "w"}, ["every weight is 0"]),
        ("x,t,y\n1,2024-01-01,1\n1,,1\n", {"time": "t"}, ["line 3", "time is missing"]),
        ("x,y\n1,Yes\n2,no\n3,yes\n", {}, ["line 4", "`Yes` only in case", "text=[y]"]),
        ("x,state\n1,sold\n2,open\n", {"target": "sold"}, ["unknown-name"]),
        ("x,y\n1,2\n", {"drop": ("x",)}, ["no column is left"]),
        ("x,y\n,2\n", {"missing": "drop"}, ["left out 1 of 1 row", "`x`"]),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_refusals(read, refusal, content, options, words):
    message = refusal(read, content, **options)
    assert all(word in message for word in words), message


def test_builtin_sets_take_roles():
    iris, dataset = load_iris(), load(Builtin(which="iris"))
    assert (iris.data == dataset.X).all() and (dataset.y == iris.target).all() and dataset.y.dtype.kind == "i"
    assert dataset.feature_names == tuple(iris.feature_names)
    other = load(Builtin(which="diabetes", target="bmi", group=("sex",), features=("target", "age")))
    assert (
        other.feature_names == ("target", "age") and other.X.shape == (442, 2) and len(other.group_names) == 2
    )
