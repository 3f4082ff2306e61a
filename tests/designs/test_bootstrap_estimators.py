"""The six estimators, against their definitions and against R."""

import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

FROM_R = json.loads(Path(__file__).with_name("bootstrap.json").read_text(encoding="utf-8"))
rng = np.random.default_rng(0)
X, WEIGHTS = rng.normal(size=(30, 2)), rng.uniform(0.5, 3, 30)
AMOUNT = X[:, 0] + rng.normal(size=30)
LABEL = (AMOUNT > 0).astype(int)
# The model, its target, the loss of a row, and the metric from the mean loss.
METRICS = {
    "accuracy": (DecisionTreeClassifier(max_depth=2, random_state=0), LABEL, np.not_equal, lambda e: 1 - e),
    "brier": (LogisticRegression(), LABEL, lambda y, p: (y - p) ** 2, float),
    "rmse": (DecisionTreeRegressor(random_state=0), AMOUNT, lambda y, p: (y - p) ** 2, np.sqrt),
    "mae": (Ridge(), AMOUNT, lambda y, p: abs(y - p), float),
}


def by_definition(metric, weights):
    (model, y, loss, finish), rows = METRICS[metric], np.arange(30)

    def predicted(train):
        fitted = clone(model).fit(X[train], y[train], sample_weight=weights[train])
        return fitted.predict_proba(X)[:, 1] if metric == "brier" else fitted.predict(X)

    def score(losses, among):
        return finish(np.average(losses[among], weights=weights[among]))

    samples, full = np.random.RandomState(0).randint(0, 30, (6, 30)), predicted(rows)
    fits = [(loss(y, predicted(sample)) * 1.0, sample) for sample in samples]
    left_out = {row: found for row in rows if (found := [each[row] for each, s in fits if row not in s])}
    err1 = np.average([np.mean(found) for found in left_out.values()], weights=weights[list(left_out)])
    err = np.average(loss(y, full), weights=weights)
    chance = np.average(loss(y[:, None], full), weights=np.outer(weights, weights))
    overfit, point632 = min(err1, chance) - err, 0.368 * err + 0.632 * err1
    rate = overfit / (chance - err) if overfit > 0 else 0
    optimism = np.mean([score(each, rows) - score(each, sample) for each, sample in fits])
    return {
        "oob": np.mean([score(each, np.setdiff1d(rows, sample)) for each, sample in fits]),
        "naive": np.mean([score(each, rows) for each, _ in fits]),
        "leave_one_out": finish(err1),
        "point632": finish(point632),
        "point632plus": finish(point632 + overfit * 0.368 * 0.632 * rate / (1 - 0.368 * rate)),
        "optimism": finish(err) + optimism,
    }


@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["plain", "weighted"])
@pytest.mark.parametrize("metric", METRICS)
def test_definitions(run, metric, weights):
    (model, y, *_), expected = (
        METRICS[metric],
        by_definition(metric, np.ones(30) if weights is None else weights),
    )
    for estimator, value in expected.items():
        plan = f"bootstrap(6, estimator={estimator})"
        found = run(plan, X, y, models={"m": model}, metrics=metric, weights=weights)["models"]["m"][
            "metrics"
        ]
        assert found[metric]["estimate"] == approx(value), estimator
        assert np.mean(found[metric]["scores"]) == approx(expected["oob"])


@pytest.mark.parametrize("case", FROM_R, ids=lambda case: case["id"])
def test_values_from_r(run, case):
    models = {"m": KNeighborsClassifier(case["neighbors"])}
    for estimator, value in case["error_rate"].items():
        plan = (
            f"seed {case['seed']}\nmetrics error_rate\nbootstrap({case['replicates']}, estimator={estimator})"
        )
        found = run(plan, case["X"], case["y"], models=models)["models"]["m"]["metrics"]["error_rate"]
        assert found["estimate"] == approx(value), estimator


@pytest.mark.parametrize("estimator", ["oob", "leave_one_out", "point632plus", "optimism"])
def test_groups_of_equal_rows_score_as_single_rows(run, estimator):
    plan, models = f"bootstrap(6, estimator={estimator})", {"m": Ridge(alpha=0)}
    rows = np.repeat(np.arange(30), 2)
    single = run(plan, X, AMOUNT, models=models, metrics="mae")
    grouped = run(plan, X[rows], AMOUNT[rows], groups=rows, models=models, metrics="mae(unit=group)")
    (first,), (second,) = (each["models"]["m"]["metrics"].values() for each in (single, grouped))
    assert second["estimate"] == approx(first["estimate"])
