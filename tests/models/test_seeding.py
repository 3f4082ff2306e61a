import pickle

import numpy as np
import pytest
from lightgbm import LGBMRegressor
from sklearn.ensemble import RandomForestRegressor, StackingRegressor
from sklearn.feature_selection import SelectKBest, mutual_info_regression
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, TargetEncoder
from sklearn.tree import ExtraTreeRegressor
from xgboost import XGBRegressor

from valdsl.models.identity import describe
from valdsl.models.seeding import copy_of, seeded
from valdsl.models.steps import Union

rng = np.random.default_rng(0)
X, y = rng.integers(0, 4, (60, 6)).astype(float), rng.normal(size=60)


class Plain:
    def __init__(self):
        self.inner, self.me = ExtraTreeRegressor(max_depth=2), self

    def fit(self, X, y):
        self.inner.fit(X, y)
        return self

    def predict(self, X):
        return self.inner.predict(X)


class Unconventional(Plain):
    def get_params(self, deep=True):
        return {"inner": self.inner}


@pytest.mark.parametrize(
    "model",
    [
        RandomForestRegressor(2),
        make_pipeline(SelectKBest(mutual_info_regression, k=2), Ridge()),
        make_pipeline(TargetEncoder(), Ridge()),
        make_pipeline(Union([TargetEncoder(), "passthrough"]), Ridge()),
        StackingRegressor([("a", Ridge())], cv=KFold(2, shuffle=True)),
        StackingRegressor([("a", ExtraTreeRegressor())], cv=KFold(2)),
        GridSearchCV(make_pipeline(Ridge()), {"ridge": [ExtraTreeRegressor(max_depth=2)]}, cv=2),
        LGBMRegressor(n_estimators=3, colsample_bytree=0.3, min_child_samples=2, verbose=-1, n_jobs=1),
        XGBRegressor(n_estimators=3, subsample=0.5, n_jobs=1),
        Plain(),
        Unconventional(),
    ],
    ids=lambda model: type(model).__name__,
)
@pytest.mark.filterwarnings("error::FutureWarning")
def test_the_seed_decides_the_fit_and_the_original_is_untouched(model):
    def predictions(seed):
        fitted = pickle.loads(pickle.dumps(seeded(model, seed))).fit(X, y)
        return tuple(fitted.predict(X))

    before = pickle.dumps(model)
    first = predictions(1)
    assert predictions(1) == predictions(1) == first
    assert any(predictions(seed) != first for seed in range(2, 8))
    assert pickle.dumps(model) == before


@pytest.mark.parametrize("target", [y, y > 0, np.arange(60) % 3])
def test_target_encoder_draws_the_folds_of_its_random_state(target, quiet):
    expected = TargetEncoder(random_state=4).fit_transform(X, target)
    assert np.array_equal(seeded(TargetEncoder(), 4).fit_transform(X, target), expected)
    assert seeded(TargetEncoder(shuffle=False), 4).fit_transform(X, target).shape == expected.shape


def test_a_seed_that_is_set_stays():
    assert seeded(RandomForestRegressor(random_state=0), 5).random_state == 0
    assert seeded(XGBRegressor(seed=3), 5).random_state is None


def test_seeding_twice_changes_nothing():
    once = seeded(make_pipeline(TargetEncoder(), SelectKBest(mutual_info_regression), Ridge()), 1)
    assert describe(seeded(once, 2)) == describe(once) is not None


def test_a_frozen_estimator_stays_as_it_stands():
    frozen = FrozenEstimator(ExtraTreeRegressor().fit(X, y))
    assert seeded(frozen, 1) is seeded(make_pipeline(frozen), 1)[0] is frozen
    assert frozen.estimator.random_state is None


def test_a_copy_is_unfitted_and_keeps_its_output_setting():
    assert not hasattr(copy_of(Ridge().fit(X, y)), "coef_")
    assert hasattr(copy_of(StandardScaler().set_output(transform="pandas")).fit_transform(X), "iloc")


def test_a_copy_never_overwrites_rows_that_others_share():
    shared = X.copy()
    seeded(make_pipeline(StandardScaler(copy=False), Ridge(copy_X=False)), 0).fit(shared, y)
    assert np.array_equal(shared, X)


@pytest.mark.parametrize(("given", "threads"), [(None, 0), (1, 1)])
def test_lightgbm_follows_the_thread_limit_unless_told_otherwise(given, threads):
    fitted = seeded(LGBMRegressor(n_estimators=1, n_jobs=given, verbose=-1), 0).fit(X, y)
    assert fitted.booster_.params["num_threads"] == threads


def test_a_plain_object_is_seeded_inside_a_pipeline_and_with_any_get_params():
    class Terse(Plain):
        def get_params(self):
            return {}

    for plain in Plain(), Terse():
        assert seeded(make_pipeline(StandardScaler(), plain), 3)[-1].inner.random_state == 3
        assert plain.inner.random_state is None
