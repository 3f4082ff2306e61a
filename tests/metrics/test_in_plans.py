"""Metrics' arguments, and the caller's own metrics, against sums over scikit-learn's predictions."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics as sk
from sklearn import model_selection as ms
from sklearn.datasets import load_breast_cancer
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.naive_bayes import GaussianNB
from xgboost import XGBClassifier

import valdsl

rng = np.random.default_rng(0)
GROUPS = rng.permutation(np.repeat(np.arange(24), rng.integers(2, 6, 24)))
Y = GROUPS % 2
X = rng.normal(size=(len(Y), 2)) + Y[:, None] * 0.6
AMOUNT = X.sum(axis=1) + rng.normal(size=len(Y))
DESIGN = "kfold(3, stratified)"
SPLITS = list(valdsl.splitter(DESIGN, groups=GROUPS).split(X, Y))
PROBA = ms.cross_val_predict(LogisticRegression(), X, Y, cv=SPLITS, method="predict_proba")[:, 1]


def estimate(run, metric, design=DESIGN, y=Y, model=None):
    result = run(design, X, y, groups=GROUPS, models={"m": model or LogisticRegression()}, metrics=[metric])
    (entry,) = result["models"]["m"]["metrics"].values()
    return entry["estimate"]


def by_group(rows):
    means = pd.DataFrame({"y": Y, "p": PROBA}).iloc[rows].groupby(GROUPS[rows]).mean()
    return means.y, means.p


def over_splits(score, unit=lambda rows: (Y[rows], PROBA[rows])):
    return np.mean([score(*unit(test)) for _, test in SPLITS])


@pytest.mark.parametrize(
    ("metric", "expected"),
    [
        ("f1(threshold=0.3)", over_splits(lambda y, p: sk.f1_score(y, p >= 0.3))),
        ("f1(pooled, threshold=0.3)", sk.f1_score(Y, PROBA >= 0.3)),
        ("roc_auc(pooled)", sk.roc_auc_score(Y, PROBA)),
        ("roc_auc(unit=group)", over_splits(sk.roc_auc_score, by_group)),
        ("log_loss(unit=group)", over_splits(sk.log_loss, by_group)),
        ("accuracy(unit=group)", over_splits(lambda y, p: np.mean(y == (p > 0.5)), by_group)),
        (
            "recall(unit=group, threshold=0.6)",
            over_splits(lambda y, p: sk.recall_score(y, p >= 0.6), by_group),
        ),
        ("roc_auc(pooled, unit=group)", sk.roc_auc_score(*by_group(np.arange(len(Y))))),
        (sk.jaccard_score, over_splits(lambda y, p: sk.jaccard_score(y, p > 0.5))),
        (sk.roc_auc_score, over_splits(sk.roc_auc_score)),
        (
            valdsl.metric(lambda y, p: abs(y - p).max(), needs="proba"),
            over_splits(lambda y, p: abs(y - p).max()),
        ),
    ],
)
def test_value(run, metric, expected):
    assert estimate(run, metric) == approx(expected)


@pytest.mark.parametrize("metric", ["f1", "recall(threshold=0.3)", "average_precision", "roc_auc", "brier"])
def test_the_positive_class_need_not_sort_last(run, metric):
    design = f"data table(positive=ill)\n{DESIGN}"
    assert estimate(run, metric, design, np.array(["well", "ill"])[Y]) == approx(estimate(run, metric))


def test_small_test_sets_are_pooled(run):
    predicted = ms.cross_val_predict(Ridge(), X, AMOUNT, groups=GROUPS, cv=ms.LeaveOneGroupOut())
    assert estimate(run, "r2", "leave_group_out", AMOUNT, Ridge()) == approx(sk.r2_score(AMOUNT, predicted))


def test_ranks_come_from_decisions_where_probabilities_saturate(run):
    class Sure(LogisticRegression):
        def predict_proba(self, X):
            return super().predict_proba(X).round()

    assert estimate(run, "roc_auc", model=Sure()) == approx(over_splits(sk.roc_auc_score))


@pytest.mark.parametrize(
    ("function", "holds"), [(sk.median_absolute_error, "< 9"), (sk.explained_variance_score, "> 0")]
)
@pytest.mark.parametrize("is_first", [True, False])
def test_the_direction_of_a_registered_metric_is_found(run, function, holds, is_first):
    valdsl.register("own", valdsl.metric(function))
    plan = f"""
        metrics {"own" if is_first else "mae"}
        nested(kfold(10), holdout) then compare(metric=own) then select best
        then require good beats guess then require good.own {holds}
    """
    models = {"guess": DummyRegressor(), "good": valdsl.tune(Ridge(), {"alpha": [1e9, 1]})}
    result = run(plan, X, X.sum(axis=1), models=models)
    assert result["models"]["good"]["chosen"] == [{"alpha": 1}] * 10
    assert result["comparisons"][0]["winner"] == result["selection"]["model"] == "good"
    assert [gate["passed"] for gate in result["gates"]] == [True, True]


@pytest.mark.parametrize(
    ("metric", "words"),
    [
        (lambda y, p: 1, "its direction is unknown"),
        (lambda y: 1, "raised TypeError"),
        (sk.roc_auc_score, "does not score regression"),
        (sk.make_scorer(sk.max_error), "is not a metric"),
    ],
)
def test_an_unusable_metric_is_refused_before_any_fit(metric, words):
    with pytest.raises(valdsl.ValdslError, match=words):
        valdsl.compile("kfold").check(X, AMOUNT, models={"m": Ridge()}, metrics=[metric])


@pytest.mark.parametrize(
    "model", [GaussianNB(), XGBClassifier(learning_rate=3, n_estimators=20)], ids=["bayes", "xgb"]
)
def test_log_loss_of_saturated_probabilities_is_scikit_learns(model):
    features, labels = load_breast_cancer(return_X_y=True)
    expected = -ms.cross_val_score(model, features, labels, cv=ms.KFold(3), scoring="neg_log_loss")
    result = valdsl.run(
        "kfold(3, ordered)", features, labels, models={"m": model}, metrics=["log_loss"], jobs=1
    )
    assert result.to_dict()["models"]["m"]["metrics"]["log_loss"]["scores"] == approx(expected, rel=1e-6)


def test_ranks_follow_the_direction_of_the_callers_metric():
    def misses(truth, predicted):
        return (truth != predicted).mean()

    spec = (
        "data a = builtin(iris)\ndata b = builtin(wine)\nmodel guess = DummyClassifier\nmodel m = GaussianNB"
    )
    result = valdsl.run(f"{spec}\nkfold(3) then compare(metric=misses)", metrics=["accuracy", misses], jobs=1)
    assert result.to_dict()["ranks"] == {"guess": 2, "m": 1}


@pytest.mark.parametrize(
    ("labels", "positive"), [(["ok", "fraud"], "fraud"), (["no", "yes"], "yes"), ([1, 0], 0)]
)
def test_scikit_learns_metrics_follow_the_positive_class(run, labels, positive):
    same = {
        "roc_auc": sk.roc_auc_score,
        "average_precision": sk.average_precision_score,
        "brier": sk.brier_score_loss,
        "log_loss": valdsl.metric(sk.log_loss, name="loss", needs="proba"),
        "recall": sk.recall_score,
        "f1_macro": partial(sk.f1_score, average="macro"),
    }
    plan, y = f"data table(positive={positive})\n{DESIGN}", np.array(labels)[Y]
    result = run(plan, X, y, models={"m": LogisticRegression()}, metrics=[*same, *same.values()])
    estimates = [each["estimate"] for each in result["models"]["m"]["metrics"].values()]
    assert estimates[len(same) :] == approx(estimates[: len(same)], rel=1e-9)


def test_two_functions_of_one_name_need_names(run):
    metrics = [partial(sk.fbeta_score, beta=beta) for beta in (1, 2)]
    with pytest.raises(valdsl.ValdslError, match="two of the metrics are called `fbeta_score`"):
        run(DESIGN, X, Y, models=[GaussianNB()], metrics=metrics)
