import warnings

import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import StandardScaler

from valdsl.models.catalog import estimator_names, find_estimator
from valdsl.models.parameters import REQUIRED, defaults_of


def required_arguments(cls):
    inner = Ridge() if "Regressor" in cls.__name__ else LogisticRegression()
    known = {
        "estimator": inner,
        "base_estimator": inner,
        "estimators": [("a", inner)],
        "transformer_list": [("a", StandardScaler())],
        "transformers": [("a", StandardScaler(), [0, 1, 2])],
        "branches": (StandardScaler(),),
        "columns": [0, 1, 2],
        "categorical_features": [0],
        "dictionary": [[1.0, 0.0, 0.0]],
    }
    return {name: known[name] for name, default in defaults_of(cls).items() if default is REQUIRED}


@pytest.fixture(scope="session")
def catalog():
    """Each class that a spec may use, with the arguments that it cannot do without."""
    names = [name for name in estimator_names() if name != "Pipeline" and not name.endswith("SearchCV")]
    return [(cls, required_arguments(cls)) for cls in map(find_estimator, names)]


@pytest.fixture
def quiet():
    with warnings.catch_warnings(action="ignore"):
        yield
