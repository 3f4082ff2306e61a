"""`na=` and `text=` mean the same whatever holds the table."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import valdsl
from valdsl.data import Table, from_memory

X = [1.5, -999, 2.25, -99.9]
EXPECTED = [1.5, np.nan, 2.25, np.nan]
MARKS = ("-999", "-99.9", "n/a")


@pytest.mark.parametrize("written", ["1.5 -999.0 2.25 -99.90", "1,5 -999,00 2,25 -99,9", "1.5 -999 2.25 n/a"])
@pytest.mark.parametrize("marks", [MARKS, ("-999.0", *MARKS[1:])])
def test_numbers_in_a_file_match_by_value(read, written, marks):
    text = "x;y\n" + "".join(f"{cell};{row}\n" for row, cell in enumerate(written.split()))
    np.testing.assert_array_equal(read(text, na=marks).X["x"], EXPECTED)


@pytest.mark.parametrize(
    "make",
    [np.array, pd.DataFrame, sparse.csr_matrix, lambda x: np.array(x, object), lambda x: np.array(x, "f4")],
)
def test_the_callers_table_is_marked_and_left_unchanged(make):
    def cells(table):
        return np.asarray(table.toarray() if sparse.issparse(table) else table, dtype=float).ravel()

    given = make([[each] for each in X])
    np.testing.assert_array_equal(cells(from_memory(given, range(4), roles=Table(na=MARKS)).X), EXPECTED)
    assert not np.isnan(cells(given)).any()


def test_a_frame_reads_as_its_file_does(read):
    frame = pd.DataFrame(
        {
            "zip": [10, 20, -999, 10],
            "town": ["a", "n/a", "b", "a"],
            "ok": [True, False] * 2,
            "y": [1, 2, 3, -999],
        }
    )
    options = {"na": (*MARKS, "0"), "text": ("ZIP",)}
    ours, filed = (
        from_memory(frame, roles=Table(target="y", **options)),
        read(frame.to_csv(index=False), **options),
    )
    assert ours.X.fillna("").to_dict("list") == filed.X.fillna("").to_dict("list")
    assert ours.y.tolist() == filed.y.tolist() == [1, 2, 3]


def test_they_count_in_the_fingerprint_but_not_their_order():
    options = ["", ", text=[a]", ", na=[1, 2]", ", na=[2, 1]"]
    *different, reordered = (
        valdsl.compile(f"data table(target=y{each})\nloo").fingerprint for each in options
    )
    assert len(set(different)) == 3 and reordered == different[-1]
