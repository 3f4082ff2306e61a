"""Rules, and the estimate that allows for having chosen."""

import numpy as np
import pytest
from attrs import evolve
from pytest import approx
from sklearn.metrics import mean_absolute_error

from valdsl.designs import (
    Bootstrap,
    KFold,
    LeaveGroupOut,
    LeaveOneOut,
    Resubstitution,
    Rolling,
    Shape,
    ThreeWay,
)
from valdsl.inference.methods import METHODS
from valdsl.inference.scores import Scores
from valdsl.inference.selecting import RULES, Best, select
from valdsl.metrics import METRICS
from valdsl.metrics.custom import CustomMetric

ACCURACY, AUC, RMSE, R2 = (METRICS[name]() for name in ("accuracy", "roc_auc", "rmse", "r2"))
ONE_SE, Within, AtLeast = RULES["one_se"](), RULES["within"], RULES["at_least"]
FIVE = KFold(k=5, stratified=True)


def chosen(made, rule=None):
    return select(rule or Best(), made.names, made.scores, made.method)


@pytest.mark.parametrize(
    ("rule", "metric", "estimates", "index"),
    [
        (Best(), ACCURACY, [0.3, 0.1 + 0.2], 0),
        (Best(), RMSE, [2e-20, 1e-20], 1),
        (Best(), RMSE, [np.nan, np.inf, 5, 4], 3),
        (Best(), ACCURACY, [np.nan, np.nan], None),
        (ONE_SE, ACCURACY, [np.nan], None),
        (Within(share=0.02), ACCURACY, [0.97, 0.98, 1], 1),
        (Within(share=0.1), R2, [-1.2, -1.1, -1], 1),
        (Within(share=0.1), RMSE, [12, 11, 10], 1),
        (AtLeast(score=0.9), ACCURACY, [0.8, 0.3 * 3, 1], 1),
        (AtLeast(score=3), RMSE, [4, 2.5, 1], 1),
        (AtLeast(score=0.9), ACCURACY, [0.8, np.nan], None),
    ],
)
def test_rules(rule, metric, estimates, index):
    estimates = np.array(estimates)
    scores = Scores(
        metric=metric, shape=Shape("kfold", 2), per_split=np.c_[estimates, estimates], estimates=estimates
    )
    assert rule.choose(scores, METHODS["corrected_t"]) == index


@pytest.mark.parametrize("repeats", [1, 10])
def test_repeats_do_not_shrink_one_standard_error(repeats):
    per_split = np.tile([[0.69, 0.69], [0.71, 0.71], [0.7, 0.9]], repeats)
    shape = Shape("kfold", 2 * repeats, repeats)
    assert not ONE_SE.needs_evidence(shape)
    scores = Scores(metric=ACCURACY, shape=shape, per_split=per_split, estimates=per_split.mean(axis=1))
    assert ONE_SE.choose(scores, METHODS["corrected_t"]) == 1


def test_elsewhere_one_standard_error_is_the_intervals(study):
    made = study(LeaveOneOut(), RMSE, [0, 1])
    error = made.method.estimates(made.scores, 0.95)[1].standard_error
    assert chosen(made, ONE_SE).threshold == approx(made.scores.estimates[1] + error)


@pytest.mark.parametrize(
    ("design", "metric", "roles"),
    [
        (FIVE, ACCURACY, {}),
        (KFold(k=3, repeats=2, stratified=True), AUC, {}),
        (LeaveGroupOut(), AUC, {"groups": np.arange(100) // 20}),
        (LeaveOneOut(), METRICS["balanced_accuracy"](), {}),
        (Rolling(initial=10), ACCURACY, {}),
        (Bootstrap(repeats=10), ACCURACY, {"weights": 1.0 + np.arange(100) % 3}),
    ],
    ids=lambda value: "" if isinstance(value, dict) else str(value),
)
def test_choosing_among_useless_models_finds_nothing(study, design, metric, roles):
    found = [chosen(study(design, metric, [0] * 10, rows=100, seed=seed, **roles)) for seed in range(20)]
    assert np.mean([each.selection_score for each in found]) > 0.56
    assert np.mean([each.estimate for each in found]) == approx(0.5, abs=0.03)


@pytest.mark.parametrize("metric", [ACCURACY, AUC, RMSE, R2], ids=str)
def test_a_clear_winner_keeps_its_score(study, metric):
    found = chosen(study(FIVE, metric, [0, 3, 0]))
    assert (found.model, found.estimate) == ("m1", approx(found.selection_score))


def test_the_order_of_rows_does_not_change_the_estimate(study):
    made = study(FIVE, RMSE, [1] * 5)
    backward = select(Best(), made.names[::-1], made.scores.of_candidates(slice(None, None, -1)), made.method)
    assert (backward.model, backward.estimate) == (chosen(made).model, approx(chosen(made).estimate))


def test_the_estimate_follows_the_rule(study):
    made = study(FIVE, ACCURACY, [1, 3])
    found = chosen(made, AtLeast(score=0.4))
    assert (found.model, found.estimate) == ("m0", approx(made.scores.estimates[0]))
    assert "taken as the simplest" in found.explanation


def test_a_custom_metric_is_corrected_like_its_built_in_twin(study):
    made = study(FIVE, METRICS["mae"](), [1] * 4)
    built_in = chosen(made)
    made.metric = CustomMetric(function=mean_absolute_error, name="mine", higher_is_better=False)
    assert chosen(made).estimate == approx(built_in.estimate, abs=0.01)


def test_an_undefined_row_takes_no_part(study):
    made = study(FIVE, RMSE, [1, 1, 1])
    made.said[0, 0] = np.nan
    rest = select(Best(), made.names[1:], made.scores.of_candidates([1, 2]), made.method)
    assert (chosen(made).model, chosen(made).estimate) == (rest.model, rest.estimate)


def test_the_reserve_scores_the_winner(study):
    made = study(ThreeWay(), RMSE, [0, 1])
    found, errors = chosen(made), (made.said[1] - made.target.values)[made.splits[0].extra]
    assert found.estimate == approx(np.sqrt(np.mean(errors**2)))
    assert found.interval[0] < found.estimate < found.interval[1]


def test_where_there_is_nothing_to_correct_or_to_correct_with(study):
    alone = chosen(study(FIVE, ACCURACY, [1]))
    assert alone.estimate == alone.selection_score
    assert chosen(study(Resubstitution(), ACCURACY, [1, 1])).estimate is None


def test_nothing_may_qualify(study):
    made = study(FIVE, ACCURACY, [0, 1])
    found = chosen(made, AtLeast(score=0.99)).to_dict()
    assert (found["model"], found["estimate"], found["order"]) == (None, None, ["m0", "m1"])
    assert "no accuracy reaches 0.99" in found["explanation"]
    assert select(Best(), [], evolve(made.scores.of_candidates([]), evidence=None), made.method).index is None
