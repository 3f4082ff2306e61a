import random

import numpy as np
import pytest
from sklearn import config_context
from sklearn.base import BaseEstimator
from sklearn.decomposition import PCA
from sklearn.feature_selection import f_regression
from sklearn.svm import SVC

from valdsl.diagnostics import Source, Span, ValdslError
from valdsl.models.boosters import allowed_for
from valdsl.models.building import build
from valdsl.models.catalog import find_estimator, parameter_names
from valdsl.models.parameters import defaults_of
from valdsl.models.probing import expectation
from valdsl.terms import Duration, Percent, Place, Word


def built(name, *positional, **keywords):
    return build(find_estimator(name), positional, keywords, Place())


@pytest.mark.parametrize(
    ("step", "name", "value", "expected"),
    [
        ("SVC", "kernel", Word("poly"), "poly"),
        ("SVC", "C", 1, 1),
        ("SVC", "C", float("inf"), float("inf")),
        ("SVC", "class_weight", {Word("a"): 2}, {"a": 2}),
        ("PCA", "n_components", Percent(0.9), 0.9),
        ("SelectKBest", "score_func", Word("f_regression"), f_regression),
        ("CountVectorizer", "ngram_range", [1, 2], (1, 2)),
        ("CountVectorizer", "stop_words", [Word("PCA")], ["PCA"]),
        ("MinMaxScaler", "feature_range", [-1, 1], (-1, 1)),
        ("MLPRegressor", "hidden_layer_sizes", [8, 4], (8, 4)),
        ("OneHotEncoder", "dtype", Word("float32"), np.float32),
        ("GradientBoostingRegressor", "init", Word("zero"), "zero"),
        ("RandomForestClassifier", "n_jobs", 100_000, None),
        ("LGBMClassifier", "min_data_in_leaf", 3, 3),
        ("XGBRegressor", "objective", "reg:gamma", "reg:gamma"),
        ("XGBRegressor", "monotone_constraints", [1, 0], (1, 0)),
        ("SMOTE", "k_neighbors", 3, 3),
    ],
)
def test_values_arrive_as_the_estimator_takes_them(step, name, value, expected):
    found = built(step, **{name: value}).get_params()[name]
    assert (found, type(found)) == (expected, type(expected))


def test_words_become_estimators_only_where_one_belongs():
    assert type(built("BaggingClassifier", estimator=Word("SVC")).estimator) is SVC
    vote = built("VotingClassifier", estimators=[["a", Word("SVC")], [Word("b"), SVC(C=2)]])
    assert repr(vote.estimators) == "[('a', SVC()), ('b', SVC(C=2))]"
    assert repr(built("Union", Word("PCA"), "passthrough").branches) == "(PCA(), 'passthrough')"
    assert built("Keep", Word("PCA"), [Word("b"), 2]).columns == ["PCA", "b", 2]


@pytest.mark.parametrize(
    ("step", "positional", "keywords", "code", "words"),
    [
        ("SVC", [], {"kernal": "rbf"}, "unknown-name", "did you mean `kernel`?"),
        ("SVC", [], {"c": 1}, "unknown-name", "did you mean `C`?"),
        ("SVC", [], {"C": -1}, "bad-argument", "must be a number in the range (0.0, inf], not `-1`"),
        ("SVC", [], {"C": 0.0}, "bad-argument", "not `0.0`"),
        ("SVC", [], {"C": [1, 10]}, "bad-argument", "`{1, 10}`"),
        ("SVC", [], {"C": Duration(3, "d")}, "bad-argument", "no duration"),
        ("SVC", [], {"kernel": Word("rbff")}, "bad-argument", "did you mean `rbf`?"),
        ("SVC", [], {"degree": 2.0}, "bad-argument", "a whole number"),
        ("SVC", [10], {}, "bad-argument", "did you mean `C=10`?"),
        ("SVC", [Word("linear")], {}, "bad-argument", "did you mean `kernel=linear`?"),
        ("PCA", [5], {}, "bad-argument", "did you mean `n_components=5`?"),
        ("SelectKBest", [5], {}, "bad-argument", "did you mean `k=5`?"),
        ("BaggingClassifier", [SVC()], {}, "bad-argument", "did you mean `estimator=SVC`?"),
        ("SGDClassifier", [], {"l1_ratio": 1.5}, "bad-argument", "not `1.5`"),
        ("SelectKBest", [], {"score_func": Word("f_clasif")}, "unknown-name", "did you mean `f_classif`?"),
        ("BaggingClassifier", [], {"estimator": Word("SVCC")}, "unknown-name", "did you mean `SVC`?"),
        ("BaggingClassifier", [], {"estimator": PCA()}, "bad-argument", "not `PCA`"),
        ("BaggingClassifier", [], {"estimator": Word("RFE")}, "bad-argument", "`RFE` needs `estimator`"),
        ("RFE", [], {"estimator": SVC(), "step": -1}, "bad-argument", "`step` of `RFE`"),
        ("VotingClassifier", [], {"estimators": [SVC()]}, "bad-argument", "`estimators=[[a, SVC], ...]`"),
        ("Prepare", [], {"scale": True}, "unknown-name", "it takes no arguments"),
        ("Keep", [], {}, "bad-argument", "write `Keep(...)`"),
        ("Keep", [1.5], {}, "bad-argument", "column names or positions"),
        ("Union", [SVC()], {}, "bad-argument", "steps that transform"),
        ("Union", [3], {}, "bad-argument", "steps that transform"),
        ("Screen", [], {"max_correlation": 2}, "bad-argument", "a number from 0 to 1"),
        ("TopVariance", [], {"k": 0}, "bad-argument", "a whole number from 1"),
        ("LGBMClassifier", [], {"num_leavs": 3}, "unknown-name", "did you mean `num_leaves`?"),
        ("LGBMClassifier", [], {"num_leaves": 1}, "bad-argument", "a whole number from 2"),
        ("XGBClassifier", [], {"booster": Word("gbtre")}, "bad-argument", "did you mean `gbtree`?"),
        ("SMOTE", [], {"k_neighbors": 0}, "bad-argument", "`k_neighbors` of `SMOTE`"),
    ],
)
def test_mistakes(step, positional, keywords, code, words):
    with pytest.raises(ValdslError) as raised:
        built(step, *positional, **keywords)
    [found] = raised.value.diagnostics
    assert found.code == code
    assert words in str(found)


def test_every_mistake_is_shown_at_its_argument():
    source = Source("SVC(C=-1, kernal=rbf, tol=-1)")
    spans = {"C": Span(source, 4, 8), "kernal": Span(source, 10, 20), "tol": Span(source, 22, 28)}
    with pytest.raises(ValdslError) as raised:
        build(SVC, [], {"C": -1, "kernal": "rbf", "tol": -1}, Place(Span(source, 0, 29), spans))
    assert {found.span.text for found in raised.value.diagnostics} == {"C=-1", "kernal=rbf", "tol=-1"}


def test_checking_does_not_depend_on_scikit_learns_configuration():
    with config_context(skip_parameter_validation=True), pytest.raises(ValdslError):
        built("SVC", C=-12345)


def test_the_callers_class_is_not_fitted_to_check_it():
    class Own(BaseEstimator):
        def __init__(self, depth=1):
            self.depth = depth

        def fit(self, X, y):
            fits.append(self)

    fits = []
    assert build(Own, [], {"depth": -1}, Place()).depth == -1
    assert not fits


def test_every_class_builds_and_has_its_values_checked(catalog, quiet):
    unchecked = set()
    for cls, required in catalog:
        as_written = {
            name: [list(entry) if isinstance(entry, tuple) else entry for entry in value]
            if isinstance(value, list | tuple)
            else value
            for name, value in required.items()
        }
        assert type(build(cls, [], as_written, Place())) is cls
        names = [] if allowed_for(cls) else list(defaults_of(cls))
        if names and not any(expectation(cls, name, {**required, name: object()}) for name in names):
            unchecked.add(cls.__name__)
    # These look at the data first, or check nothing; a bad value fails in their fit.
    late = {
        "FeatureUnion",
        "FrozenEstimator",
        "OneClassSVM",
        "SparseCoder",
        "StackingClassifier",
        "StackingRegressor",
    }
    assert unchecked <= late


@pytest.mark.parametrize("step", ["LGBMRegressor", "XGBRegressor"])
def test_the_boosters_know_every_allowed_parameter(step, capfd, recwarn):
    cls = find_estimator(step)
    trials = (2, 0.5, 1.5, False, [0, 0])
    keywords = {
        name: kind.words[0] if kind.words else next(filter(kind.fits, trials))
        for name, kind in allowed_for(cls).items()
    }
    keywords.update(tweedie_variance_power=1.5, verbosity=1, subsample=1.0)
    model = built(step, **keywords).set_params(n_jobs=1)
    X = np.random.default_rng(0).normal(size=(30, 2))
    assert model.fit(X, np.arange(30) % 3).predict(X).shape == (30,)
    assert "Unknown parameter" not in capfd.readouterr().out
    # These belong to another booster or objective than the one tried.
    unused = {"huber_slope", "quantile_alpha", "rate_drop", "skip_drop", "tweedie_variance_power"}
    complaints = " ".join(str(warning.message) for warning in recwarn)
    assert {name for name in keywords if f'"{name}"' in complaints} <= unused


ODD_VALUES = [
    *(None, True, 0, -1, 3, 10**30, 0.5, 1e308, 5e-324, float("inf"), Percent(0.1), Duration(1, "d")),
    *("", "a b", "'. Got ", Word("auto"), Word("SVC"), Word("Keep"), "passthrough", SVC(), PCA()),
    *([], [1], [[]], [["a", 1]], [["a", "SVC", 1]], [None, "x"], [SVC()], {}, {1: [2]}, {"a": SVC()}),
]


def test_any_value_gives_an_estimator_or_a_diagnostic(catalog, quiet):
    choose, outcomes = random.Random(0), set()
    for cls, required in catalog:
        for name in parameter_names(cls):
            value = choose.choice(ODD_VALUES)
            positional, keywords = ([value], {}) if choose.random() < 0.1 else ([], {**required, name: value})
            try:
                assert type(build(cls, positional, keywords, Place())) is cls
                outcomes.add("built")
            except ValdslError as problem:
                outcomes.update(found.code for found in problem.diagnostics)
    assert outcomes == {"built", "bad-argument", "unknown-name", "unsafe-spec"}
