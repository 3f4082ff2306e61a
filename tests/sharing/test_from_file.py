import io
from pathlib import Path

import pandas as pd
import pytest

import valdsl

MODELS = "model tree = ExtraTreeClassifier\nmodel bayes = GaussianNB\n"
READ = 'from_file("s.csv")'


@pytest.fixture
def export(command):
    def write(name, *options):
        Path("s.csv").write_text(text := command("splits", name, *options).stdout)
        return pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False)

    return write


@pytest.mark.parametrize(
    ("design", "roles"),
    [
        ("kfold(4, stratified)", ""),
        ("five_by_two", "id=key"),
        ("loo", ""),
        ("holdout", ""),
        ("holdout", "time=day"),
        ("split", "id=key"),
        ("subsample(4, test=25%)", ""),
        ("bootstrap(5)", ""),
        ("bootstrap(5)", "group=site"),
        ("leave_group_out", "group=site"),
        ("kfold(3)", "group=site"),
        ("rolling(4)", ""),
        ("rolling(initial=10, horizon=3, step=4, gap=2, window=8)", "time=day, group=site"),
    ],
)
def test_exported_splits_give_the_same_scores_tests_and_intervals(spec, export, run, design, roles):
    first = run(spec(f"{MODELS}{design} then compare", roles))
    export("plan.val")
    second = run(spec(f"{MODELS}{READ} then compare", roles))
    for key in ("models", "metrics", "comparisons", "selection"):
        assert first[key] == second[key]


@pytest.mark.parametrize("outer", ["kfold(3)", "bootstrap(3)"])
def test_inner_splits_come_back_too(spec, export, run, outer):
    model = "model m = ExtraTreeClassifier(max_depth={1, 3, 9})\n"
    first = run(spec(f"{model}nested(outer={outer}, inner=kfold(2)) then refit"))
    assert set(export("plan.val", "--inner").split) == {"0", "1", "2", "all"}
    second = run(spec(f"{model}nested(outer={READ}, inner={READ}) then refit"))
    assert (first["models"], first["refit"]) == (second["models"], second["refit"])


def test_each_data_set_has_its_own_splits(export, run):
    start = f"data a = builtin(iris)\ndata b = builtin(wine)\n{MODELS}"
    Path("plan.val").write_text(start + "kfold(3)")
    assert export("plan.val").dataset.value_counts().to_dict() == {"a": 450, "b": 534}
    first, second = run("plan.val"), run(start + READ)
    assert all(first["datasets"][name]["models"] == second["datasets"][name]["models"] for name in "ab")


def test_ids_stay_text_in_a_spreadsheet_and_still_come_back(table, spec, export, run):
    ids = ["=1+1", "'=1+1", "@x", "+a", "-b", "-5", 'say "hi", x', "a;=b", "007", "é"]
    table.assign(key=ids + table.key.tolist()[len(ids) :]).to_csv("t.csv", index=False)
    first = run(spec(MODELS + "kfold(3)"))
    assert {"'=1+1", "''=1+1", "'@x", "'+a", "'-b", *ids[5:]} <= set(export("plan.val").row)
    assert first["models"] == run(spec(MODELS + READ))["models"]


def test_numbers_may_be_spelled_as_r_does(table, spec, export, run):
    table.assign(key=[f"{n:03}" for n in range(59)] + ["100000"]).to_csv("t.csv", index=False)
    first = run(spec(MODELS + "kfold(3)"))
    lines = export("plan.val")
    lines.assign(row=[f"{int(row):.2g}" for row in lines.row]).to_csv("s.csv", sep=";")
    assert first["models"] == run(spec(MODELS + READ))["models"]


def added(*cells):
    return lambda lines: pd.concat([lines, pd.DataFrame([cells], columns=lines.columns)])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda lines: lines.drop(index=0), "split 0 of `s.csv` lacks row `20`"),
        (lambda lines: lines[:-1], "split 2 of `s.csv` lacks row `59`"),
        (lambda lines: lines[lines.row != "7"], "lacks row `7`"),
        (added("0", "train", "3"), "leaks: it lists row `3` as `train` and `test`"),
        (added("0", "train", "30"), "lists row `30` more than once"),
        (added("0", "test", "3"), "lists row `3` more than once"),
        (added("1", "test", "60"), "split 1 of `s.csv` lists row `60`, which is not among the table's"),
        (lambda lines: lines.assign(row=lines.row.astype(int) + 1), "R counts from 1"),
        (lambda lines: lines[lines.split != "1"], "has a split 2, but no split 1"),
        (lambda lines: lines[lines.role != "test"], "has no `test` rows"),
        (lambda lines: lines.replace("test", "tset"), "did you mean `test`?"),
        (lambda lines: lines.replace({"split": {"0": "0.5"}}), "has `0.5` in the column `split`"),
        (lambda lines: lines.drop(columns="role"), "has no column `role`"),
        (added("0", "validate", "3"), "only a lone split"),
    ],
)
def test_a_missing_extra_or_leaking_row_is_an_error(spec, export, refusal, run, change, message):
    change(export(spec("kfold(3, ordered)", ""))).to_csv("s.csv", index=False)
    assert message in refusal(run, spec(MODELS + READ, ""))


def test_a_row_may_be_marked_unused(spec, export, run):
    lines = export(spec("holdout", ""))
    lines.loc[0, "role"] = "unused"
    lines.to_csv("s.csv", index=False)
    assert run(spec(MODELS + READ, ""))["design"]["train_rows"] == 44


@pytest.mark.parametrize(("roles", "code"), [("group=site", "group-leak"), ("time=day", "time-leak")])
def test_given_splits_must_respect_groups_and_time(spec, export, refusal, roles, code):
    export(spec("kfold(3)", ""))
    assert f"error[{code}]" in refusal(valdsl.load(spec(READ, roles)).check)


def test_inner_splits_may_not_reach_the_outer_test_rows(spec, export, refusal):
    lines = export(spec("nested(outer=kfold(3, ordered), inner=kfold(2))", ""), "--inner")
    added("0", "1", "train", "3")(lines).to_csv("s.csv", index=False)
    plan = valdsl.load(spec(f"nested(outer={READ}, inner={READ})", ""))
    assert "row `3`, which is no training row of its outer split" in refusal(plan.check)
