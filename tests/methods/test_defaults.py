"""Which method is used, its known answers, and what it does with awkward results."""

import numpy as np
import pytest
from pytest import approx

from tests.methods.runs import guesses, labelled, method_for, scores_of
from valdsl import stats
from valdsl.designs import Shape
from valdsl.designs.holdout import Holdout
from valdsl.designs.kfold import KFold
from valdsl.designs.leave_out import LeaveOneOut
from valdsl.designs.predefined import Predefined
from valdsl.designs.resubstitution import Resubstitution
from valdsl.designs.rolling import Rolling
from valdsl.inference.methods import METHODS, default_method
from valdsl.inference.methods.discordance import Discordance
from valdsl.inference.setting import Setting
from valdsl.metrics import METRICS
from valdsl.metrics.custom import CustomMetric

ACCURACY, AUC, MAE = (METRICS[name]() for name in ("accuracy", "roc_auc", "mae"))
ONE = Shape("holdout", 1)
ALTERNATING = np.arange(100) % 2


def compared(*arguments, **roles):
    scores = scores_of(*arguments, **roles)
    return scores, method_for(scores).difference(scores)


@pytest.mark.parametrize(
    ("setting", "name"),
    [
        (Setting(shape=Shape("kfold", 10)), "corrected_t"),
        (Setting(shape=Predefined(column="fold").shape, groups=50), "corrected_t"),
        (Setting(shape=Shape("kfold", pooled=True), groups=8), "corrected_t"),
        (Setting(shape=Shape("kfold", pooled=True), groups=30), "calibrated_t"),
        (Setting(shape=Shape("kfold", 20)), "calibrated_t"),
        (Setting(shape=Shape("kfold", 10, repeats=2)), "calibrated_t"),
        (Setting(shape=Shape("loo")), "calibrated_t"),
        (Setting(shape=Shape("subsample", 25)), "calibrated_t"),
        (Setting(shape=Shape("bootstrap", 200)), "calibrated_t"),
        (Setting(shape=Shape("rolling")), "diebold_mariano"),
        (Setting(shape=ONE, metric=ACCURACY), "mcnemar"),
        (Setting(shape=ONE, metric=ACCURACY, timed=True), "diebold_mariano"),
        (Setting(shape=ONE, metric=ACCURACY, weighted=True), "holdout_t"),
        (Setting(shape=ONE, metric=ACCURACY, groups=10), "holdout_t"),
        (Setting(shape=ONE, metric=METRICS["accuracy"](unit="group"), groups=10), "mcnemar"),
        (Setting(shape=ONE, metric=AUC, classes=2), "delong"),
        (Setting(shape=ONE, metric=AUC, classes=3), "holdout_t"),
        (Setting(shape=ONE, metric=MAE), "holdout_t"),
    ],
)
def test_the_default_suits_the_setting(setting, name):
    assert default_method(setting).name == METHODS[name].name


@pytest.mark.parametrize("metric", [ACCURACY, AUC, METRICS["f1"](), METRICS["log_loss"]()], ids=str)
def test_one_k_fold_run_gives_the_textbook_corrected_t(metric):
    scores, found = compared(KFold(k=10), metric, *guesses(200))
    textbook = stats.corrected_t(*scores.per_split, 180, 20)
    assert found.method == "corrected_t"
    assert (found.statistic, found.p_value()) == approx((textbook.statistic, textbook.p_value))


@pytest.mark.parametrize("name", ["accuracy", "error_rate"])
def test_one_test_set_gives_mcnemar_and_wilson(name):
    scores, found = compared(Holdout(test=100), METRICS[name](), *guesses(200))
    assert found.p_value() == approx(stats.mcnemar(found.details["table"]).p_value)
    assert (np.sum(found.details["table"][0]) == 100 * scores.estimates[0]) == (name == "accuracy")
    assert method_for(scores).estimates(scores)[0].interval == approx(
        stats.wilson(100 * scores.estimates[0], 100)
    )


@pytest.mark.parametrize(("tested", "name"), [(200, "delong"), (40, "holdout_t")])
def test_delong_needs_enough_rows_of_each_class(tested, name):
    scores, found = compared(Holdout(test=tested), AUC, *guesses(400))
    textbook = stats.delong(scores.evidence.tested.truth, *scores.evidence.tested.ranking[..., 0])
    assert found.method == name
    assert (found.p_value() == approx(textbook.p_value)) == (name == "delong")


@pytest.mark.parametrize(
    ("wins", "losses", "rows"), [(9, 2, 67), (1, 7, 30), (0, 3, 20), (0, 0, 50), (400, 350, 9000)]
)
def test_the_melded_bound_is_that_of_random_draws(wins, losses, rows):
    generator, differing, draws = np.random.default_rng(0), wins + losses, 200_000
    lead = 2 * (generator.beta(wins, losses + 1, draws) if wins else np.zeros(draws)) - 1
    more = generator.beta(differing + 1, rows - differing, draws)
    fewer = generator.beta(differing, rows - differing + 1, draws) if differing else 0
    bound = Discordance(wins, losses, rows).lower_bound(0.025)
    assert np.mean(lead * np.where(lead > 0, fewer, more) <= bound) == approx(0.025, abs=0.001)


def test_a_constant_lead_turns_to_a_test_on_rows():
    guess = np.flatnonzero(ALTERNATING)
    _, found = compared(KFold(stratified=True), ACCURACY, ALTERNATING, labelled(ALTERNATING, [], guess))
    assert found.method == "calibrated_t"
    assert 0 < found.p_value() < 1e-4


@pytest.mark.parametrize("design", [KFold(), KFold(repeats=2), Holdout(), Rolling()], ids=str)
def test_the_same_lead_on_every_row_is_found_but_not_certain(design):
    truth = np.linspace(0, 1, 200)
    _, found = compared(design, MAE, truth, [truth + 0.3, truth + 0.1])
    assert 0 < found.p_value("greater") < 0.01


@pytest.mark.parametrize("name", ["balanced_accuracy", "f1", "roc_auc"])
def test_a_perfect_score_on_four_rows_proves_nothing(name):
    said = labelled(ALTERNATING, [], np.flatnonzero(ALTERNATING))
    assert compared(Holdout(test=4, stratified=True), METRICS[name](), ALTERNATING, said)[1].p_value() > 0.1


def test_rounding_is_no_difference():
    truth, said = guesses(100, 0)
    _, found = compared(KFold(), MAE, truth, [said[0], said[0] + 0.1 + 0.2 - 0.3])
    assert (found.p_value(), found.interval()) == (1, (0, 0))


@pytest.mark.parametrize("design", [KFold(), KFold(repeats=3), Holdout(test=50)], ids=str)
def test_no_mistakes_leave_room_for_doubt(design):
    scores, found = compared(design, ACCURACY, ALTERNATING, labelled(ALTERNATING, [], []))
    low, high = method_for(scores).estimates(scores)[0].interval
    assert (0.9 < low < 0.965, high) == (True, 1)
    assert found.interval()[1] > 0.03


def test_a_score_below_chance_is_no_evidence():
    """Under `loo` with equal classes, guessing the training set's majority is wrong on every row."""
    said = labelled(ALTERNATING, np.arange(50), np.arange(100))
    scores, found = compared(LeaveOneOut(), ACCURACY, ALTERNATING, said)
    assert found.p_value() == 1
    assert method_for(scores).estimates(scores)[1].interval[1] > 0.5


def test_copies_of_a_row_in_a_group_add_nothing():
    truth, said = guesses(40, 0)
    _, single = compared(Holdout(), MAE, truth, said, groups=np.arange(40))
    copies = np.arange(400) // 10
    _, tenfold = compared(Holdout(), MAE, truth[copies], said[:, copies], groups=copies)
    assert tenfold.interval() == approx(single.interval())


def test_more_repeats_of_a_stable_learner_add_nothing():
    few, many = (compared(KFold(repeats=repeats), MAE, *guesses(100, 0))[1] for repeats in (2, 80))
    assert many.details["standard_error"] == approx(few.details["standard_error"], rel=0.01)


@pytest.mark.parametrize("design", [KFold(), KFold(repeats=3), Holdout(test=0.5)], ids=str)
def test_the_callers_metric_is_judged_much_as_a_built_in_one(design):
    own = CustomMetric(name="own", function=lambda y, said: np.abs(y - said).mean())
    errors = [
        compared(design, metric, *guesses(600, 0))[1].details["standard_error"] for metric in (own, MAE)
    ]
    assert 0.8 < errors[0] / errors[1] < 2


@pytest.mark.parametrize(
    ("design", "roles", "reason"),
    [
        (Resubstitution(), {}, "own training rows"),
        (Holdout(), {"groups": np.arange(100) // 25}, "only one group"),
        (Holdout(), {"time": np.arange(100) // 25}, "only one time"),
        (Holdout(test=1), {}, "only one row"),
    ],
)
def test_what_cannot_be_judged_is_withheld(design, roles, reason):
    scores, found = compared(design, ACCURACY, *guesses(100), **roles)
    assert reason in found.withheld
    assert method_for(scores).estimates(scores) == [(None, None, found.withheld)] * 2
