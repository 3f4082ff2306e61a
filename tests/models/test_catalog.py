import subprocess
import sys

import pytest
from imblearn.utils.testing import all_estimators as imblearn_estimators
from sklearn.utils import all_estimators

from valdsl.models.catalog import estimator_names, find_estimator, parameter_names


def test_every_library_estimator_is_found():
    names = set(estimator_names())
    assert {"IterativeImputer", "TfidfVectorizer", "LGBMRegressor", "XGBClassifier", "Prepare"} <= names
    for name, cls in dict(imblearn_estimators() + all_estimators()).items():
        assert name in names
        assert find_estimator(name) is cls


@pytest.mark.parametrize("name", ["BaseEstimator", "KFold", "RBF", "svc", "os", "clone", "", "svm.SVC"])
def test_other_names_are_not(name):
    assert find_estimator(name) is None


def test_finding_one_imports_no_others():
    script = (
        "import sys, sklearn.svm; before = set(sys.modules)\n"
        "from valdsl.models.catalog import find_estimator\n"
        "assert find_estimator('SVC') and not find_estimator('Nothing')\n"
        "print(*set(sys.modules) - before)"
    )
    added = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {name.split(".")[0] for name in added.split()} & {"sklearn", "imblearn", "lightgbm", "xgboost"}


def test_parameter_names():
    assert parameter_names(find_estimator("TopVariance")) == ["k"]
    assert parameter_names(find_estimator("Prepare")) == []
    assert "max_depth" in parameter_names(find_estimator("XGBClassifier"))
    assert "callbacks" not in parameter_names(find_estimator("XGBClassifier"))
