"""What holds for every design, metric and role."""

import json

import numpy as np
import pytest
from pytest import approx

from tests.methods.runs import guesses, method_for, scores_of
from valdsl import stats
from valdsl.designs.bootstrap import Bootstrap
from valdsl.designs.holdout import Holdout, Subsample
from valdsl.designs.kfold import FiveByTwo, KFold
from valdsl.designs.leave_out import LeaveGroupOut, LeaveOneOut
from valdsl.designs.rolling import Rolling
from valdsl.metrics import METRICS
from valdsl.metrics.custom import CustomMetric

ROWS = 240
GROUPS = {"groups": np.arange(ROWS) // 8}
PANEL = {"groups": np.arange(ROWS) % 4, "time": np.arange(ROWS) // 4}
WEIGHTS = {"weights": np.arange(ROWS) % 3 * 0.5}
CUSTOM = CustomMetric(
    name="cubed", function=lambda y, said: np.mean(np.abs(y - said) ** 3), higher_is_better=False
)
ACCURACY, AUC, F1, RMSE = (METRICS[name]() for name in ("accuracy", "roc_auc", "f1", "rmse"))

PLAIN = [KFold(), KFold(k=3, repeats=3), Holdout(test=0.5), Rolling(initial=60, horizon=30, step=15)]
OTHERS = [
    (FiveByTwo(), {}),
    (Subsample(repeats=2, test=0.2), {}),
    (Bootstrap(repeats=1), {}),
    (Bootstrap(repeats=150), {}),
    (Bootstrap(repeats=10, estimator="optimism"), {}),
    (Bootstrap(repeats=10, estimator="naive"), GROUPS),
    *((design, roles) for design in PLAIN[:3] for roles in (GROUPS, WEIGHTS)),
    (Holdout(), PANEL),
    (Rolling(folds=4), PANEL | WEIGHTS),
]
CASES = [
    *(
        (design, metric, {})
        for design in PLAIN
        for metric in [*(kind() for kind in METRICS.values()), CUSTOM]
    ),
    *((design, metric, roles) for design, roles in OTHERS for metric in (ACCURACY, AUC, F1, RMSE)),
    *(
        (Bootstrap(repeats=10, estimator=name), RMSE, {})
        for name in ("leave_one_out", "point632", "point632plus")
    ),
    *((LeaveOneOut(), metric, {}) for metric in (ACCURACY, F1, CUSTOM, METRICS["roc_auc"](pooled=True))),
    *(
        (design, metric, GROUPS)
        for design in (LeaveGroupOut(), Bootstrap(repeats=9))
        for metric in (F1, CUSTOM)
    ),
    *((design, METRICS["mae"](unit="group"), GROUPS) for design in PLAIN[:3]),
    *((design, METRICS["f1"](pooled=True, threshold=0.3), {}) for design in PLAIN),
]


def each_case(test):
    ids = [f"{design} {metric} {'+'.join(roles)}" for design, metric, roles in CASES]
    return pytest.mark.parametrize(("design", "metric", "roles"), CASES, ids=ids)(test)


def run(design, metric, roles):
    classes = 0 if metric.task != "classification" else 3 if metric.name in ("f1_macro", "log_loss") else 2
    scores = scores_of(design, metric, *guesses(ROWS, classes), jitter=0.1, **roles)
    return scores, method_for(scores)


@each_case
def test_intervals_hold_the_estimate_and_stay_in_range(design, metric, roles):
    scores, method = run(design, metric, roles)
    spreads = method.estimates(scores)
    for estimate, spread, wider in zip(
        scores.estimates, spreads, method.estimates(scores, 0.99), strict=True
    ):
        low, high = spread.interval
        assert (
            metric.limits[0]
            <= wider.interval[0]
            <= low
            < estimate
            < high
            <= wider.interval[1]
            <= metric.limits[1]
        )
        assert spread.standard_error > 0
        if metric.name == "accuracy":
            floor = stats.wilson(estimate * ROWS, ROWS)
            assert high - low >= floor[1] - floor[0]
    assert method.estimates(scores.of_candidates([1]))[0].interval == approx(spreads[1].interval)


@each_case
def test_p_values_and_intervals_agree_in_either_order(design, metric, roles):
    scores, method = run(design, metric, roles)
    found, swapped = method.difference(scores), method.difference(scores.of_candidates([1, 0]))
    low, high = found.interval()
    assert low < scores.estimates[0] - scores.estimates[1] < high
    assert swapped.interval() == approx((-high, -low))
    assert swapped.p_value("less") == approx(found.p_value("greater"))
    assert (found.p_value() < 0.05) == (not low <= 0 <= high)
    for end in (low, high):
        assert abs(end) == found.limit or found.p_value(null=end) == approx(0.05, abs=1e-6)
    assert found.interval(0.975, "greater")[0] == approx(low)
    assert (
        np.diff([found.p_value("greater", null) for null in np.linspace(low - 0.2, high, 25)]) > -1e-12
    ).all()
    json.dumps(found.details, allow_nan=False)


@each_case
def test_a_model_does_not_differ_from_itself(design, metric, roles):
    scores, method = run(design, metric, roles)
    found = method.difference(scores.of_candidates([0, 0]))
    assert (found.method, found.p_value(), found.p_value("greater")) == (method.name, 1, 1)
    assert found.interval()[0] == approx(-found.interval()[1])


@pytest.mark.parametrize("design", PLAIN, ids=str)
@pytest.mark.parametrize("metric", [RMSE, CUSTOM], ids=str)
def test_a_failed_candidate_is_withheld_alone(design, metric):
    truth, said = guesses(ROWS, 0)
    said[0] = np.nan
    scores = scores_of(design, metric, truth, said)
    failed, sound = method_for(scores).estimates(scores)
    assert (failed.interval, sound.withheld) == (None, None)
    found = method_for(scores).difference(scores)
    assert (found.p_value(), found.interval(), found.withheld) == (None, None, failed.withheld)
    assert "undefined" in found.withheld


@pytest.mark.parametrize("design", PLAIN, ids=str)
@pytest.mark.parametrize("scale", [1e-40, 1e40])
def test_the_units_of_the_target_do_not_matter(design, scale):
    truth, said = guesses(ROWS, 0)
    usual, scaled = (scores_of(design, METRICS["mse"](), truth * by, said * by) for by in (1, scale))
    method = method_for(usual)
    assert method.difference(scaled).p_value() == approx(method.difference(usual).p_value())
    assert np.divide(method.estimates(scaled)[0].interval, scale**2) == approx(
        method.estimates(usual)[0].interval
    )
