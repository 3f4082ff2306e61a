import re
import shutil
import subprocess
from pathlib import Path

import pytest

import valdsl

THEIRS = 'model r = predictions("r.csv")\n'
OURS = "model r = LogisticRegression\n"
REST = "model other = GaussianNB\nmetrics roc_auc, accuracy, log_loss\n"


def predictions(name):
    return valdsl.run(name, jobs=1).predictions


@pytest.mark.parametrize(
    "design", ["kfold(3, stratified)", "bootstrap(4)", "nested(outer=holdout, inner=holdout)"]
)
def test_a_file_stands_for_the_model_that_wrote_it(spec, run, design):
    first = valdsl.run(spec(f"{OURS}{REST}{design} then compare"), jobs=1)
    first.predictions.sample(frac=1, random_state=0).to_csv("r.csv", index=False)
    for out in (None, "run", "run"):
        second = run(spec(f"{THEIRS}{REST}{design} then compare"), out=out)
        assert all(first.to_dict()[key] == second[key] for key in ("models", "comparisons"))


def test_text_and_gaps_in_the_table_do_not_matter(table, spec, run):
    table.assign(b=["x", "y", None] * 20).to_csv("t.csv", index=False)
    predictions(spec("model r = Prepare | SVC\nholdout")).to_csv("r.csv", index=False)
    assert not run(spec(THEIRS + "holdout"))["diagnostics"]


def test_numbers_and_three_sides(run):
    start = "data builtin(diabetes)\nmetrics rmse\nsplit\n"
    first = valdsl.run(start + "model r = Ridge")
    first.predictions.to_csv("r.csv", index=False)
    assert run(start + THEIRS)["selection"] == first.to_dict()["selection"]


def test_the_positive_class_alone_is_enough(spec, run):
    first = valdsl.run(spec(OURS + REST + "kfold(3)"), jobs=1)
    lines = first.predictions.query("model == 'r'")
    lines[["split", "row", "prediction", "proba_yes"]].to_csv("r.csv", index=False)
    for metric, found in run(spec(THEIRS + REST + "kfold(3)"))["models"]["r"]["metrics"].items():
        assert found["scores"] == pytest.approx(first.to_dict()["models"]["r"]["metrics"][metric]["scores"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda lines: lines[1:], "has no prediction for row `p00` in split 0"),
        (lambda lines: lines.iloc[[0, *range(60)]], "predicts row `p00` in split 0 twice"),
        (lambda lines: lines.replace("p00", "p30"), "predicts row `p30` in split 0, which trains on it"),
        (lambda lines: lines.replace("p00", "q"), "has a row `q`, which is not among the table's"),
        (lambda lines: lines.assign(split=lines.split + 1), "has a split 3, but the plan has 3 splits"),
        (lambda lines: lines.assign(target="no"), "another `target` than the table"),
        (lambda lines: lines.assign(prediction=0.7), "the prediction `0.7`, which is no class"),
        (lambda lines: lines.assign(proba_yes=0.9), "do not add up to 1"),
        (
            lambda lines: lines.assign(proba_yes=lines.proba_yes.shift()),
            "no number in the column `proba_yes`",
        ),
        (lambda lines: lines.iloc[:, :5], "has no probabilities, which `roc_auc` needs"),
        (lambda lines: lines.assign(model=["a", "b"] * 30), "has no model `r`, only `a` and `b`"),
        (lambda lines: lines.drop(columns="split"), "has no column `split`"),
    ],
)
def test_a_file_is_checked_before_any_fit(spec, refusal, change, message):
    lines = predictions(spec(OURS + REST + "kfold(3, ordered)")).query("model == 'r'")
    change(lines).to_csv("r.csv", index=False)
    assert message in refusal(valdsl.load(spec(THEIRS + REST + "kfold(3, ordered)")).check)


@pytest.mark.parametrize("plan", ["kfold then refit", "bootstrap(5, estimator=point632)"])
def test_what_needs_more_fits_is_refused(spec, refusal, run, plan):
    assert "error[bad-argument]" in refusal(run, spec(THEIRS + plan))


def test_the_splits_are_exported_before_the_file_exists(spec, command):
    assert command("splits", spec(THEIRS + "kfold(3)")).stdout.startswith("split,role,row\n0,train,p")


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_the_manual_s_round_trip_through_r(table, command, run):
    manual = (Path(__file__).parents[2] / "docs/sharing.md").read_text()
    for name, text in re.findall(r"```\w*\n# (both\.val|glm\.R)\n(.*?)```", manual, re.DOTALL):
        Path(name).write_text(text)
    table[["key", "a", "b", "y"]].rename(columns={"key": "id", "y": "sick"}).to_csv(
        "patients.csv", index=False
    )
    Path("splits.csv").write_text(command("splits", "both.val").stdout)
    subprocess.run(["Rscript", "glm.R"], check=True)
    models = run("both.val")["models"]
    for metric in ("log_loss", "accuracy"):
        scores = [models[name]["metrics"][metric]["scores"] for name in ("glm", "logistic")]
        assert scores[0] == pytest.approx(scores[1], abs=1e-3)
