"""What is said about a test before any fit: each diagnostic firing, and staying silent."""

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import GaussianNB

import valdsl
from valdsl.designs import Shape
from valdsl.diagnostics import ValdslError
from valdsl.inference.comparing import TESTS, DefaultTest
from valdsl.inference.setting import Setting
from valdsl.metrics import METRICS

ALL = {"compare": DefaultTest, **TESTS}
FIVE, SIX, ONE = Shape("kfold", 5), Shape("kfold", 6), Shape("holdout", 1)
FIVE_BY_TWO, ROLLING = Shape("kfold", 10, 5), Shape("rolling", 40, pooled=True)
ACCURACY, AUC = METRICS["accuracy"](), METRICS["roc_auc"]()
KNOWN = {"metric": ACCURACY, "task": "classification", "names": ("a", "b"), "rows": 200, "classes": 2}
THREE = {"names": ("a", "b", "c")}
UNREACHABLE, DEPENDENT, MISMATCH = "unreachable-alpha", "dependent-splits", "test-mismatch"


@pytest.mark.parametrize(
    ("name", "arguments", "shape", "known", "codes"),
    [
        ("compare", {}, FIVE, {}, []),
        ("compare", {}, FIVE, {"names": ("a",)}, [MISMATCH]),
        ("compare", {}, Shape("resubstitution", 1), {}, ["no-inference"]),
        ("compare", {"baseline": "b"}, FIVE, {}, []),
        ("compare", {"baseline": "z"}, FIVE, {}, ["unknown-name"]),
        ("wilcoxon", {}, FIVE, {}, [UNREACHABLE, DEPENDENT]),
        ("wilcoxon", {"alternative": "greater"}, FIVE, {}, [DEPENDENT]),
        ("wilcoxon", {"alpha": 0.0625}, FIVE, {}, [UNREACHABLE, DEPENDENT]),
        ("sign", {}, SIX, {}, [DEPENDENT]),
        ("sign", {}, SIX, THREE, [UNREACHABLE, DEPENDENT]),
        ("sign", {"adjust": "bh"}, SIX, THREE, [DEPENDENT]),
        ("permutation", {}, FIVE, {}, [UNREACHABLE, DEPENDENT]),
        ("permutation", {}, ONE, {}, []),
        ("paired_t", {}, ONE, {}, [MISMATCH]),
        ("corrected_t", {}, FIVE, {"groups": 20}, []),
        ("corrected_t", {}, FIVE_BY_TWO, {}, [DEPENDENT]),
        ("calibrated_t", {}, FIVE_BY_TWO, {}, []),
        ("calibrated_t", {}, ROLLING, {}, [MISMATCH]),
        ("t_5x2cv", {}, FIVE_BY_TWO, {}, [DEPENDENT]),
        ("f_5x2cv", {}, Shape("kfold", 10), {}, [MISMATCH]),
        ("mcnemar", {}, ONE, {"metric": AUC}, []),
        ("mcnemar", {"metric": AUC}, ONE, {}, [MISMATCH]),
        ("mcnemar", {}, ONE, {"task": "regression"}, [MISMATCH]),
        ("mcnemar", {}, FIVE_BY_TWO, {}, [MISMATCH]),
        ("mcnemar", {}, ONE, {"groups": 10}, [DEPENDENT]),
        ("mcnemar", {}, ONE, {"groups": 10, "metric": METRICS["accuracy"](unit="group")}, []),
        ("cochran_q", {}, FIVE, THREE, [DEPENDENT]),
        ("delong", {}, ONE, {}, []),
        ("delong", {}, ONE, {"classes": 3}, [MISMATCH]),
        ("diebold_mariano", {}, ROLLING, {}, []),
        ("diebold_mariano", {}, ROLLING, {"metric": AUC}, [MISMATCH]),
        ("diebold_mariano", {}, ONE, {}, [MISMATCH]),
        ("diebold_mariano", {}, ONE, {"timed": True}, []),
        ("equivalence", {}, ONE, {}, []),
        ("compare", {}, FIVE, {"data_sets": 5}, [UNREACHABLE]),
        ("wilcoxon", {}, FIVE, {"data_sets": 6}, []),
        ("friedman", {"posthoc": "nemenyi"}, FIVE, THREE, [MISMATCH]),
        ("friedman", {"posthoc": "nemenyi"}, FIVE, THREE | {"data_sets": 2}, [UNREACHABLE]),
        ("friedman", {"posthoc": "nemenyi"}, FIVE, THREE | {"data_sets": 4}, []),
    ],
)
def test_diagnostics(name, arguments, shape, known, codes):
    found = ALL[name](**arguments).check(Setting(shape=shape, **KNOWN | known))
    assert [each.code for each in found] == codes
    assert all(each.hint for each in found)


def test_five_folds_are_too_few_for_wilcoxon_whatever_the_data():
    found = TESTS["wilcoxon"]().check(Setting(shape=FIVE))[0]
    assert "cannot go below p = 0.0625" in found.message
    assert "bare `compare`" in found.hint


@pytest.mark.parametrize("name", sorted(set(ALL) - {"diebold_mariano"}))
def test_what_is_not_known_yet_is_no_error(name):
    assert [
        each for each in ALL[name]().check(Setting(shape=Shape("kfold"))) if each.severity == "error"
    ] == []


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("f_5x2cv", {"alternative": "less"}),
        ("equivalence", {"alternative": "less"}),
        ("friedman", {"posthoc": "nemenyi", "adjust": "bh"}),
    ],
)
def test_arguments_that_do_not_go_together(name, arguments):
    with pytest.raises(ValdslError, match="bad-argument"):
        TESTS[name](**arguments)


@pytest.mark.parametrize(
    ("name", "first", "used"),
    [
        ("mcnemar", "roc_auc", "accuracy"),
        ("mcnemar", "error_rate", "error_rate"),
        ("delong", "f1", "roc_auc"),
    ],
)
def test_a_test_of_one_metric_implies_it(name, first, used):
    assert TESTS[name]().metric_for(METRICS[first]()).name == used


@pytest.mark.parametrize("written", ["adjust=none", "adjust=bh", "alternative=less", "metric=f1"])
def test_arguments_survive_the_canonical_text(written):
    models = {"a": GaussianNB(), "b": DummyClassifier()}
    features, target = np.arange(40.0)[:, None], np.arange(40) // 20
    first = valdsl.run(f"kfold(4) then compare({written})", features, target, models=models).to_dict()
    again = valdsl.run(first["plan"], features, target, models=models).to_dict()
    (pair,) = first["comparisons"]
    assert again["comparisons"] == [pair]
    name, value = written.split("=")
    assert pair[name] == value
