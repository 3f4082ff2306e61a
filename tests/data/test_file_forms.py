"""However a table is saved, it reads as the clean file does."""

import csv
import gzip
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from valdsl.data import load, read_frame
from valdsl.data.files import bulk
from valdsl.diagnostics import ValdslError

rng = np.random.default_rng(0)
CLEAN = pd.DataFrame(
    {
        "day": pd.date_range("2024-01-01", periods=40),
        "size": rng.uniform(500, 4000, 40).round(2),
        "rooms": rng.integers(-5, 3000, 40),
        "town": rng.choice(["Köln", "Graz, Süd", "Le Mans"], 40),
        "built": pd.date_range("2001-03-05 14:30", periods=40, freq="100D"),
        "sold": rng.random(40) < 0.5,
        "y": rng.normal(50, 9, 40),
    }
)


def saved(frame=CLEAN, **options):
    return frame.to_csv(**{"index": False, "lineterminator": "\n", **options})


def grouped(thousands, decimal):
    marks = str.maketrans(",.", thousands + decimal)
    return CLEAN.assign(
        size=[f"{size:,.2f}".translate(marks) for size in CLEAN["size"]],
        rooms=[f"{rooms:,}".translate(marks) for rooms in CLEAN["rooms"]],
    )


def workbook(sheets, **options):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as writer:
        for title, frame in sheets.items():
            frame.to_excel(writer, sheet_name=title, **{"index": False, **options})
    return file.getvalue()


TEXT = saved()
HEADER, *LINES = TEXT.splitlines(keepends=True)
BODY = "".join(LINES)
QUOTED = saved(quoting=csv.QUOTE_NONNUMERIC, sep="|")
FORMS = {
    "semicolons and decimal commas": saved(sep=";", decimal=","),
    "quoted decimal commas": saved(decimal=","),
    "tabs, CRLF and a byte-order mark": "\ufeff" + saved(sep="\t", lineterminator="\r\n"),
    "bars": QUOTED,
    "runs of blanks": QUOTED.replace("|", "  \t ").replace("\n", " \n  "),
    "a space before quotes": QUOTED.replace("|", ", "),
    "everything quoted": saved(quoting=csv.QUOTE_ALL),
    "CR": saved(lineterminator="\r"),
    "no last line end": TEXT.rstrip(),
    "padded title": "Prices by town,,,,,,\n,,,,,,\n" + TEXT,
    "title with commas and the target": "Prices, by town, y\nexported:,2024-05-01\n\n" + TEXT,
    "names of groups of columns": "when,what,,,,,result\n" + TEXT,
    "a full row above the header": "a,a,a,b,b,b,c\n" + TEXT,
    "Excel's separator line": "sep=;\n" + saved(sep=";"),
    "comments": "# made by a script\n" + TEXT + "# the end\n",
    "empty rows": TEXT.replace("\n", "\n,,,,,,\n\n  \n,,\n", 5),
    "totals": TEXT + "Total,1,2,,,,3\n",
    "separator after every line": TEXT.replace("\n", ",\n"),
    "separator after every row": HEADER + BODY.replace("\n", ",\n"),
    "separator after the header": HEADER.replace("\n", ",\n") + BODY,
    "saved index": saved(index=True),
    "index saved twice": saved(CLEAN.rename_axis("Unnamed: 0").reset_index(), index=True),
    "R's row names": HEADER + "".join(f'"{row}",{line}' for row, line in enumerate(LINES, 1)),
    "spaces around names": saved(CLEAN.rename(columns=" {} ".format)),
    "accents apart": TEXT.replace("ö", "o\u0308", 3),
    "no-break spaces": TEXT.replace("Le Mans", "Le\u00a0Mans", 3),
    "thousands commas": saved(grouped(",", ".")),
    "thousands points": saved(grouped(".", ","), sep=";", decimal=","),
    "thousands spaces": saved(grouped("\u202f", ","), sep=";", decimal=","),
    "thousands apostrophes": saved(grouped("'", "."), sep=";"),
    "whole numbers with a point": saved(CLEAN.astype({"rooms": float})),
    "day first": saved(date_format="%d.%m.%Y %H:%M"),
    "month first": saved(date_format="%m/%d/%y %I:%M %p"),
    "month names": saved(date_format="%a, %d %b %Y %H:%M:%S"),
}
FILES = {
    "t.CSV.gz": gzip.compress(TEXT.encode()),
    "t.parquet": CLEAN.astype({"town": "category", "rooms": "int16"})
    .set_axis(rng.permutation(40))
    .to_parquet(),
    "t.xlsx": workbook({"notes": pd.DataFrame({"about": ["prices"]}), "data": CLEAN}, startrow=2, startcol=1),
    "t.arff": "% prices\n@RELATION r\n@attribute day date\n@attribute 'size' REAL\n@attribute rooms integer\n"
    "@attribute town string\n@attribute built date\n@attribute y numeric\n@DATA\n"
    + saved(CLEAN.drop(columns="sold"), header=False, quotechar="'"),
}


def assert_is_clean(dataset, digits=17):
    days = (CLEAN["built"] - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1)
    expected = CLEAN.drop(columns=["day", "y"]).assign(built=days).astype({"town": object})
    pd.testing.assert_frame_equal(
        dataset.X.assign(sold=dataset.X.get("sold", CLEAN["sold"]))[list(expected)], expected
    )
    assert len(dataset.X.columns) <= len(expected.columns)
    assert dataset.y.tolist() == [float(f"{y:.{digits}g}") for y in CLEAN["y"]]
    assert (dataset.time == CLEAN["day"].to_numpy()).all()
    assert dataset.row_names.tolist() == list(range(40))


@pytest.mark.parametrize("form", ["clean", *FORMS])
def test_text_forms(read, form):
    dataset = read(FORMS.get(form, TEXT), time="DAY")
    assert list(dataset.X) == ["size", "rooms", "town", "built", "sold"]
    assert_is_clean(dataset)


@pytest.mark.parametrize("form", [form for form in FORMS if form != "a full row above the header"])
def test_the_header_is_found_without_knowing_the_target(table, form):
    frame = read_frame(table(FORMS[form], target=None))
    assert list(frame) == list(CLEAN) and len(frame) == 40


@pytest.mark.parametrize("name", FILES)
def test_formats(read, name):
    assert_is_clean(read(FILES[name], name=name, time="day"), digits=16 if name == "t.xlsx" else 17)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_named_encoding(read, encoding):
    assert_is_clean(read(TEXT.encode(encoding), time="day", encoding=encoding))


def test_totals_are_dropped_with_a_note(read):
    assert "`Total`" in read(FORMS["totals"]).notes[0].message
    assert len(read("kind,y\ntotal,1\npart,2\ntotal,3\n")) == 3


@pytest.mark.parametrize("title", ["", "Readings\n"])
def test_no_header(read, title):
    dataset = read(title + "1,,a\n3,4,b\n", header=False, target="c3")
    assert list(dataset.X) == ["c1", "c2"] and dataset.y.tolist() == ["a", "b"]


@pytest.mark.parametrize("last", ["1,2,z", "1.5,2,z", '1,2,"two\nlines"', ",,", '"1,000.5",2,z'])
def test_a_large_file_read_in_pieces(read, monkeypatch, last):
    monkeypatch.setattr(bulk, "_BLOCK_BYTES", 1)
    text = "n,y,t\n" + "".join(f"{row % 7},{row / 8},a\n" for row in range(4000)) + last + "\n"
    expected = pd.read_csv(io.StringIO(text), thousands=",").dropna()
    dataset = read(text)
    assert dataset.y.tolist() == expected["y"].tolist()
    assert dataset.X.to_numpy().tolist() == expected[["n", "t"]].to_numpy().tolist()


def test_sheets(read, refusal):
    data = workbook({"2023": CLEAN[:5], "Now": CLEAN})
    assert "sheet=" in refusal(read, data, name="t.xlsx")
    assert [len(read(data, name="t.xlsx", sheet=sheet)) for sheet in ("now", 2023, 1, 2)] == [40, 5, 5, 40]
    assert "`Now`" in refusal(read, data, name="t.xlsx", sheet="Noww")


def test_a_sheet_keeps_the_zeros_it_shows_and_names_its_rows(read, refusal):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["id", "x", "z", "y"], [], [7, 1.234, 1, 1], [12, 2.345, "#N/A", 2]):
        book.active.append(row)
    book.active["A3"].number_format = book.active["A4"].number_format = "000"
    book.save(file)
    dataset = read(file.getvalue(), name="t.xlsx", id="id", drop=("z",))
    assert dataset.row_names.tolist() == ["007", "012"] and dataset.X["x"].tolist() == [1.234, 2.345]
    assert "row 4, column `z`" in refusal(read, file.getvalue(), name="t.xlsx")


def test_arff_quotes_sparse_rows_and_declared_text(read):
    dataset = read(
        "@attribute x numeric\n@attribute code {1, 2}\n@attribute 'a b' string\n@attribute y {0,1}\n@data\n"
        "?, 2, 'it\\'s, so', 1\n% a comment\n1,1,\"b\",0\n{2 'c, d', 3 1}\n",
        name="t.arff",
    )
    assert dataset.X.fillna(-1).to_numpy().tolist() == [
        [-1, "2", "it's, so"],
        [1, "1", "b"],
        [0, "1", "c, d"],
    ]
    assert dataset.y.tolist() == [1, 0, 1]


def test_text_columns_stay_as_written(table):
    frame = read_frame(table("Row,score,y\n007,1,1\nNA,2,2\n1.0,3,3\n"), text_columns=["row", "absent"])
    assert frame["Row"].tolist() == ["007", "NA", "1.0"] and frame["score"].dtype == np.int64


PIECES = [
    *',,,;\t \n\n\n\r"%-(',
    "y",
    "x",
    "1",
    "0",
    "2.5",
    "1,000",
    "NA",
    "é",
    "\0",
    "1/2/2024",
    "1e999",
    "true",
]


@settings(
    max_examples=400, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(
    st.sampled_from(["", "x,y\n", "x;y;z\n", "@attribute x real\n@attribute y string\n@data\n"]),
    st.lists(st.sampled_from(PIECES), max_size=30),
    st.sampled_from(
        [{}, {"time": "x"}, {"id": "x"}, {"group": ("x",)}, {"weight": "x"}, {"missing": "drop"}]
    ),
)
def test_any_text_gives_a_table_or_a_diagnostic(table, header, pieces, options):
    source = table(header + "".join(pieces), name="t.arff" if "@" in header else "t.csv", **options)
    try:
        dataset = load(source)
    except ValdslError as problem:
        assert problem.diagnostics
    else:
        assert len(dataset.X) == len(dataset.y) == len(dataset.row_names) > 0
