"""What statements, names and choices mean. A `;` stands for a line end."""

import importlib.metadata
import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from pytest import approx
from sklearn.decomposition import PCA
from sklearn.ensemble import BaggingRegressor
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_absolute_error
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import valdsl
from valdsl.cli import cli
from valdsl.models import registry

rng = np.random.default_rng(0)
X = pd.DataFrame(rng.normal(size=(40, 4)) * [1, 5, 0.1, 3], columns=["a", "b", "c", "d"])
Y = X.sum(axis=1).to_numpy() + rng.normal(size=40)
FOLDS = KFold(3, shuffle=True, random_state=0)


def compiled(text):
    return valdsl.compile(text.replace(";", "\n"))


def errors(plan, **inputs):
    found = plan.run(X, Y, jobs=1, metrics="mae", **inputs).to_dict()["models"]
    return {name: entry["metrics"]["mae"]["scores"] for name, entry in found.items()}


def errors_of(model, features=X):
    return approx(-cross_val_score(model, features, Y, cv=FOLDS, scoring="neg_mean_absolute_error"))


@pytest.mark.parametrize(
    ("steps", "settings"),
    [
        (
            "Ridge(tol={1, 2}, alpha={3, 4})",
            ["tol=1, alpha=3", "tol=1, alpha=4", "tol=2, alpha=3", "tol=2, alpha=4"],
        ),
        ("Ridge(alpha={1, 1.0, 50%})", ["alpha=1", "alpha=1.0", "alpha=0.5"]),
        ("Ridge(alpha=range(5, 0, -2))", ["alpha=5", "alpha=3", "alpha=1"]),
        ("Ridge(alpha=linspace(0.1, 0.4, 4))", ["alpha=0.1", "alpha=0.2", "alpha=0.3", "alpha=0.4"]),
        ("Ridge(alpha=logspace(1e-2, 1e2, 3))", ["alpha=0.01", "alpha=1.0", "alpha=100.0"]),
        ("Ridge(max_iter={none, range(1, 3)})", ["max_iter=none", "max_iter=1", "max_iter=2"]),
        ("{Ridge, Lasso(alpha={1, 2})}", ["model=Ridge", "model=Lasso, alpha=1", "model=Lasso, alpha=2"]),
        (
            "{PCA(n_components={1, 2}), passthrough} | Ridge",
            ["step=PCA, n_components=1", "step=PCA, n_components=2", "step=passthrough"],
        ),
        ("MLPRegressor(hidden_layer_sizes=[{2, 4}, 3])", ["hidden_layer_sizes=2", "hidden_layer_sizes=4"]),
        ("PCA(tol={1, 2}) | Ridge(tol={3})", ["PCA.tol=1, Ridge.tol=3", "PCA.tol=2, Ridge.tol=3"]),
        ("Union(Keep({a, b}), PCA) | Ridge", ["column=a", "column=b"]),
    ],
)
def test_candidates_and_their_order(steps, settings):
    (experiment,) = compiled(f"model m = {steps};kfold").bind(X, Y).experiments
    assert experiment.row_names == tuple(f"m[{setting}]" for setting in settings)


def test_a_choice_deep_inside_a_model_reaches_it_and_so_does_the_seed():
    plan = compiled(
        "model m = BaggingRegressor(n_estimators=2, estimator=PCA(n_components={1, 3}) | Ridge);kfold(3)"
    )
    inner = [make_pipeline(PCA(size), Ridge()) for size in (1, 3)]
    assert list(errors(plan).values()) == [
        errors_of(BaggingRegressor(each, 2, random_state=0)) for each in inner
    ]


def test_a_tie_goes_to_the_earlier_candidate(run):
    result = run("model m = Ridge(max_iter={9, 5, 7})\nnested(kfold(3), kfold(3))", X, Y)
    assert result["models"]["m"]["chosen"] == [{"max_iter": 9}] * 3


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("let k = 3;let d = kfold(k);nested(d, d)", "nested(outer=kfold(3), inner=kfold(3))"),
        (
            "model m = p | SVC(C=cs);let p = Prepare | PCA;let cs = {1, 2};loo",
            "model m = Prepare | PCA | SVC(C={1, 2});loo",
        ),
        ("let ms = [f1, mcc];metrics ms;loo", "loo;metrics f1, mcc"),
        ("let t = sign(alpha=1%);kfold(9) then compare t", "kfold(9);then compare sign(alpha=0.01)"),
        ("seed 0;kfold(k=5, repeats=1, stratified=True)", "kfold(stratified)"),
        (
            "model m = SVC(kernel='linear', C=1.0);holdout(test=0.25)",
            "model m = SVC(kernel=linear);holdout()",
        ),
    ],
)
def test_two_spellings_of_one_plan(first, second):
    assert str(compiled(first)) == str(compiled(second))


def test_use_takes_over_statements_with_their_own_paths(tmp_path):
    (tmp_path / "team").mkdir()
    X.assign(y=Y).to_csv(tmp_path / "team/t.csv", index=False)
    (tmp_path / "team/base.val").write_text('data table("t.csv", target=y)\nlet strong = 50\nkfold(3)')
    (tmp_path / "mine.val").write_text('use "team/base.val"\nmodel m = Ridge(alpha=strong)\nmetrics mae')
    result = valdsl.load(tmp_path / "mine.val").run(jobs=1).to_dict()
    assert result["models"]["m"]["metrics"]["mae"]["scores"] == errors_of(Ridge(50))
    for text, words in [
        ('use "team/base.val"\nloo', "set twice(?s:.*)base.val"),
        ('use "mine.val"', "uses itself"),
    ]:
        (tmp_path / "mine.val").write_text(text)
        with pytest.raises(valdsl.ValdslError, match=words):
            valdsl.load(tmp_path / "mine.val")


def test_use_has_a_depth(tmp_path):
    for number in range(12):
        (tmp_path / f"{number}.val").write_text(f'use "{number + 1}.val"' if number < 11 else "loo")
    assert str(valdsl.load(tmp_path / "1.val")) == "loo"
    with pytest.raises(valdsl.ValdslError, match="too-large"):
        valdsl.load(tmp_path / "0.val")


def test_a_prefilter_screens_once_and_stays_in_the_refitted_model():
    plan = compiled("prefilter TopVariance(k=2);model m = Ridge;kfold(3) then refit")
    assert errors(plan) == {"m": errors_of(Ridge(), X[["b", "d"]])}
    assert plan.run(X, Y, jobs=1).model.predict(X) == approx(
        Ridge().fit(X[["b", "d"]], Y).predict(X[["b", "d"]])
    )


def test_weights_reach_the_last_step_and_the_score():
    weights, expected = np.arange(40) % 4 + 0.5, []
    for train, test in FOLDS.split(X):
        model = make_pipeline(StandardScaler(), Ridge(9)).fit(
            X.iloc[train], Y[train], ridge__sample_weight=weights[train]
        )
        expected.append(
            mean_absolute_error(Y[test], model.predict(X.iloc[test]), sample_weight=weights[test])
        )
    plan = compiled("model m = StandardScaler | Ridge(alpha=9);kfold(3)")
    assert errors(plan, weights=weights) == {"m": approx(expected)}


def test_registered_models_and_steps():
    valdsl.register("strong", Ridge(50))
    valdsl.register("shrink", PCA(2))
    assert errors(compiled("kfold(3)")) == {"strong": errors_of(Ridge(50))}
    assert errors(compiled("model strong;model b = shrink | strong(alpha=2);kfold(3)")) == {
        "strong": errors_of(Ridge(50)),
        "b": errors_of(make_pipeline(PCA(2), Ridge(2))),
    }
    assert errors(compiled("model strong;kfold(3)"), models={"strong": Ridge(7)}) == {
        "strong": errors_of(Ridge(7))
    }


def test_entry_points(tmp_path, monkeypatch):
    (tmp_path / "zoo-1.dist-info").mkdir()
    (tmp_path / "zoo-1.dist-info/METADATA").write_text("Name: zoo\nVersion: 1\n")
    (tmp_path / "zoo-1.dist-info/entry_points.txt").write_text(
        "[valdsl.models]\nhouse = sklearn.linear_model:Ridge\nLasso = absent:Lasso\nbroken = absent:model\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert importlib.metadata.version("zoo") == "1"
    registry.installed.cache_clear()
    try:
        found = errors(compiled("model house;model b = house(alpha=5);model c = Lasso;kfold(3)"))
        assert (found["house"], found["b"]) == (errors_of(Ridge()), errors_of(Ridge(5)))
        with pytest.raises(valdsl.ValdslError, match="`broken` cannot be loaded"):
            compiled("model m = broken;loo")
    finally:
        registry.installed.cache_clear()


def test_models_from_a_file(tmp_path):
    X.assign(y=Y).to_csv(tmp_path / "t.csv", index=False)
    (tmp_path / "own.py").write_text(
        "import valdsl\nfrom sklearn.linear_model import Ridge\nvaldsl.register('own', Ridge(50))"
    )
    options = ["--data", tmp_path / "t.csv", "--target", "y", "--models", tmp_path / "own.py", "--jobs", 1]
    outcome = CliRunner().invoke(cli, ["run", "-e", "metrics mae\nkfold(3)", "--json", *map(str, options)])
    assert json.loads(outcome.stdout)["models"]["own"]["metrics"]["mae"]["scores"] == errors_of(Ridge(50))
