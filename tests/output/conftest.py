from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

import valdsl

HOSTILE = [
    '=1+1 <script>alert("x")</script> [red]a[/red] $\\nope$ & 50% | _b_ \x1b[2J\nz',
    "_日本語 `x` {{ 7 * 7 }} #1 ~^--",
]


def _table():
    X, y = make_classification(120, 5, random_state=0)
    random = np.random.RandomState(0)
    return (
        pd.DataFrame(X)
        .add_prefix("x")
        .assign(
            y=np.where(y, "yes", "no"),
            odd=np.where(y, "<i>$\\a$", "_b"),
            amount=X @ random.randn(5) + random.randn(120),
            subject=random.randint(0, 12, 120),
            day=pd.date_range("2020-01-01", periods=120),
            w=random.randint(1, 4, 120),
        )
    )


def _data(roles):
    return f"data table({roles}, features=[x0, x1, x2, x3, x4])\n"


_TWO = "model bayes = GaussianNB\nmodel guess = DummyClassifier\n"
_RUNS = {
    "nested": (
        _data("target=y, group=subject")
        + _TWO
        + "model linear = LogisticRegression(C={0.001, 0.1, 10})\nmetrics roc_auc, brier\n"
        "nested(outer=kfold(4), inner=kfold(2)) then compare paired_t then select one_se then refit"
        " then require guess.roc_auc >= 0.9",
        None,
    ),
    "timed": (
        _data("target=amount, time=day") + "model ridge = Ridge(alpha={1000, 10, 1})\n"
        "rolling(initial=60, horizon=10, gap=5) then compare then select one_se",
        None,
    ),
    "hostile": (
        _data('target=odd, positive="_b", weight=w') + "metrics log_loss\nholdout(test=50%) then compare",
        dict(zip(HOSTILE, [GaussianNB(), LogisticRegression()], strict=True)),
    ),
    "many": (
        _data("target=y") + "metrics accuracy, mcc, kappa, f1\nkfold(2) then compare",
        {
            f"a model with a name that is much too long for its column, no. {n}": GaussianNB(var_smoothing=n)
            for n in range(30)
        },
    ),
    "failed": (
        _data("target=y") + "split then compare",
        {"bayes": GaussianNB(), "broken": KNeighborsClassifier(999), "near": KNeighborsClassifier()},
    ),
    "sets": ("data iris = builtin(iris)\ndata wine = builtin(wine)\n" + _TWO + "kfold(2) then compare", None),
}


@pytest.fixture(scope="session")
def table():
    return _table()


@pytest.fixture(scope="session")
def hostile():
    return HOSTILE


@pytest.fixture(scope="session")
def results(table):
    """A result by its name; each is run once."""

    @cache
    def result(name):
        spec, models = _RUNS[name]
        return valdsl.run(spec, None if name == "sets" else table, models=models, jobs=1)

    return result


@pytest.fixture(params=_RUNS)
def any_result(request, results):
    return results(request.param)
