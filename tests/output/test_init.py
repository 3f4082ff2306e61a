from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import valdsl
from valdsl.cli import cli

ROWS = np.arange(120)
DAYS = ROWS.astype("timedelta64[D]")


@pytest.fixture
def init(table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(columns, *options, name="t.csv", keep=("x0", "x1", "y"), **saving):
        table[list(keep)].assign(**columns).to_csv(name, index=False, **saving)
        return CliRunner().invoke(
            cli, ["init", name, *(options or ("--target", "y"))], catch_exceptions=False
        )

    return invoke


@pytest.mark.parametrize(
    ("columns", "options", "expected"),
    [
        ({}, "", "target=y, positive=yes)"),
        ({"y": np.where(ROWS % 8, "well", "ill")}, "", "positive=ill)"),
        ({"y": ROWS % 8 == 0}, "", "metrics roc_auc, average_precision, brier"),
        ({"y": (ROWS % 10).clip(0, 2)}, "", "metrics balanced_accuracy"),
        ({"y": ROWS < 3}, "", "outer=kfold(3, stratified), inner=kfold(2, stratified)"),
        (
            {"n": ROWS, "userId": ROWS[::-1], "Fold": ROWS % 3, "none": np.nan},
            "",
            'drop=[n, userId, Fold, "none"]',
        ),
        ({"note": [f"a few words on case {n}" for n in ROWS]}, "", "Dropped `note`: it is free text"),
        ({"patient_id": ROWS // 4}, "", "group=patient_id)"),
        ({"patient_age": ROWS // 4}, "", "positive=yes)"),
        ({"name": [f"S{n // 4}_{n % 4}" for n in ROWS]}, "", 'group=before_last(name, "_")'),
        ({"when": np.datetime64("2020-01-01") + DAYS}, "", "outer=rolling(5)"),
        ({"visit_date": 43831 + ROWS // 2}, "", "If `visit_date` orders the rows in time"),
        ({"birth": np.datetime64("1970-01-01") + DAYS}, "", "outer=kfold(5, stratified)"),
        ({"when": np.datetime64("2020-01-01") + DAYS, "site": ROWS % 9}, "--group site", "outer=kfold(5"),
        ({"week": ROWS // 2, "patient": ROWS % 9}, "--time WEEK", "time=WEEK"),
        ({"a": ROWS % 7, "b": ROWS % 11, "y": ROWS % 7 + ROWS % 11}, "", "target=y, drop=[a, b])"),
        ({'x")\nmodel evil = SVC #': ROWS}, "", """drop=['x") model evil = SVC #']"""),
    ],
)
def test_what_it_notices(init, columns, options, expected):
    outcome = init(columns, "--target", "y", *options.split())
    assert outcome.exit_code == 0, outcome.output
    assert expected in Path("t.val").read_text()
    assert CliRunner().invoke(cli, ["fmt", "--check", "t.val"]).exit_code == 0
    assert "evil" not in [model.name for model in valdsl.load("t.val").compiled.models]


def test_a_table_of_texts_runs_from_another_folder(init):
    Path("specs").mkdir()
    texts = [f"this one is {'good' if n % 2 else 'bad'} number {n}" for n in ROWS]
    init(
        {"review": texts, "y": ROWS % 2}, "--target", "y", "--out", "specs/a.val", name="it's #1.csv", keep=()
    )
    assert valdsl.run("specs/a.val", jobs=1).comparisons["winner"].tolist() == ["linear"]


def test_a_file_without_a_header(init):
    assert "header=false" in init({}, "--target", "c3", header=False).stdout


def test_an_ambiguous_file_names_the_option(init):
    dates = {"seen": [f"0{n % 9 + 1}/0{n % 2 + 1}/2020" for n in ROWS]}
    assert "--with" in init(dates).stderr
    assert "dates=dmy" in init(dates, "--target", "y", "--with", "dates=dmy").stdout


@pytest.mark.parametrize(
    ("columns", "options", "expected"),
    [
        ({}, "--target yy", "did you mean `y`"),
        ({"y": 1}, "--target y", "fewer than two different values"),
        ({"both ' and \"": ROWS}, "--target y", "cannot spell"),
        ({}, "--target y --with drop=[x0]", "does not say how to read"),
        ({}, "--target y --out no/t.val", "no folder"),
    ],
)
def test_refusals_write_nothing(init, columns, options, expected):
    outcome = init(columns, *options.split())
    assert (outcome.exit_code, list(Path().glob("*.val"))) == (2, [])
    assert expected in outcome.stderr


def test_it_never_overwrites(init):
    Path("t.val").write_text("mine")
    assert init({}).exit_code == 2
    assert Path("t.val").read_text() == "mine"
