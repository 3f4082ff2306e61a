"""Models from other packages, and from none."""

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from lightgbm import LGBMClassifier
from pytest import approx
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import KFold, cross_val_score
from sklearn.preprocessing import StandardScaler
from xgboost import XGBClassifier

import valdsl

rng = np.random.default_rng(0)
X = rng.normal(size=(90, 3))
Y = (X[:, 0] + rng.normal(size=90) > 0.6).astype(int)
WORDS = np.array(["cat", "dog"])[Y]
FOLDS = KFold(3, shuffle=True, random_state=0)
BALANCED = make_pipeline(StandardScaler(), SMOTE(random_state=0), LogisticRegression())


def scores(result):
    return [metric["scores"] for entry in result["models"].values() for metric in entry["metrics"].values()]


@pytest.mark.parametrize(
    ("steps", "model"),
    [
        (
            "LGBMClassifier(n_estimators=5, min_child_samples=5)",
            LGBMClassifier(n_estimators=5, min_child_samples=5, n_jobs=1, verbose=-1),
        ),
        ("XGBClassifier(n_estimators=5)", XGBClassifier(n_estimators=5, n_jobs=1)),
        ("StandardScaler | SMOTE | LogisticRegression", BALANCED),
    ],
    ids=["lightgbm", "xgboost", "imbalanced-learn"],
)
def test_from_a_spec_and_from_python_with_text_labels(run, steps, model, capsys):
    result = run(f"model written = {steps}\nmetrics log_loss\nkfold(3)", X, WORDS, models={"passed": model})
    assert capsys.readouterr().out == ""
    expected = -cross_val_score(model, X, Y, cv=FOLDS, scoring="neg_log_loss")
    assert scores(result) == [approx(expected, rel=1e-5)] * 2


def test_xgboost_where_training_lacks_a_middle_class():
    y = np.where(np.arange(90) < 4, "cow", WORDS)
    plan = "model m = XGBClassifier(n_estimators=3)\nmetrics log_loss\nkfold(3, ordered) then refit"
    result = valdsl.run(plan, X, y, jobs=1)
    cat, dog = (
        XGBClassifier(n_estimators=3, n_jobs=1).fit(X[30:], Y[30:]).predict_proba(X[:30]).T.astype(float)
    )
    expected = log_loss(y[:30], np.column_stack([1 - dog, 0 * cat, dog]))
    assert scores(result.to_dict())[0][0] == approx(expected, rel=1e-5)
    assert [each.code for each in result.diagnostics] == ["class-missing"]
    assert set(result.model.predict(X)) <= {"cat", "cow", "dog"}


def test_lightgbm_gets_categories_and_gaps_as_they_are(run):
    frame = pd.DataFrame(
        {"x": np.where(X[:, 1] > 1, np.nan, X[:, 0]), "kind": pd.Categorical(["u", "v", "w"] * 30)}
    )
    model = LGBMClassifier(n_estimators=5, min_child_samples=5, n_jobs=1, verbose=-1)
    assert scores(run("kfold(3)", frame, Y, models={"m": model})) == [
        approx(cross_val_score(model, frame, Y, cv=FOLDS))
    ]


def test_a_refitted_sampler_leaves_new_rows_alone():
    model = valdsl.run("kfold(3) then refit", X, Y, models={"m": BALANCED}, jobs=1).model
    expected = make_pipeline(StandardScaler(), SMOTE(random_state=0), LogisticRegression()).fit(X, Y)
    assert model.predict_proba(X) == approx(expected.predict_proba(X))
    assert not hasattr(BALANCED[-1], "coef_")


class Mean:
    def __init__(self):
        self.seen = []

    def fit(self, X, y):
        self.seen.extend(y)

    def predict(self, X):
        return [np.mean(self.seen)] * len(X)


def test_a_plain_object_starts_afresh_in_every_split(run):
    model, y = Mean(), X[:, 0] + rng.normal(size=90)
    expected = [np.abs(y[test] - y[train].mean()).mean() for train, test in FOLDS.split(X)]
    assert scores(run("kfold(3)", X, y, models={"m": model}, metrics="mae")) == [approx(expected)]
    assert model.seen == []


def test_a_frozen_model_is_scored_as_it_stands(run):
    fitted = LogisticRegression().fit(X, 1 - Y)
    expected = [fitted.score(X[test], Y[test]) for _, test in FOLDS.split(X)]
    assert scores(run("kfold(3)", X, Y, models={"m": FrozenEstimator(fitted)})) == [approx(expected)]


@pytest.mark.parametrize("booster", ["XGBClassifier", "LGBMClassifier"])
def test_a_weight_for_the_positive_class_never_goes_to_the_other(booster):
    def check(positive, weight):
        model = f"model m = {booster}(scale_pos_weight={{1, {weight}}})"
        return valdsl.compile(f"data table(positive={positive})\n{model}\nkfold(3)").check(X, WORDS)

    assert check("dog", 4) == check("cat", 0.25) == ()
    with pytest.raises(valdsl.ValdslError, match=r"(?s)would favour `dog`.*scale_pos_weight=0\.25"):
        check("cat", 4)
