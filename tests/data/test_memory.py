"""Data from a Python caller."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

from valdsl.data import Table, from_memory, take_rows

X = np.arange(8.0).reshape(4, 2)
Y = np.array([0, 1, 0, 1])
FRAME = pd.DataFrame(
    {"kind": pd.Categorical(list("abab")), 0: pd.array([1, None, 3, 4], "Int64"), "g": list("zzxx"), "y": Y},
).set_axis([7, 7, 5, 1])
CONTAINERS = {
    "array": X,
    "Fortran order": np.asfortranarray(X),
    "lists": X.tolist(),
    "frame": pd.DataFrame(X, index=list("dcba")),
    "polars": pl.DataFrame(X),
    "lazy polars": pl.DataFrame(X).lazy(),
    "sparse matrix": sparse.coo_matrix(X),
    "sparse array": sparse.csc_array(X),
}


def dense(features):
    return features.toarray() if sparse.issparse(features) else np.asarray(features)


def test_plain_inputs_are_not_copied():
    dataset = from_memory(X, Y)
    assert dataset.X is X and np.shares_memory(dataset.y, Y)
    assert from_memory(FRAME, Y).X is FRAME


@pytest.mark.parametrize("name", CONTAINERS)
def test_containers(name):
    dataset = from_memory(CONTAINERS[name], [0, None, 0, 1])
    assert dataset.row_names.tolist() == [0, 2, 3] and dataset.y.dtype.kind == "i"
    assert (dense(take_rows(dataset.X, np.array([2, 0, 2]))) == X[[3, 0, 3]]).all()


@pytest.mark.parametrize("make", [list, np.array, pd.Series, pl.Series])
def test_texts(make):
    dataset = from_memory(make(list("abcd")), Y)
    assert dataset.X.dtype == object and dataset.X.tolist() == list("abcd")


@pytest.mark.parametrize("make", [np.array, pd.DataFrame, sparse.csr_matrix, np.ma.masked_invalid])
def test_rows_with_gaps_can_be_dropped(make):
    assert from_memory(make(np.where(X == 3, np.nan, X)), Y, roles=Table(missing="drop")).y.tolist() == [
        0,
        0,
        1,
    ]


@pytest.mark.parametrize(
    ("y", "expected", "kind"),
    [
        (["a", "b", np.nan, "b"], ["a", "b", "b"], "O"),
        (pd.Series(["a", "b", None, "b"], dtype="string"), ["a", "b", "b"], "O"),
        (pd.Categorical([3, 1, None, 1]), [3, 1, 1], "i"),
        (pd.Series([3, 1, None, 1], dtype="Int64"), [3, 1, 1], "i"),
        (pd.Series([3, 1, 2, 1], dtype="Int64"), [3, 1, 2, 1], "i"),
        (pd.Series([True, False, None, True], dtype="boolean"), [True, False, True], "b"),
        (pl.Series([True, False, None, True]), [True, False, True], "b"),
        ([Decimal("0.5")] * 4, [0.5] * 4, "f"),
        (Y[:, None], Y.tolist(), "i"),
        (pd.DataFrame({"y": Y}), Y.tolist(), "i"),
    ],
)
def test_targets(y, expected, kind):
    found = from_memory(X, y).y
    assert found.tolist() == expected and found.dtype.kind == kind


def test_a_frames_roles_are_named_and_it_is_left_unchanged():
    before = FRAME.copy()
    for dataset in (
        from_memory(FRAME, "y", groups="G"),
        from_memory(FRAME, roles=Table(target="y", group=("g",))),
    ):
        pd.testing.assert_frame_equal(dataset.X, FRAME[["kind", 0]])
        assert dataset.groups.tolist() == [1, 1, 0, 0] and dataset.target_name == "y"
    pd.testing.assert_frame_equal(FRAME, before)


def test_ids_sort_the_arrays_passed_beside_the_frame():
    frame = pd.DataFrame({"id": ["10", "09", "1", "2"], "x": Y})
    dataset = from_memory(frame, [1, 2, 3, 4], weights=[5, 6, 7, 8], roles=Table(id="id"))
    assert dataset.y.tolist() == [3, 4, 2, 1] and dataset.weights.tolist() == [7, 8, 6, 5]


@pytest.mark.parametrize(
    "time",
    [
        pd.date_range("2024-01-13 01:00", periods=4, tz="Europe/Vienna"),
        list(pd.date_range("2024-01-13 01:00", periods=4, tz="Europe/Vienna")),
        pd.period_range("2024-01-13", periods=4, freq="D"),
        pl.Series([datetime.date(2024, 1, 13)] * 4),
        [datetime.date(2024, 1, 13)] * 4,
        ["13/01/2024"] * 4,
    ],
)
def test_times_become_dates_in_utc(time):
    assert from_memory(X, Y, time=time).time[0] == np.datetime64("2024-01-13")


@pytest.mark.parametrize("make", [np.array, pd.DataFrame, sparse.csr_matrix])
def test_a_kernel_loses_rows_on_both_axes(make):
    dataset = from_memory(make(X @ X.T), [0, np.nan, 0, 1], pairwise=True)
    assert (dense(dataset.X) == X[[0, 2, 3]] @ X[[0, 2, 3]].T).all()


@pytest.mark.parametrize(
    ("features", "y", "options", "words"),
    [
        (X, Y[:3], {}, "`X` has 4 rows, but `y` has 3"),
        (X, Y, {"groups": [1, 2]}, "`groups` has 2"),
        (pd.DataFrame(X), pd.Series(Y)[::-1], {}, "indexes of `X` and `y` disagree"),
        (X, pd.Series(Y), {"weights": pd.Series(Y)[::-1]}, "indexes of `y` and `weights` disagree"),
        (X, None, {}, "pass `y`"),
        (X, X, {}, "shape (4, 2)"),
        (X[:, 0], Y, {}, "reshape"),
        (X[:0], Y[:0], {}, "no rows"),
        ([[1, 2], [3]], [0, 1], {}, "differ in length"),
        (X, "y", {}, "no column names"),
        (X, Y, {"design_columns": ["fold"]}, "no column names"),
        (X, [1, "a", 1, "a"], {}, "all text or all numbers"),
        (X, [1, np.inf, 1, 1], {}, "row 1 (counted from 0)"),
        (X, Y, {"time": ["01/02/2024"] * 4}, "two ways"),
        (X, Y, {"pairwise": True}, "square"),
        (FRAME, Y, {"roles": Table(target="y")}, "given twice"),
        (FRAME, FRAME["y"], {}, "target-leak"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(refusal, features, y, options, words):
    assert words in refusal(from_memory, features, y, **options)
