import json
import pickle
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import GaussianNB

import valdsl

TUNED = "model m = ExtraTreeClassifier(max_depth={1, 3})\n"
SLOW = "model slow = LogisticRegression(max_iter=1, solver=saga, C={1, 2})\n"
NESTED = "nested(outer=kfold(4), inner=kfold(3))"


@pytest.mark.parametrize(
    "plan",
    [
        "kfold(3) then compare",
        "loo",
        "split",
        "bootstrap(4, estimator=point632plus)",
        "rolling(3)",
        f"{NESTED} then refit",
        "nested(outer=bootstrap(2, estimator=optimism), inner=bootstrap(3), select=one_se)",
    ],
)
def test_a_finished_run_is_given_again_without_a_fit(spec, stored, run, plan, monkeypatch):
    fresh = run(spec(TUNED + SLOW + plan))
    first, _ = stored("plan.val")
    monkeypatch.setattr("valdsl.models.step.Step.fresh", None)
    second, _ = stored("plan.val")
    read = valdsl.load_result("run")
    assert fresh == first.to_dict() == second.to_dict() == read.to_dict()
    assert "model-warning" in str(first)
    assert str(first) == str(second) == str(read)
    pd.testing.assert_frame_equal(read.predictions, second.predictions)


@pytest.mark.parametrize(
    ("before", "after", "fits"),
    [
        (TUNED + "kfold(4)", "model first = GaussianNB\n" + TUNED + "kfold(4)", 4),
        (TUNED + "kfold(4)", TUNED.replace("1, 3", "1, 2, 3") + "kfold(4)", 4),
        (TUNED + "kfold(4)", TUNED + "metrics log_loss, roc_auc\nkfold(4) then compare sign", 0),
        (TUNED + "kfold(4)", TUNED.replace("model m", "model renamed") + NESTED, 24),
        (TUNED + NESTED, TUNED + "metrics accuracy, brier\n" + NESTED, 0),
        (SLOW + NESTED, TUNED + SLOW + NESTED, 28),
        (TUNED + "kfold(4)", TUNED + "kfold(4, stratified)", 8),
        ("model m = GaussianNB\nkfold(4)", "seed 1\nmodel m = GaussianNB\nkfold(4)", 4),
        ("model m = SVC\nkfold(4)", "model m = Prepare | SVC\nkfold(4)", 4),
    ],
)
def test_only_what_is_missing_is_fitted(spec, stored, run, before, after, fits):
    stored(spec(before))
    result, made = stored(spec(after))
    assert made == fits
    assert result.to_dict() == run("plan.val")


@pytest.mark.parametrize(
    ("change", "roles", "fits"),
    [
        (lambda table: table[::-1].assign(site=0), "id=key", 0),
        (lambda table: table.assign(b=[0, *table.b[1:]]), "id=key", 3),
        (lambda table: table.assign(y=table.y.to_numpy()[::-1]), "id=key", 3),
        (lambda table: table, "id=key, group=site", 3),
        (lambda table: table, "id=key, weight=day", 3),
        (lambda table: table, "id=key, positive=no", 3),
    ],
)
def test_work_is_reused_only_for_the_same_data(table, spec, stored, change, roles, fits):
    stored(spec("model m = GaussianNB\nkfold(3)"))
    change(table).to_csv("t.csv", index=False)
    assert stored(spec("model m = GaussianNB\nkfold(3)", roles))[1] == fits


def test_other_versions_and_other_listed_splits_are_fitted_again(spec, stored, command, monkeypatch):
    for seed in (0, 1):
        Path("s.csv").write_text(command("splits", spec(f"seed {seed}\nkfold(3)")).stdout)
        assert stored(spec('model m = GaussianNB\nfrom_file("s.csv")'))[1] == 3
    monkeypatch.setattr(np, "__version__", "99")
    assert stored("plan.val")[1] == 3


def test_the_tuning_metric_s_code_counts(table, spec, stored):
    name = spec(TUNED + NESTED)
    right, wrong = (
        valdsl.metric(function, higher_is_better=True)
        for function in (lambda y, p: (y == p).mean(), lambda y, p: (y != p).mean())
    )
    (first, fits), (_, again), (other, _) = (
        stored(name, metrics={"mine": each}) for each in (right, right, wrong)
    )
    assert (fits, again) == (28, 0)
    assert other.to_dict() == valdsl.run(name, metrics={"mine": wrong}, jobs=1).to_dict()
    before, after = ([each["chosen"] for each in run.to_dict()["models"].values()] for run in (first, other))
    assert before != after


class Unlucky(GaussianNB):
    def fit(self, X, y):
        if Path("unlucky").exists():
            raise MemoryError
        return super().fit(X, y)


def test_failures_are_tried_again(spec, stored):
    Path("unlucky").touch()
    assert not stored(spec(TUNED + "kfold(3)"), models={"u": Unlucky()})[0].passed
    Path("unlucky").unlink()
    result, fits = stored("plan.val", models={"u": Unlucky()})
    assert (result.passed, fits) == (True, 3)


def test_several_data_sets_and_their_models(stored):
    text = "data a = builtin(iris)\ndata b = builtin(wine)\nmodel m = GaussianNB\nkfold(3) then refit"
    assert [stored(text)[1] for _ in range(2)] == [6, 0]
    models = valdsl.load_result("run", trust_model=True).model
    assert [models[name].n_features_in_ for name in "ab"] == [4, 13]


def test_a_pickle_is_loaded_only_on_request(table, spec, stored, refusal, monkeypatch):
    first, _ = stored(spec(TUNED + NESTED + " then refit"))
    expected = first.model.predict_proba(X := table[["a", "b"]])
    assert (valdsl.load_result("run", trust_model=True).model.predict_proba(X) == expected).all()
    assert "trust_model=True" in refusal(lambda: valdsl.load_result("run").model)
    monkeypatch.setattr(pickle, "loads", None)
    assert (stored("plan.val")[0].model.predict_proba(X) == expected).all()


def test_a_folder_that_is_not_a_run_is_left_alone(spec, stored, refusal):
    Path("run").mkdir()
    Path("run/result.json").write_text("mine")
    assert "is not a run of valdsl, and holds `result.json`" in refusal(stored, spec(TUNED + "loo"))
    assert [(file.name, file.read_text()) for file in Path("run").iterdir()] == [("result.json", "mine")]
    assert "is not a run" in refusal(valdsl.load_result, "run")
    assert "it is a file" in refusal(valdsl.run, "plan.val", out="t.csv")
    Path("run/valdsl-run.format-2").touch()
    assert "upgrade valdsl" in refusal(stored, "plan.val")


@pytest.mark.parametrize(
    ("name", "fits"), [("result.json", 0), ("predictions.parquet", 0), ("model.pkl", 0), ("work.sqlite", 6)]
)
def test_a_half_written_file_is_noticed_and_mended(spec, stored, refusal, name, fits):
    first, _ = stored(spec(TUNED + "kfold(3) then refit"))
    (file := Path("run", name)).write_bytes(file.read_bytes()[: file.stat().st_size // 2])

    def read():
        result = valdsl.load_result("run", trust_model=True)
        return result.predictions, result.model

    if not fits:
        assert "damaged" in refusal(read)
    second, made = stored("plan.val")
    assert (made, second.to_dict(), len(read()[0])) == (fits, first.to_dict(), 120)
    assert stored("plan.val")[1] == 0


def test_a_changed_entry_is_not_trusted(spec, stored):
    first, _ = stored(spec(TUNED + "holdout"))
    with closing(sqlite3.connect("run/work.sqlite")) as database, database:
        database.execute("UPDATE work SET content = zeroblob(length(content)) WHERE rowid = 1")
    second, fits = stored("plan.val")
    assert (fits, second.to_dict()) == (1, first.to_dict())


def test_a_full_disk_loses_nothing(spec, stored, run):
    resource = pytest.importorskip("resource")
    first, _ = stored(spec(TUNED + "kfold(3)"))
    fresh, limits = run(spec(TUNED + SLOW + "kfold(3)")), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
    try:
        with pytest.warns(RuntimeWarning, match="cannot be written"):
            second, _ = stored("plan.val")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert second.to_dict()["models"] == fresh["models"]
    assert valdsl.load_result("run").predictions.equals(first.predictions)
    assert stored("plan.val")[1] == 6


class Interrupted(GaussianNB):
    def fit(self, X, y):
        with Path("fits").open("a") as log:
            log.write("x")
        if Path("fits").stat().st_size == 3:
            raise KeyboardInterrupt
        time.sleep(0.11)  # so long that each fit is a task of its own
        return super().fit(X, y)


def test_an_interrupted_run_goes_on(spec, stored, run):
    with pytest.raises(KeyboardInterrupt):
        stored(spec("kfold(3)"), models={"m": Interrupted()})
    with pytest.raises(valdsl.ValdslError, match="has not finished"):
        valdsl.load_result("run")
    result, fits = stored("plan.val", models={"m": Interrupted()})
    assert (fits, result.to_dict()) == (1, run("plan.val", models={"m": GaussianNB()}))


def test_work_that_two_runs_both_did_counts_once(spec, stored):
    first, _ = stored(spec(SLOW + NESTED))
    with closing(sqlite3.connect("run/work.sqlite")) as database, database:
        database.execute("INSERT INTO work SELECT * FROM work")
    second, fits = stored("plan.val")
    assert (fits, second.to_dict()) == (0, first.to_dict())


def test_a_report_stays_only_as_long_as_its_result(spec, stored):
    stored(spec(TUNED + "kfold(3)"))
    Path("run/report.html").touch()
    for plan, stays in (("kfold(3)", True), ("kfold(4)", False)):
        stored(spec(TUNED + plan))
        assert Path("run/report.html").exists() == stays


def test_the_command_stores_what_it_prints(spec, command):
    printed = json.loads(command("run", spec(TUNED + "kfold(3)"), "--json", "--out", "a/b").stdout)
    assert valdsl.load_result("a/b").to_dict() == printed
    assert "Reused 6 fits" in command("run", "plan.val", "--out", "a/b").stderr


@pytest.mark.parametrize("model", ["SVC(decision_function_shape=ovo)", "GaussianNB", "RidgeClassifier"])
def test_storing_changes_no_score(stored, run, model):
    text = f"data builtin(iris)\nmodel m = {model}\nkfold(3)"
    assert stored(text)[0].to_dict() == run(text)


def test_data_sets_with_labels_of_different_types_are_stored(stored):
    Path("words.csv").write_text("x,y\n" + "".join(f"{n},{'abc'[n % 3]}\n" for n in range(30)))
    data = 'data one = builtin(iris)\ndata two = table("words.csv", target=y)'
    stored(f"{data}\nmodel m = GaussianNB\nkfold(3)")
    assert set(valdsl.load_result("run").predictions.target) == set("012abc")
