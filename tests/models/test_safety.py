import pytest
from sklearn.base import BaseEstimator
from sklearn.svm import SVC

from valdsl.diagnostics import ValdslError
from valdsl.models import safety
from valdsl.models.boosters import allowed_for
from valdsl.models.building import build
from valdsl.models.catalog import find_estimator
from valdsl.models.parameters import defaults_of
from valdsl.models.reviewed import HARMLESS
from valdsl.terms import Place, Word


def codes(cls, **keywords):
    try:
        build(cls, [], keywords, Place())
    except ValdslError as problem:
        return [found.code for found in problem.diagnostics]
    return []


@pytest.mark.parametrize(
    ("step", "keywords"),
    [
        ("Pipeline", {"steps": [["a", SVC()]]}),
        ("GridSearchCV", {"estimator": SVC(), "param_grid": {"C": [1]}}),
        ("RandomizedSearchCV", {}),
        ("HalvingGridSearchCV", {}),
        ("BaggingClassifier", {"estimator": Word("GridSearchCV")}),
        ("VotingClassifier", {"estimators": [["a", "Pipeline"]]}),
        ("CountVectorizer", {"input": "filename"}),
        ("TfidfVectorizer", {"input": Word("file")}),
        ("HashingVectorizer", {"encoding": "idna"}),
        ("CountVectorizer", {"tokenizer": "str.split"}),
        ("FeatureAgglomeration", {"memory": "cache"}),
        ("OPTICS", {"memory": Word("cache")}),
        ("RFE", {"estimator": SVC(), "importance_getter": "__class__.__init__"}),
        ("ColumnTransformer", {"verbose_feature_names_out": "{feature_name.__class__}"}),
        ("FunctionTransformer", {"func": Word("eval")}),
        ("QuantileRegressor", {"solver_options": {"write_solution_to_file": True}}),
        ("KNeighborsClassifier", {"metric_params": {"a": [{"b": "path"}]}}),
        ("FixedThresholdClassifier", {"estimator": SVC(), "response_method": "set_params"}),
        ("OneHotEncoder", {"dtype": "V1000000000"}),
        ("LGBMClassifier", {"forcedsplits_filename": "splits.json"}),
        ("LGBMClassifier", {"machines": "somewhere"}),
        ("LGBMClassifier", {"objective": "binary output_model=out.txt"}),
        ("LGBMClassifier", {"num_leaves": "3\tdata"}),
        ("LGBMRegressor", {"monotone_constraints": ["1 a=b"]}),
        ("XGBClassifier", {"callbacks": []}),
        ("XGBClassifier", {"kwargs": {"a": 1}}),
    ],
)
def test_refused(step, keywords):
    assert codes(find_estimator(step), **keywords) == ["unsafe-spec"]


@pytest.mark.parametrize(
    ("step", "keywords"),
    [
        ("CountVectorizer", {"input": Word("content"), "token_pattern": r"\w+", "vocabulary": {"a b": 0}}),
        ("FeatureAgglomeration", {"memory": None}),
        ("RFE", {"estimator": SVC(), "importance_getter": "coef_"}),
        ("KNeighborsClassifier", {"metric_params": {"w": [1, 2.5]}}),
        ("LGBMClassifier", {"class_weight": {"no claim": 1, "a=b": 3}, "verbose": -1}),
    ],
)
def test_allowed(step, keywords):
    assert codes(find_estimator(step), **keywords) == []


def test_every_parameter_has_been_reviewed(catalog):
    """A failure names a new parameter: add it to `safety.RESTRICTED`, or to `reviewed.py` if harmless."""
    unreviewed = {
        f"{cls.__name__}.{name}"
        for cls, _ in catalog
        if not allowed_for(cls)
        for name in defaults_of(cls)
        if name not in HARMLESS and name not in safety.RESTRICTED
    }
    assert unreviewed == set()
    assert HARMLESS.isdisjoint(safety.RESTRICTED)


def test_an_unreviewed_parameter_takes_no_text(monkeypatch):
    monkeypatch.setattr(safety, "HARMLESS", HARMLESS - {"gamma"})
    assert codes(SVC, gamma="scale") == ["unsafe-spec"]
    assert codes(SVC, gamma=0.5) == []


def test_the_callers_class_takes_words_but_no_paths():
    class Own(BaseEstimator):
        def __init__(self, flavour="a", memory=None):
            self.flavour, self.memory = flavour, memory

    assert codes(Own, flavour="very-fast") == []
    assert codes(Own, flavour=["../notes.txt"]) == ["unsafe-spec"]
    assert codes(Own, memory="cache") == ["unsafe-spec"]
