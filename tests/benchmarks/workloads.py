"""The thirteen workloads of the main benchmark, and others that the optimiser was not tuned on."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn import model_selection as ms
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import PCA
from sklearn.ensemble import (
    ExtraTreesRegressor,
    GradientBoostingRegressor,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import ElasticNet, LogisticRegression, Ridge, RidgeClassifier
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier

FOUR_METRICS = ("accuracy", "roc_auc", "f1", "log_loss")


@dataclass
class Workload:
    title: str
    target: float | None
    data: tuple
    plan: str
    cv: object
    models: dict  # each an estimator and its grid
    metrics: tuple = ("accuracy",)
    inner: object = field(default=None)


def pipe(*steps):
    return Pipeline([*((f"step{n}", step) for n, step in enumerate(steps[:-1])), ("last", steps[-1])])


def scaled(*steps):
    return pipe(StandardScaler(), *steps)


def folds(k):
    return ms.KFold(k, shuffle=True, random_state=0)


def cancer():
    return datasets.load_breast_cancer(return_X_y=True)


def classes(rows, features):
    return datasets.make_classification(rows, features, n_informative=10, flip_y=0.05, random_state=0)


def amounts(rows, features):
    return datasets.make_regression(rows, features, n_informative=features // 2, noise=80, random_state=0)


def framed(data):
    X, y = data
    return pd.DataFrame(X, columns=[f"x{n}" for n in range(X.shape[1])]), y


def mixed_table(rows):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({f"x{n}": rng.normal(n, n + 1, rows) for n in range(6)})
    signal = table.x0 + table.x1 / 2
    for n, levels in enumerate([3, 4, 5, 8, 10, 12, 20, 30]):
        codes = rng.integers(levels, size=rows)
        table[f"t{n}"] = [f"level {code}" for code in codes]
        signal = signal + rng.normal(size=levels)[codes] / 2
    return table, (signal + rng.logistic(size=rows) > signal.median()).to_numpy().astype(int)


def documents(count):
    rng = np.random.default_rng(0)
    words = np.array(["".join(rng.choice(list("abcdefghijklmnop"), rng.integers(3, 9))) for _ in range(5000)])
    topics = rng.lognormal(0, 0.25, (4, len(words))) / np.arange(1, len(words) + 1)
    labels = rng.integers(4, size=count)
    texts = [
        " ".join(rng.choice(words, rng.integers(40, 160), p=topics[k] / topics[k].sum())) for k in labels
    ]
    return texts, labels


def bootstraps(count, rows):
    generator = np.random.RandomState(0)
    samples = [generator.randint(0, rows, rows) for _ in range(count)]
    return [(sample, np.setdiff1d(np.arange(rows), sample)) for sample in samples]


def grid(**axes):
    return {name if "__" in name else f"last__{name}": list(values) for name, values in axes.items()}


def one_hot():
    numbers, texts = [f"x{n}" for n in range(6)], [f"t{n}" for n in range(8)]
    return ColumnTransformer(
        [("n", StandardScaler(), numbers), ("t", OneHotEncoder(handle_unknown="ignore"), texts)]
    )


SIZES = range(25, 201, 25)
MAIN = {
    "1": lambda: Workload(
        "three small models, 10 folds x 20",
        3,
        cancer(),
        "kfold(10, repeats=20)",
        ms.RepeatedKFold(n_splits=10, n_repeats=20, random_state=0),
        {
            "logistic": (scaled(LogisticRegression()), {}),
            "tree": (scaled(DecisionTreeClassifier(random_state=0)), {}),
            "bayes": (scaled(GaussianNB()), {}),
        },
        FOUR_METRICS,
    ),
    "2": lambda: Workload(
        "logistic, 1,000 bootstraps",
        3,
        cancer(),
        "bootstrap(1000)",
        bootstraps(1000, 569),
        {"logistic": (scaled(LogisticRegression()), {})},
        FOUR_METRICS,
    ),
    "3": lambda: Workload(
        "one-hot frame, 12 candidates",
        2.5,
        mixed_table(20_000),
        "kfold(10)",
        folds(10),
        {"logistic": (pipe(one_hot(), LogisticRegression()), grid(C=np.geomspace(1e-3, 100, 12)))},
    ),
    "4": lambda: Workload(
        "TF-IDF and naive Bayes",
        5,
        documents(2000),
        "kfold(6)",
        folds(6),
        {
            "bayes": (
                pipe(TfidfVectorizer(), MultinomialNB()),
                grid(step0__ngram_range=[(1, 1), (1, 2)], alpha=np.geomspace(0.01, 3, 8)),
            )
        },
    ),
    "5": lambda: Workload(
        "forest sizes",
        4,
        classes(600, 20),
        "kfold(4)",
        folds(4),
        {"forest": (pipe(RandomForestClassifier(random_state=0)), grid(n_estimators=SIZES))},
    ),
    "6": lambda: Workload(
        "boosting rounds",
        4,
        classes(600, 20),
        "kfold(6)",
        folds(6),
        {"booster": (pipe(HistGradientBoostingClassifier(random_state=0)), grid(max_iter=SIZES))},
    ),
    "7": lambda: Workload(
        "1 to 30 neighbours",
        12,
        classes(8000, 30),
        "kfold(4)",
        folds(4),
        {"knn": (scaled(KNeighborsClassifier()), grid(n_neighbors=range(1, 31)))},
    ),
    "8": lambda: Workload(
        "RBF SVC, 6 C x 3 gamma",
        5,
        classes(1600, 200),
        "kfold(4)",
        folds(4),
        {"svm": (pipe(SVC()), grid(C=[0.1, 0.3, 1, 3, 10, 30], gamma=[0.001, 0.003, 0.01]))},
    ),
    "9": lambda: Workload(
        "ridge, leave one out",
        40,
        amounts(2000, 30),
        "loo",
        ms.LeaveOneOut(),
        {"ridge": (scaled(Ridge()), {})},
        ("mse",),
    ),
    "10": lambda: Workload(
        "ridge, nested 10 x 5, 40 alphas",
        80,
        amounts(3000, 50),
        "nested(outer=kfold(10), inner=kfold(5))",
        folds(10),
        {"ridge": (scaled(Ridge()), grid(alpha=np.geomspace(1e-2, 1e4, 40)))},
        ("mse",),
        folds(5),
    ),
    "11": lambda: Workload(
        "ridge, 500 rolling origins",
        25,
        amounts(8000, 50),
        "rolling(initial=3000, horizon=10)",
        ms.TimeSeriesSplit(500, test_size=10),
        {"ridge": (scaled(Ridge()), {})},
        ("mse",),
    ),
    "12": lambda: Workload(
        "three tuned pipelines, nested 4 x 3",
        3,
        cancer(),
        "nested(outer=kfold(4), inner=kfold(3))",
        folds(4),
        {
            "logistic": (
                scaled(SelectKBest(), LogisticRegression()),
                grid(step1__k=[10, 20], C=[0.01, 0.1, 1, 10]),
            ),
            "knn": (
                scaled(SelectKBest(), KNeighborsClassifier()),
                grid(step1__k=[10, 20], n_neighbors=range(1, 16, 2)),
            ),
            "forest": (
                scaled(SelectKBest(), RandomForestClassifier(random_state=0)),
                grid(step1__k=[10, 20], n_estimators=[25, 50, 75, 100]),
            ),
        },
        inner=folds(3),
    ),
    "13": lambda: Workload(
        "one MLP: nothing to save",
        0.97,
        datasets.load_digits(return_X_y=True),
        "kfold(6)",
        folds(6),
        {"mlp": (pipe(MLPClassifier(random_state=0)), {})},
    ),
}

NESTED = "nested(outer=kfold(4), inner=kfold(3))"
BEYOND = {
    "a": lambda: Workload(
        "diabetes frame, nested extra trees",
        None,
        framed(datasets.load_diabetes(return_X_y=True)),
        NESTED,
        folds(4),
        {
            "trees": (
                pipe(ExtraTreesRegressor(random_state=0)),
                grid(n_estimators=[10, 20, 40, 80], max_depth=[4, None]),
            )
        },
        ("mse",),
        folds(3),
    ),
    "b": lambda: Workload(
        "frame, nested kNN regression",
        None,
        framed(amounts(3000, 8)),
        NESTED,
        folds(4),
        {
            "knn": (
                scaled(KNeighborsRegressor()),
                grid(n_neighbors=range(2, 41, 2), weights=["uniform", "distance"]),
            )
        },
        ("mse",),
        folds(3),
    ),
    "c": lambda: Workload(
        "frame, nested elastic net",
        None,
        framed(amounts(5000, 80)),
        NESTED,
        folds(4),
        {"net": (scaled(ElasticNet()), grid(alpha=np.geomspace(0.01, 10, 10), l1_ratio=[0.5, 0.9]))},
        ("mse",),
        folds(3),
    ),
    "d": lambda: Workload(
        "digits, nested PCA and ridge classifier",
        None,
        datasets.load_digits(return_X_y=True),
        NESTED,
        folds(4),
        {
            "ridge": (
                pipe(PCA(), RidgeClassifier()),
                grid(step0__n_components=[10, 20, 40], alpha=[0.1, 1, 10, 100]),
            )
        },
        inner=folds(3),
    ),
    "e": lambda: Workload(
        "nested SVR",
        None,
        amounts(1200, 40),
        NESTED,
        folds(4),
        {"svr": (scaled(SVR()), grid(C=[10, 100, 1000], gamma=["scale", 0.003]))},
        ("mse",),
        folds(3),
    ),
    "f": lambda: Workload(
        "diabetes, nested gradient boosting",
        None,
        datasets.load_diabetes(return_X_y=True),
        NESTED,
        folds(4),
        {"booster": (pipe(GradientBoostingRegressor(random_state=0)), grid(n_estimators=range(20, 101, 20)))},
        ("mse",),
        folds(3),
    ),
    "g": lambda: Workload(
        "wine frame, naive Bayes, leave one out",
        None,
        framed(datasets.load_wine(return_X_y=True)),
        "loo",
        ms.LeaveOneOut(),
        {"bayes": (scaled(GaussianNB()), {})},
    ),
    "h": lambda: Workload(
        "iris, one SVC, five folds",
        None,
        datasets.load_iris(return_X_y=True),
        "kfold(5)",
        folds(5),
        {"svm": (pipe(SVC()), {})},
    ),
}
