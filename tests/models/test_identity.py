import functools

import numpy as np
import pytest
from lightgbm import LGBMRegressor
from sklearn.base import BaseEstimator
from sklearn.ensemble import BaggingClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF
from sklearn.linear_model import LassoCV, Ridge
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBRegressor

from valdsl.models.identity import describe
from valdsl.models.seeding import seeded


class Own(BaseEstimator):
    def __init__(self, size=1):
        self.size = size

    def fit(self, X, y):
        return self


class Plain:
    def fit(self, X, y):
        return self


def with_attribute(estimator, **attributes):
    vars(estimator).update(attributes)
    return estimator


def disguised(function):
    return functools.wraps(function)(lambda X: -X)


def different_estimators():
    long = np.zeros(5000)
    return [
        *(DecisionTreeClassifier(max_features=value) for value in (None, 1, 1.0, True, "1", np.float32(1))),
        *(SVC(C=value) for value in (1.0, 1, 1 + 2**-52)),
        *(Ridge(alpha=value) for value in (long, long + (np.arange(5000) == 2500), long.reshape(50, 100))),
        *(
            Own(value)
            for value in (1, [1], (1,), {1}, {1: 1}, ["a", "b"], ["a', 'b"], np.array(["a"], object))
        ),
        *(BaggingClassifier(value) for value in (None, SVC(), SVC(C=2))),
        *(LassoCV(cv=KFold(3, shuffle=True, random_state=seed)) for seed in (0, 1)),
        *(GaussianProcessRegressor(RBF(scale) + RBF()) for scale in (1.0, 2.0)),
        *(FunctionTransformer(f) for f in (np.log, np.log1p, np.mean, functools.partial(np.mean, axis=0))),
        *(
            cls(**keywords)
            for cls in (LGBMRegressor, XGBRegressor)
            for keywords in ({}, {"eta": 1}, {"eta": 2})
        ),
        with_attribute(Own(), hidden=2),
        StandardScaler(),
        StandardScaler().set_output(transform="pandas"),
        make_pipeline(StandardScaler(), SVC()),
    ]


def test_texts_are_equal_exactly_where_the_estimators_are():
    texts = list(map(describe, different_estimators()))
    assert None not in texts
    assert len(set(texts)) == len(texts)
    assert texts == list(map(describe, different_estimators()))
    assert not any("0x" in text for text in texts)


def test_defaults_are_left_out():
    assert describe(SVC(kernel="rbf", tol=1e-3)) == describe(SVC()) == f"{SVC.__module__}.SVC()"
    assert "max_depth" not in describe(XGBRegressor())


@pytest.mark.parametrize(
    "estimator",
    [
        FunctionTransformer(lambda X: X),
        FunctionTransformer(disguised(np.mean)),
        FunctionTransformer(Plain().fit),
        Ridge().fit([[0], [1]], [0, 1]),
        make_pipeline(FrozenEstimator(Ridge().fit([[0], [1]], [0, 1]))),
        SVC(random_state=np.random.RandomState(0)),
        Plain(),
        Own(object()),
        with_attribute(Own(), hidden=object()),
        type("Own", (Own,), {})(),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_opaque_state_has_no_text(estimator):
    assert describe(estimator) is None


def test_everything_that_a_spec_can_build_has_a_text(catalog, quiet):
    opaque = {cls.__name__ for cls, required in catalog if describe(seeded(cls(**required), 0)) is None}
    assert opaque == {"FrozenEstimator"}
