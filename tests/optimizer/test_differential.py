"""Optimised against plain, over generated pipelines, grids, designs and awkward data.

`CASES=2000 pytest tests/optimizer/test_differential.py` looks further.
"""

import os

import numpy as np
import pandas as pd
import pytest

from tests.optimizer.support import both_ways, labelled, numbers

ONCE_WRONG = [949]
PREFIXES = [
    "",
    "",
    "StandardScaler |",
    "StandardScaler |",
    "Prepare |",
    "{StandardScaler, MinMaxScaler, passthrough} |",
    "StandardScaler | SelectKBest(score_func=SCORE, k={2, 4}) |",
    "StandardScaler | PCA(n_components={2, 3}) |",
    "PCA(n_components={1, 3}, whiten=true) |",
]
REGRESSORS = [
    "Ridge",
    "Ridge(alpha=logspace(1e-4, 1e3, 8))",
    "{LinearRegression, Ridge(alpha={0.1, 10})}",
    "ElasticNet(alpha={0.01, 0.5}, l1_ratio={0.3, 1})",
    "KNeighborsRegressor(n_neighbors={1, 2, 5}, weights={uniform, distance})",
    "SVR(C={0.3, 3, 30})",
    "ExtraTreesRegressor(n_estimators={2, 4})",
    "BaggingRegressor(n_estimators={2, 3})",
    "GradientBoostingRegressor(n_estimators={2, 6})",
]
CLASSIFIERS = [
    "GaussianNB",
    "GaussianNB(var_smoothing={1e-9, 0.01})",
    "RidgeClassifier(alpha=logspace(1e-2, 1e3, 6))",
    "LogisticRegression(C={0.1, 10})",
    "KNeighborsClassifier(n_neighbors={1, 2, 6}, weights={uniform, distance})",
    "SVC(C={0.3, 3, 30}, gamma={scale, 0.1})",
    "DecisionTreeClassifier(max_depth={1, 3})",
    "RandomForestClassifier(n_estimators={2, 4})",
    "HistGradientBoostingClassifier(max_iter={2, 4}, min_samples_leaf=5)",
]
DESIGNS = [
    "kfold(3, stratified)",
    "kfold(2, repeats=2)",
    "holdout",
    "subsample(2, test=30%)",
    "bootstrap(3)",
    "bootstrap(2, estimator=optimism)",
    "rolling(initial=50, horizon=10, window=45)",
    "nested(outer=kfold(2), inner=kfold(2))",
    "nested(outer=bootstrap(2), inner=holdout, select=one_se)",
]


def with_column(X, values):
    return np.column_stack([values, X[:, 1:]])


AWKWARD = {
    "plain": lambda X, rng: X,
    "frame": lambda X, rng: pd.DataFrame(X, columns=list("abcde")).assign(e=np.rint(X[:, 4]).astype(int)),
    "column order": lambda X, rng: np.asfortranarray(X),
    "float32": lambda X, rng: X.astype(np.float32),
    "whole numbers": lambda X, rng: np.rint(X).astype(int),
    "few values": lambda X, rng: np.sign(X) / 3,
    "copies": lambda X, rng: X[rng.integers(len(X) // 3, size=len(X))],
    "offset": lambda X, rng: X + 10.0 ** rng.integers(3, 9),
    "scales": lambda X, rng: X * 10.0 ** rng.integers(-4, 5, X.shape[1]),
    "constant": lambda X, rng: with_column(X, np.full(len(X), 0.1)),
    "almost constant": lambda X, rng: with_column(X, np.arange(len(X)) == 7),
    "outlier": lambda X, rng: with_column(
        X, X[:, 0] + 10.0 ** rng.integers(3, 10) * (np.arange(len(X)) == 7)
    ),
    "twins": lambda X, rng: with_column(X, X[:, 1] + 10.0 ** -rng.integers(2, 17) * X[:, 0]),
    "trend": lambda X, rng: with_column(X, np.arange(len(X)) * 86400.0 + 1.7e9),
}


@pytest.mark.parametrize("seed", sorted({*range(int(os.environ.get("CASES", 120))), *ONCE_WRONG}))
def test_same_answers(seed):
    rng = np.random.default_rng(seed)
    X, y = numbers(80, 5, seed)
    X = AWKWARD[rng.choice(list(AWKWARD))](X, rng)
    classes = rng.choice([0, 0, 2, 3])
    lasts = rng.choice(CLASSIFIERS if classes else REGRESSORS, 2)
    prefix = rng.choice(PREFIXES).replace("SCORE", "f_classif" if classes else "f_regression")
    metrics = ["mse", "mae"]
    if classes:
        has_proba = not any(last.startswith(("SVC", "Ridge")) for last in lasts)
        y, metrics = labelled(y, classes), ["accuracy", "roc_auc(pooled)", *["log_loss"] * has_proba]
        metrics = np.roll(metrics, seed % 3).tolist()  # the first one alone is read inside `nested`
    is_weighted = rng.random() < 0.25 and not any(last.startswith("KN") for last in lasts)
    spec = f"model a = {prefix} {lasts[0]}\nmodel b = {prefix} {lasts[1]}\n{rng.choice(DESIGNS)}"
    _, result = both_ways(
        spec,
        X,
        y,
        metrics=metrics,
        weights=rng.uniform(0.1, 3, 80) * (np.arange(80) % 9 >= seed % 2) if is_weighted else None,
    )
    assert result["models"], result["diagnostics"]
