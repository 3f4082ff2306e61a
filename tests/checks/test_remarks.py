"""Diagnostics that only fitting brings to light."""

import warnings

import numpy as np
import pytest
from sklearn.dummy import DummyRegressor

import valdsl

X = np.random.default_rng(0).normal(size=(60, 3))
AMOUNT = X.sum(axis=1) + np.random.default_rng(1).normal(size=60) / 2
Y = (AMOUNT > 0).astype(int)


def remarks(result):
    return [(each["code"], each["severity"]) for each in result["diagnostics"]]


class Grumbling(DummyRegressor):
    def fit(self, X, y):
        warnings.warn(f"the mean is {y.mean()}", stacklevel=1)
        return super().fit(X, y)


def test_a_repeated_warning_is_shown_once_with_its_count(run):
    (found,) = run("kfold(7)", X, AMOUNT, models={"m": Grumbling()})["diagnostics"]
    assert found["code"] == "model-warning" and "`m` warned 7 times" in found["message"]


def test_a_failing_candidate_is_a_warning_and_cannot_win(run):
    result = run("model m = KNeighborsClassifier(n_neighbors={100, 3})\nnested(kfold(3), kfold(3))", X, Y)
    assert result["models"]["m"]["chosen"] == [{"n_neighbors": 3}] * 3
    assert remarks(result) == [("model-failed", "warning")]
    assert "`m[n_neighbors=100]` failed on inner split 0 of split 0" in result["diagnostics"][0]["message"]


@pytest.mark.parametrize("design", ["kfold(3)", "nested(kfold(3), kfold(3))"])
def test_a_model_fails_with_its_last_candidate_and_the_others_remain(run, design):
    doomed = f"model m = KNeighborsClassifier(n_neighbors={{100, 200}})\n{design}"
    result = run(f"model good = GaussianNB\n{doomed}", X, Y)
    assert remarks(result) == [("model-failed", "error")]
    assert result["models"]["good"] == run(f"model good = GaussianNB\n{design}", X, Y)["models"]["good"]
    with pytest.raises(valdsl.ValdslError, match="model-failed"):
        run(doomed, X, Y)


@pytest.mark.parametrize(
    ("steps", "is_edge"),
    [
        ("Ridge(alpha={1e4, 1e3, 100})", True),
        ("Ridge(alpha={1e4, 1e3, 100, 0})", False),
        ("Ridge(max_iter={100, 200, 300})", False),
    ],
)
def test_a_winner_at_the_edge_of_its_grid(run, steps, is_edge):
    result = run(f"model m = {steps}\nnested(kfold(3), kfold(3))", X, AMOUNT)
    assert remarks(result) == [("edge-of-grid", "note")] * is_edge
    assert sum(result["models"]["m"]["tuning"]["wins"]) == 3


@pytest.mark.parametrize(("metric", "is_defined"), [("kappa", False), ("kappa(pooled)", True)])
def test_an_estimate_without_a_value_is_explained(run, metric, is_defined):
    result = run(f"model m = GaussianNB\nmetrics {metric}\nkfold(30)", X, Y)
    assert (result["models"]["m"]["metrics"][metric]["estimate"] is not None) == is_defined
    assert (("metric-undefined", "warning") in remarks(result)) != is_defined


@pytest.mark.parametrize(("bar", "is_met"), [(0.5, True), (0.999, False)])
def test_a_refit_of_nothing_is_reported_and_leaves_no_earlier_model_in_its_place(run, tmp_path, bar, is_met):
    run("model m = GaussianNB\nkfold(3) then refit", X, Y, out=tmp_path)
    earlier = (tmp_path / "model.pkl").read_bytes()
    result = run(f"model m = GaussianNB\nkfold(3) then select at_least({bar}) then refit", X, Y, out=tmp_path)
    assert remarks(result) == [("nothing-selected", "warning")] * (not is_met)
    (kept,) = tmp_path.glob("*.pkl")
    assert kept.name == ("model.pkl" if is_met else "earlier-model.pkl") and kept.read_bytes() == earlier
