import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from lightgbm import LGBMClassifier, LGBMRegressor
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.calibration import CalibratedClassifierCV
from sklearn.decomposition import PCA
from sklearn.ensemble import (
    BaggingClassifier,
    GradientBoostingRegressor,
    HistGradientBoostingClassifier,
    StackingClassifier,
    VotingClassifier,
)
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectFpr, SelectKBest, VarianceThreshold
from sklearn.frozen import FrozenEstimator
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LassoCV, Ridge, SGDClassifier
from sklearn.manifold import TSNE
from sklearn.model_selection import GridSearchCV, KFold, TimeSeriesSplit
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, TargetEncoder
from sklearn.svm import SVC
from xgboost import XGBClassifier, XGBRegressor

from valdsl.diagnostics import ValdslError
from valdsl.models import traits
from valdsl.models.seeding import seeded
from valdsl.models.steps import Keep, Prepare, Screen, TopVariance, Union, link


class Plain:
    def fit(self, X, y):
        return self

    def predict(self, X):
        return X


class Own(Plain, BaseEstimator):
    pass


class Supervised(VarianceThreshold):
    pass


def name_of(value):
    return getattr(value, "__name__", type(value).__name__)


@pytest.mark.parametrize(
    ("trait", "estimator", "expected"),
    [
        (traits.task_of, make_pipeline(PCA(), SVC()), "classification"),
        (traits.task_of, GridSearchCV(make_pipeline(Ridge()), {}), "regression"),
        (traits.task_of, FrozenEstimator(Ridge()), "regression"),
        (traits.task_of, XGBClassifier(), "classification"),
        (traits.task_of, LGBMRegressor(), "regression"),
        (traits.task_of, Plain(), None),
        (traits.task_of, "passthrough", None),
        (traits.is_sampler, SMOTE(), True),
        (traits.is_sampler, PCA(), False),
        (traits.is_transformer, make_pipeline(Prepare(), "passthrough"), True),
        (traits.is_transformer, TSNE(), False),
        (traits.can_predict, Plain(), True),
        (traits.can_predict, StackingClassifier([("a", SVC())]), True),
        (traits.can_predict, make_pipeline(PCA()), False),
        (traits.takes_weights, GridSearchCV(SVC(), {}), True),
        (traits.takes_weights, VotingClassifier([("a", SVC()), ("b", KNeighborsClassifier())]), False),
        (traits.takes_weights, CalibratedClassifierCV(KNeighborsClassifier()), False),
        (traits.takes_weights, Plain(), False),
        (traits.is_pairwise, make_pipeline("passthrough", SVC(kernel="precomputed")), True),
        (traits.is_pairwise, GridSearchCV(KNeighborsClassifier(metric="precomputed"), {}), True),
        (traits.is_pairwise, SVC(), False),
        (traits.is_pairwise, Plain(), False),
        (traits.is_blind_selector, make_pipeline(Keep(["a"]), VarianceThreshold(), TopVariance()), True),
        (traits.is_blind_selector, SelectKBest(), False),
        (traits.is_blind_selector, Screen(), False),
        (traits.is_blind_selector, Supervised(), False),
        (traits.needs_coded_labels, make_pipeline(BaggingClassifier(XGBClassifier())), True),
        (traits.needs_coded_labels, XGBRegressor(), False),
        (traits.picks_columns, make_pipeline(Union([Keep(["a"])]), SVC()), True),
        (traits.picks_columns, Prepare(), False),
        (traits.accepts_text, make_pipeline(Prepare(), SVC()), True),
        (traits.accepts_text, SVC(), False),
        (traits.accepts_text, LGBMClassifier(), None),
        (traits.accepts_missing, XGBClassifier(), True),
        (traits.accepts_missing, SVC(), False),
        (traits.accepts_missing, Own(), None),
    ],
    ids=name_of,
)
def test_traits(trait, estimator, expected):
    assert trait(estimator) == expected


@pytest.mark.parametrize(
    ("estimator", "rows", "words"),
    [
        (make_pipeline(PCA(), LassoCV()), 50, "`LassoCV` cross-validates"),
        (LassoCV(cv=KFold(3)), 50, "`cv`"),
        (LassoCV(cv=TimeSeriesSplit()), 50, None),
        (StackingClassifier([("a", SVC())]), 50, "`cv`"),
        (CalibratedClassifierCV(FrozenEstimator(SVC())), 50, None),
        (FrozenEstimator(LassoCV()), 50, None),
        (Union([seeded(TargetEncoder(), 0)]), 50, "`TargetEncoder` encodes"),
        (SVC(probability=True), 50, "`probability=true`"),
        (SVC(), 50, None),
        (SGDClassifier(early_stopping=True), 50, "`early_stopping`"),
        (SGDClassifier(), 50, None),
        (GradientBoostingRegressor(n_iter_no_change=3), 50, "`n_iter_no_change`"),
        (GradientBoostingRegressor(), 50, None),
        (HistGradientBoostingClassifier(), 10_001, "above 10,000 rows"),
        (HistGradientBoostingClassifier(), 10_000, None),
        (HistGradientBoostingClassifier(early_stopping=True, validation_fraction=None), 50, None),
        (Plain(), 50, None),
    ],
    ids=name_of,
)
def test_hidden_split(estimator, rows, words):
    found = traits.hidden_split(estimator, rows)
    assert words in found if words else found is None


@pytest.mark.parametrize(
    ("cls", "parameter", "expected"),
    [
        (SVC, "C", 1),
        (SVC, "gamma", 1),
        (SVC, "tol", None),
        (XGBRegressor, "gamma", -1),
        (Ridge, "alpha", -1),
        (SelectFpr, "alpha", 1),
        (GradientBoostingRegressor, "alpha", None),
        (KNeighborsClassifier, "n_neighbors", -1),
        (Own, "alpha", None),
    ],
)
def test_complexity_direction(cls, parameter, expected):
    assert traits.complexity_direction(cls, parameter) == expected


TABLE = pd.DataFrame(
    {
        "full": [1, 2],
        "gappy": [1, None],
        "note": ["a", None],
        "kind": pd.Categorical(["a", "b"]),
        "flag": True,
    }
)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([SVC()], ("SVC", "text", "note")),
        ([Prepare(), SVC()], None),
        ([SimpleImputer(), SVC()], ("SimpleImputer", "text", "note")),
        ([Keep(["FULL", "flag"]), SVC()], None),
        ([Keep([0, 1]), StandardScaler(), "passthrough", SVC()], ("SVC", "missing", "gappy")),
        ([Keep(["gappy"]), SimpleImputer(), SVC()], None),
        ([Keep(["gappy", "kind"]), LGBMClassifier()], None),
        ([LGBMClassifier()], ("LGBMClassifier", "text", "note")),
        ([Keep(["note"]), TfidfVectorizer(), SVC()], None),
        ([Union([Prepare(), make_pipeline(Keep(["gappy"]), PCA())]), SVC()], ("PCA", "missing", "gappy")),
        ([BaggingClassifier(SVC())], ("SVC", "text", "note")),
        ([VotingClassifier([("a", make_pipeline(Prepare(), SVC()))])], None),
        ([Plain()], None),
    ],
)
def test_refusal(steps, expected):
    found = traits.refusal(link(steps), traits.contents_of(TABLE))
    assert (found and (type(found.step).__name__, found.problem, found.column)) == expected


def test_refusal_finds_a_column_that_is_not_there():
    with pytest.raises(ValdslError, match="did you mean `gappy`"):
        traits.refusal([Union([Prepare(), Keep(["gapy"])]), SVC()], traits.contents_of(TABLE))


@pytest.mark.parametrize("container", [np.array, sparse.csr_matrix, lambda rows: np.array(rows, object)])
def test_contents_of_arrays(container):
    found = traits.contents_of(container([[1, np.nan], [0, 2]]), ("a", "b"))
    assert (list(found.columns), found.text, found.missing) == (["a", "b"], set(), {"b"})


@pytest.mark.parametrize("cell", [np.nan, np.inf, "word"])
def test_no_estimator_is_refused_what_it_can_take(catalog, cell, quiet):
    X = pd.DataFrame(np.random.default_rng(0).uniform(1, 2, (30, 3)), columns=["a", "b", "c"])
    X["a"] = [cell, cell, 1.0] * 10 if cell != "word" else ["x", "y", "z"] * 10
    y, contents, wronged, refused = np.arange(30) % 3 // 2, traits.contents_of(X), [], 0
    for cls, required in catalog:
        estimator = cls(**required)
        if traits.refusal([estimator], contents):
            refused += 1
            use = next(name for name in ("fit_resample", "fit_transform", "fit") if hasattr(estimator, name))
            try:
                getattr(estimator, use)(X, y)
            except Exception:
                continue
            wronged.append(cls.__name__)
    assert refused > 150
    assert wronged == []


def test_prepared_columns_leave_out_what_goes_to_a_vectoriser():
    branches = [make_pipeline(Keep(["note"]), TfidfVectorizer()), make_pipeline(Keep(["kind"]), Prepare())]
    assert traits.prepared_columns([Union(branches), SVC()], traits.contents_of(TABLE)) == {"kind"}
    assert traits.prepared_columns([Prepare(), SVC()], traits.contents_of(TABLE)) == set(TABLE)
