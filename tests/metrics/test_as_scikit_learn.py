"""Every metric equals scikit-learn's, on splits and on resamples, with and without weights."""

from functools import partial

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics as sk
from sklearn.preprocessing import label_binarize

from valdsl.metrics import METRICS, Predictions, Resamples, RowMetric, Target

PEERS = {
    "accuracy": sk.accuracy_score,
    "error_rate": sk.zero_one_loss,
    "balanced_accuracy": sk.balanced_accuracy_score,
    "precision": sk.precision_score,
    "recall": sk.recall_score,
    "f1": sk.f1_score,
    "f1_macro": partial(sk.f1_score, average="macro"),
    "f1_weighted": partial(sk.f1_score, average="weighted"),
    "mcc": sk.matthews_corrcoef,
    "kappa": sk.cohen_kappa_score,
    "roc_auc": sk.roc_auc_score,
    "average_precision": sk.average_precision_score,
    "log_loss": sk.log_loss,
    "brier": sk.brier_score_loss,
    "mse": sk.mean_squared_error,
    "rmse": sk.root_mean_squared_error,
    "mae": sk.mean_absolute_error,
    "mape": sk.mean_absolute_percentage_error,
    "r2": sk.r2_score,
}
BINARY = {"precision", "recall", "f1", "brier"}
CASES = [
    (name, classes)
    for name, metric in METRICS.items()
    for classes in ([0] if metric.task == "regression" else [2] if name in BINARY else [2, 3])
]


def predictions(classes, weighted, size=90):
    rng = np.random.default_rng(classes)
    weights = rng.uniform(0.1, 3, size) if weighted else None
    rows, bounds = rng.permutation(size), np.array([0, size // 3, size // 2, size])
    if not classes:
        target = Target(values=rng.normal(1e6, 3, size), weights=weights)
        return Predictions.of(target, rows, bounds, value=rng.normal(1e6, 3, (2, size)))
    target = Target(values=np.arange(size) % classes, classes=np.arange(classes), positive=1, weights=weights)
    votes = rng.integers(1, 5, (2, size, classes))  # few values, so that there are ties
    proba = votes / votes.sum(axis=2, keepdims=True)
    ranking = proba[..., list(target.ranked_classes)]
    return Predictions.of(target, rows, bounds, value=proba.argmax(axis=2), proba=proba, ranking=ranking)


def peer_score(name, given, candidate, entries):
    truth, output = given.truth[entries], METRICS[name].output
    answer = getattr(given, output)[candidate, entries]
    if output != "value" and given.target.class_count == 2:
        answer = answer[:, -1]
    elif output == "ranking":
        truth = label_binarize(truth, classes=given.target.classes)
    weights = None if given.weights is None else given.weights[entries]
    return PEERS[name](truth, answer, sample_weight=weights)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("name", "classes"), CASES)
def test_splits_and_resamples(name, classes, weighted):
    given, metric = predictions(classes, weighted), METRICS[name]()
    splits = np.split(np.arange(90), given.bounds[1:-1])
    expected = [[peer_score(name, given, c, entries) for entries in splits] for c in range(2)]
    assert metric.per_split(given) == approx(np.array(expected), rel=1e-9, abs=1e-12)

    drawn = np.random.default_rng(1).integers(0, 90, (2, 90))
    resamples = Resamples(np.array([np.bincount(each, minlength=90) for each in drawn]), given.weights)
    expected = [[peer_score(name, given, c, entries) for entries in drawn] for c in range(2)]
    assert metric.over(given, resamples) == approx(np.array(expected), rel=1e-9, abs=1e-12)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("name", "classes"), [c for c in CASES if issubclass(METRICS[c[0]], RowMetric)])
def test_chance_is_the_mean_over_all_pairs(name, classes, weighted):
    given, metric = predictions(classes, weighted, size=30), METRICS[name]()
    first, second = np.indices((30, 30)).reshape(2, -1)
    pairs = Predictions.of(given.target, given.rows[first], np.array([0, 900]), **given.at(second).outputs)
    weights = None if given.weights is None else given.weights[first] * given.weights[second]
    assert metric.chance_mean(given) == approx(np.average(metric.terms(pairs), axis=1, weights=weights))
