"""For each rewrite: where it fires, where it declines, and that the answer is the same either way."""

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import RandomOverSampler
from imblearn.pipeline import make_pipeline as with_samplers
from lightgbm import LGBMClassifier, LGBMRegressor
from scipy import sparse
from sklearn import ensemble as en
from sklearn import linear_model as lm
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import SelectKBest, SelectPercentile, f_regression
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline as pipe
from sklearn.preprocessing import (
    FunctionTransformer,
    MinMaxScaler,
    OneHotEncoder,
    StandardScaler,
    TargetEncoder,
)
from sklearn.svm import SVC, SVR
from xgboost import XGBClassifier, XGBRegressor

import valdsl
from tests.optimizer.support import both_ways, labelled, mixed, numbers, texts
from valdsl.models.steps import Keep, Prepare
from valdsl.optimizer.rewrites import REWRITES

X, AMOUNTS = numbers()
REGRESSION, BINARY = (X, AMOUNTS), (X, labelled(AMOUNTS))
THREE = X, np.array(["low", "mid", "top"])[labelled(AMOUNTS, 3)]
WIDE, TEXTS, MIXED = numbers(20, 30), texts(), mixed()
# Ties in frequency go by the terms' order, and these sort differently in UTF-16. The last text is empty.
FOREIGN_TEXTS = (
    [text.translate(str.maketrans("1234", "é\uff41\U00020000ß")) for text in TEXTS[0][:-1]] + [""],
    TEXTS[1],
)
ALPHAS, SIZES = {"alpha": [1e-3, 1, 100]}, {"n_estimators": [2, 7, 4]}
SCALED_RIDGE = pipe(StandardScaler(), lm.Ridge())
LIGHT = {"verbose": -1, "min_child_samples": 5}


class OwnRidge(lm.Ridge):
    def predict(self, X):
        return super().predict(X) + 1


def changed(rows, column, value):
    copy = X.copy()
    copy[rows, column] = value
    return copy, AMOUNTS


def encoder(**options):
    one_hot = OneHotEncoder(handle_unknown="ignore", **options)
    return make_column_transformer((StandardScaler(), ["a", "b"]), (one_hot, ["town", "kind"]))


def model(*steps, **grid):
    """A grid's key is a parameter of the last step, or `first__NAME` of the first."""
    pipeline = with_samplers(*steps) if isinstance(steps[0], RandomOverSampler) else pipe(*steps)
    first, last = pipeline.steps[0][0], pipeline.steps[-1][0]
    named = {k.replace("first", first) if "__" in k else f"{last}__{k}": values for k, values in grid.items()}
    return valdsl.tune(pipeline, named)


# The rewrite; the model and data on which it serves every fit; those on which it serves none.
CASES = {
    "update linear sums": (
        [
            (model(StandardScaler(), lm.Ridge(), alpha=np.geomspace(1e-3, 1e3, 7)), REGRESSION),
            (model(lm.LinearRegression()), changed(slice(None), 2, 5.0)),
            (model(Prepare(), lm.RidgeClassifier(), **ALPHAS), THREE),
            (model(StandardScaler(), lm.RidgeClassifier()), BINARY),
        ],
        [
            (model(OwnRidge(), **ALPHAS), REGRESSION),
            (model(lm.Ridge(solver="sag")), REGRESSION),
            (SCALED_RIDGE, (X.astype(np.float32), AMOUNTS)),
            (SCALED_RIDGE, (X + 1e8, AMOUNTS)),
            (lm.LinearRegression(), changed(slice(None), 0, X[:, 1] + 1e-7 * X[:, 0])),
            (lm.LinearRegression(), (X, X.sum(axis=1))),
            (model(lm.Ridge(), alpha=[-1]), REGRESSION),
        ],
    ),
    "update Gaussian sums": (
        [(model(StandardScaler(), GaussianNB(), var_smoothing=[1e-9, 0.1]), THREE), (GaussianNB(), BINARY)],
        [(GaussianNB(priors=[0.2, 0.8]), BINARY), (GaussianNB(), (X + 1e8, BINARY[1]))],
    ),
    "keep columns once": (
        [(model(Keep(["a"]), lm.Lasso()), MIXED)],
        [(model(MinMaxScaler(), Keep([0]), lm.Lasso()), REGRESSION)],
    ),
    "code text once": (
        [
            (model(encoder(), lm.Lasso(0.01)), MIXED),
            (model(encoder(min_frequency=30, drop="first"), lm.Lasso(0.01)), MIXED),
            (model(Prepare(), lm.Lasso(0.01)), MIXED),
        ],
        [(model(encoder(categories=[["Lyon", "Graz"], ["a", "b"]]), lm.Lasso(0.01)), MIXED)],
    ),
    "tokenise once": (
        [
            (model(TfidfVectorizer(), MultinomialNB(), first__ngram_range=[(1, 1), (1, 2), (2, 2)]), TEXTS),
            (model(TfidfVectorizer(sublinear_tf=True, min_df=2, max_df=0.3), MultinomialNB()), TEXTS),
            (model(CountVectorizer(stop_words="english", max_features=20), MultinomialNB()), TEXTS),
            (model(CountVectorizer(max_features=9), MultinomialNB()), FOREIGN_TEXTS),
            (
                model(TfidfVectorizer(analyzer="char", ngram_range=(2, 3), binary=True), MultinomialNB()),
                TEXTS,
            ),
        ],
        [
            (model(CountVectorizer(vocabulary=["w1", "w2"]), MultinomialNB()), TEXTS),
            (model(CountVectorizer(tokenizer=str.split), MultinomialNB()), TEXTS),
            (model(CountVectorizer(analyzer="char", stop_words="english"), MultinomialNB()), TEXTS),
        ],
    ),
    "standardise directly": (
        [(model(StandardScaler(), lm.LogisticRegression()), (changed(slice(None), 2, 0.1)[0], BINARY[1]))],
        [
            (model(StandardScaler(), en.RandomForestRegressor(3)), changed(slice(0, 60), 0, np.nan)),
            (model(StandardScaler(with_mean=False), lm.Lasso()), REGRESSION),
        ],
    ),
    "score features once": (
        [
            (model(SelectKBest(), GaussianNB(), first__k=[1, 3, "all"]), THREE),
            (model(SelectPercentile(f_regression), lm.Lasso(), first__percentile=[20, 70]), REGRESSION),
        ],
        [(model(SelectKBest(lambda X, y: X.var(axis=0)), GaussianNB(), first__k=[1, 3]), THREE)],
    ),
    "truncate exact PCA": (
        [
            (model(PCA(), lm.LogisticRegression(), first__n_components=[1, 4]), THREE),
            (model(PCA(svd_solver="full", whiten=True), SVR(), first__n_components=[4, 2]), REGRESSION),
        ],
        [
            (model(PCA(svd_solver="randomized"), lm.Ridge(), first__n_components=[1, 4]), REGRESSION),
            (model(PCA(), lm.Ridge(), first__n_components=[1, 4]), numbers(40, 520)),
        ],
    ),
    "solve all ridge penalties": (
        [
            (model(MinMaxScaler(), lm.Ridge(), **ALPHAS), REGRESSION),
            (model(RandomOverSampler(), lm.RidgeClassifier(), **ALPHAS), THREE),
        ],
        [
            (model(MinMaxScaler(), lm.Ridge(), **ALPHAS), WIDE),
            (model(lm.Ridge(positive=True), **ALPHAS), REGRESSION),
        ],
    ),
    "share the elastic net's Gram matrix": (
        [
            (model(lm.ElasticNet(), alpha=[0.01, 1], l1_ratio=[0.2, 1]), REGRESSION),
            (model(lm.Lasso(), **ALPHAS), REGRESSION),
        ],
        [(model(lm.Lasso(selection="random"), **ALPHAS), REGRESSION), (model(lm.Lasso(), **ALPHAS), WIDE)],
    ),
    "count classes once": (
        [
            (model(TfidfVectorizer(), MultinomialNB(), **ALPHAS), TEXTS),
            (model(MultinomialNB(), **ALPHAS), (X**2, THREE[1])),
        ],
        [
            (model(MultinomialNB(), **ALPHAS), REGRESSION[:1] + THREE[1:]),
            (model(MultinomialNB(), alpha=[0, 1e-12]), (X**2, THREE[1])),
        ],
    ),
    "query neighbours once": (
        [
            (model(KNeighborsClassifier(), n_neighbors=[1, 2, 9], weights=["uniform", "distance"]), THREE),
            (
                model(KNeighborsRegressor(), n_neighbors=[1, 3, 8], weights=["uniform", "distance"]),
                (np.sign(X), AMOUNTS),
            ),
            (model(KNeighborsClassifier(algorithm="brute"), n_neighbors=[1, 4]), (np.sign(X), BINARY[1])),
        ],
        [
            (model(KNeighborsRegressor(), n_neighbors=[50, 60]), REGRESSION),
            (
                model(KNeighborsRegressor(algorithm="brute"), n_neighbors=[1, 3]),
                (np.sign(X[:, :3]) / 3, AMOUNTS),
            ),
        ],
    ),
    "share SVM distances": (
        [
            (model(SVC(), C=[0.1, 1, 10], gamma=["scale", "auto", 0.3]), THREE),
            (model(SVC(class_weight="balanced"), C=[0.1, 1, 10]), BINARY),
            (model(SVR(), C=[0.1, 1, 100]), REGRESSION),
        ],
        [
            (model(SVC(kernel="poly"), C=[0.1, 1, 10]), BINARY),
            (model(SVR(), C=[0.1, 1, 10]), (X + 1e5, AMOUNTS)),
        ],
    ),
    "grow one forest": (
        [
            (model(en.RandomForestClassifier(class_weight="balanced_subsample"), **SIZES), THREE),
            (model(en.RandomForestRegressor(), **SIZES), changed(slice(0, 30), 0, np.nan)),
            (model(en.ExtraTreesRegressor(), **SIZES), (sparse.csr_array(X), AMOUNTS)),
        ],
        [(model(en.RandomForestRegressor(random_state=np.random.RandomState(0)), **SIZES), REGRESSION)],
    ),
    "fill one bag": (
        [
            (model(en.BaggingClassifier(SVC(), max_features=0.5), **SIZES), BINARY),
            (model(en.BaggingRegressor(), **SIZES), REGRESSION),
        ],
        [(model(en.BaggingRegressor(OwnRidge()), **SIZES), REGRESSION)],
    ),
    "read boosting stages": (
        [
            (model(en.GradientBoostingClassifier(subsample=0.7), **SIZES), BINARY),
            (
                model(
                    en.GradientBoostingRegressor(n_iter_no_change=1, learning_rate=1), n_estimators=[2, 40]
                ),
                REGRESSION,
            ),
            (
                model(
                    en.HistGradientBoostingClassifier(early_stopping=True, n_iter_no_change=1),
                    max_iter=[2, 30],
                ),
                THREE,
            ),
        ],
        [(model(en.GradientBoostingRegressor(n_estimators=5), learning_rate=[0.1, 0.5]), REGRESSION)],
    ),
    "truncate boosters": (
        [
            (model(LGBMClassifier(subsample=0.7, subsample_freq=1, **LIGHT), **SIZES), BINARY),
            (model(LGBMRegressor(**LIGHT), **SIZES), REGRESSION),
            (model(XGBClassifier(subsample=0.7, colsample_bytree=0.5), **SIZES), THREE),
            (model(XGBRegressor(), **SIZES), REGRESSION),
        ],
        [
            (model(LGBMRegressor(boosting_type="dart", **LIGHT), **SIZES), REGRESSION),
            (model(LGBMRegressor(num_iterations=5, **LIGHT), **SIZES), REGRESSION),
            (model(XGBRegressor(booster="dart", rate_drop=0.5), **SIZES), REGRESSION),
        ],
    ),
}


def served_by(name, tuned, data, plan="kfold(3)", **options):
    last = getattr(tuned, "estimator", tuned)
    metrics = ["mse"]
    if data[1].dtype.kind != "f":
        metrics = ["accuracy", "roc_auc", *["log_loss"] * hasattr(last, "predict_proba")]
    served, result = both_ways(plan, *data, models={"m": tuned}, metrics=metrics, **options)
    return served[name], result


def cases(side):
    return [
        pytest.param(name, *case, id=f"{name} {n}")
        for name in CASES
        for n, case in enumerate(CASES[name][side])
    ]


def test_every_rewrite_has_cases():
    assert list(CASES) == [rewrite.name for rewrite in REWRITES]
    assert all(fires and declines for fires, declines in CASES.values())


@pytest.mark.parametrize(("name", "tuned", "data"), cases(0))
def test_fires(name, tuned, data):
    served, result = served_by(name, tuned, data)
    assert served == 3 * len(result["models"]) > 0


@pytest.mark.parametrize(("name", "tuned", "data"), cases(1))
def test_declines(name, tuned, data):
    assert served_by(name, tuned, data)[0] == 0


@pytest.mark.parametrize(
    "data", [changed(5, 0, 1e9), changed(slice(1, None), 0, 0.0)], ids=["outlier", "constant"]
)
def test_sums_decline_only_the_split_that_cancels(data):
    assert served_by("update linear sums", SCALED_RIDGE, data, "loo")[0] in (len(X) - 1, 0)
    assert served_by("update linear sums", SCALED_RIDGE, data, "kfold(4)")[0] <= 3


@pytest.mark.parametrize(
    "plan",
    [
        "loo",
        "kfold(4, repeats=2)",
        "bootstrap(5)",
        "bootstrap(5, estimator=point632plus)",
        "rolling(initial=40, horizon=3)",
        "rolling(initial=40, horizon=7, step=2, gap=2, window=35)",
        "nested(outer=bootstrap(2), inner=loo)",
        "nested(outer=rolling(2), inner=rolling(initial=30))",
    ],
)
@pytest.mark.parametrize("weights", [None, np.linspace(0.2, 3, len(X))], ids=["plain", "weighted"])
def test_sums_serve_every_design(plan, weights):
    for name, tuned, data, metric in [
        ("update linear sums", model(StandardScaler(), lm.Ridge(), alpha=[0.1, 30]), REGRESSION, "mse"),
        ("update Gaussian sums", model(StandardScaler(), GaussianNB()), BINARY, "brier"),
    ]:
        served, result = both_ways(plan, *data, models={"m": tuned}, metrics=[metric], weights=weights)
        is_full_fit = "point632" in plan
        assert served[name] == result["fits"]["planned"] - is_full_fit * len(result["models"])


class Vandal(TransformerMixin, BaseEstimator):
    def fit(self, X, y):
        return self

    def transform(self, X):
        X *= 3
        return X


def test_a_step_that_writes_to_its_input_harms_no_other():
    steps = [Vandal(), MinMaxScaler(copy=False), "passthrough"]
    tuned = valdsl.tune(pipe(StandardScaler(), Vandal(), lm.Lasso()), {"vandal": steps})
    before = X.copy()
    served, result = both_ways("kfold(3)", X, AMOUNTS, models={"m": tuned})
    assert served["standardise directly"] == 3
    assert len({entry["metrics"]["rmse"]["estimate"] for entry in result["models"].values()}) == 3
    assert (before == X).all()


def test_a_shared_target_encoder_does_not_leak():
    rng = np.random.default_rng(0)
    levels, noise = rng.integers(100, size=(200, 1)), rng.normal(size=200)
    tuned = model(TargetEncoder(), lm.Ridge(), alpha=[0.1, 1])
    _, result = both_ways("kfold(3)", levels, noise, models={"m": tuned}, metrics=["r2"])
    assert all(entry["metrics"]["r2"]["estimate"] > -0.1 for entry in result["models"].values())


def test_explain_counts_the_fits_saved():
    forest = "MinMaxScaler | RandomForestClassifier(n_estimators={10, 20, 30})"
    spec = f"data builtin(wine)\nmodel f = {forest}\nkfold(4)"
    text = " ".join(valdsl.compile(spec).explain().split())
    assert "grow one forest" in text and "share prefixes" in text
    assert "24 before optimising and 8 after" in text


@pytest.mark.parametrize(("name", "tuned", "data"), [c for c in cases(0) if c.values[2][1].dtype.kind != "f"])
def test_inside_nested_where_no_labels_are_read(name, tuned, data):
    plan = "nested(outer=holdout(stratified), inner=kfold(2, stratified))"
    _, result = both_ways(plan, *data, models={"m": tuned}, metrics=["roc_auc"])
    assert not result["models"]["m"]["failed"]


SHORT_TEXTS = [" ".join(text.split()[:4]) for text in texts(150)[0]], texts(150)[1]
COPIES = X[np.arange(len(X)) % 25], BINARY[1]
COARSE = np.sign(X[:41, :3]), BINARY[1][:41]
HUGE_IDS = pd.DataFrame({"id": 2**60 + BINARY[1], "x": np.ones(len(X))}), BINARY[1]
BY_NAME = make_column_transformer((StandardScaler(), ["a"]))
ONCE_WRONG = {
    "weights of 0": (model(SVR(), C=[0.1, 1, 100]), REGRESSION, np.arange(len(X)) % 3),
    "tied documents": (
        model(TfidfVectorizer(), KNeighborsClassifier(), n_neighbors=[1, 3]),
        SHORT_TEXTS,
        None,
    ),
    "equal rows in an SVM": (model(SVC(), C=[0.1, 1, 10]), COPIES, None),
    "tied ranks in ridge": (model(lm.RidgeClassifier(), **ALPHAS), COARSE, None),
    "tied ranks in Bayes": (GaussianNB(), COARSE, None),
    "a target of 32 bits": (model(lm.Lasso(), **ALPHAS), (X, AMOUNTS.astype(np.float32) + 100), None),
    "levels beyond a float": (model(OneHotEncoder(), lm.LogisticRegression()), HUGE_IDS, None),
    "a frame handed on": (
        model(FunctionTransformer(), BY_NAME, lm.Ridge()),
        (MIXED[0][["a", "b"]], MIXED[1]),
        None,
    ),
}


@pytest.mark.parametrize("case", ONCE_WRONG)
def test_same_answers_where_a_shortcut_is_tempting(case):
    tuned, data, weights = ONCE_WRONG[case]
    _, result = served_by("", tuned, data, weights=weights)
    assert result["models"]


@pytest.mark.parametrize("data", [BINARY, THREE, (X, np.arange(len(X)) % 5)], ids=["two", "three", "noise"])
@pytest.mark.parametrize(
    "last", [SVC(), SVC(gamma=1e4), SVC(break_ties=True), lm.LogisticRegression()], ids=str
)
def test_one_prediction_serves_all_metrics(last, data):
    assert served_by("", last, data, "kfold(3, stratified)")[1]["models"]
