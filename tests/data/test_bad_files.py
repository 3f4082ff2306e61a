"""Files that cannot be read, and what is said about them."""

import os

import pandas as pd
import pytest

from valdsl.data import Table, load

ROWS = "x,t,y\n1,a,2\n\n3,b,4\n"


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        ("", {}, ["is empty"]),
        ("\n \n", {}, ["no rows"]),
        ("x,y\n", {}, ["no rows"]),
        (ROWS + "5,c,6,7\n", {}, ["line 5 has 4 cells", "`7`", "`y`", "sep="]),
        (ROWS + "5,c\n", {}, ["line 5 has 2 cells", "column `y`"]),
        ("x,y\n1,5,2,5\n3,5,4,5\n", {}, ["line 2 has 4 cells"]),
        ("x,y\n1,5,2\n3,5,4\n", {}, ["line 2 has 3 cells"]),
        ('x,y,t\n1,2,"a\n3,4,b\n', {}, ["line 2 opens a quote"]),
        ('x,y,t\n1,2,"a\n3,4,"b"\n5,6,c\n', {}, ["line 2 opens a quote"]),
        ('t,y\n"a\nb",1\n,\nc,inf\n', {}, ["line 5, column `y`", "`inf`"]),
        ("x,x,y\n1,2,3\n", {}, ["`x` is repeated", "`1` and `2`", "drop="]),
        ("x,y\n1,2\nKöln,3\n".encode("cp1252"), {}, ["line 3", "0xf6", "encoding="]),
        (ROWS.encode("utf-16"), {}, ["encoding="]),
        (ROWS.encode("utf-16-le"), {}, ["encoding="]),
        (ROWS, {"encoding": "zlib"}, ["bad-argument", "`zlib`"]),
        ("1,2\n3,4\n", {"target": "c2"}, ["unknown-name", "header=false"]),
        (ROWS, {"name": "t.csv.gz"}, ["cannot be read"]),
        (ROWS, {"name": "t.parquet"}, ["not Parquet"]),
        (ROWS, {"name": "t.xlsx"}, ["not an Excel workbook"]),
        (ROWS, {"name": "t.xls"}, ["`.xlsx`"]),
        (ROWS, {"name": "t.arff"}, ["line 1", "@attribute"]),
        ("@attribute y real\n@data\n1,2\n", {"name": "t.arff"}, ["line 3 has 2 cells"]),
        (
            "@attribute x real\n@attribute y real\n@data\n1,2\nn/a,2\n",
            {"name": "t.arff"},
            ["line 5, column `x`"],
        ),
        (pd.DataFrame({"x": [[1]], "y": [1]}).to_parquet(), {"name": "t.parquet"}, ["column `x`", "list"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_refusals(read, refusal, content, options, words):
    message = refusal(read, content, **options)
    assert all(word in message for word in words), message


def test_problems_in_unused_columns_do_not_matter(read):
    assert list(read("x,a,a,y\n1,2,3,4\n", features=("x",)).X) == ["x"]
    assert list(read("x,a,a,y\n1,2,3,4\n", drop=("a",)).X) == ["x"]
    assert (
        len(
            read(
                "@attribute x real\n@attribute z real\n@attribute y real\n@data\n1,ten,2\n",
                name="t.arff",
                drop=("z",),
            )
        )
        == 1
    )


def test_only_regular_files_are_opened(tmp_path, refusal):
    (tmp_path / "heart.csv").write_text(ROWS)
    expected = {
        "haert.csv": "did you mean `heart.csv`",
        ".": "unsafe-spec",
        "file://heart.csv": "unsafe-spec",
    }
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        expected["pipe"] = "unsafe-spec"
    for path, word in (expected | {None: "--data", "a\0b": "bad-data", "a" * 5000: "bad-data"}).items():
        assert word in refusal(load, Table(path=path, folder=tmp_path, target="y"))
