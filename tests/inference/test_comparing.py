"""Named tests give their textbook answers, and verdicts need more than that."""

import json

import numpy as np
import pytest
from attrs import evolve
from pytest import approx

from valdsl import stats
from valdsl.designs import Bootstrap, FiveByTwo, Holdout, KFold, Resubstitution, Rolling
from valdsl.inference.comparing import TESTS, DefaultTest, compare
from valdsl.metrics import METRICS

ALL = {"compare": DefaultTest, **TESTS}
ACCURACY, ERROR, AUC, F1, RMSE = (METRICS[n]() for n in ("accuracy", "error_rate", "roc_auc", "f1", "rmse"))
ROLLING, HOLDOUT, TEN = Rolling(initial=100, horizon=2), Holdout(test=0.5), KFold(k=10)
HOME = dict.fromkeys(ALL, TEN) | {"t_5x2cv": FiveByTwo(), "f_5x2cv": FiveByTwo(), "diebold_mariano": ROLLING}
HOME |= dict.fromkeys(["mcnemar", "cochran_q", "delong"], HOLDOUT)


def run(test, made, scores=None, order=None):
    scores, order = scores or made.scores, order or list(range(len(made.names)))
    return compare(
        test, [made.names[at] for at in order], scores.of_candidates(order), made.setting, made.method
    )


def with_splits(made, *per_split):
    return evolve(made.scores, per_split=np.array(per_split), estimates=np.mean(per_split, axis=1))


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("first", [ACCURACY, ERROR], ids=str)
def test_the_better_model_wins_in_either_order(study, name, first):
    test = ALL[name]()
    made = study(HOME[name], test.metric_for(first), [4, 0], rows=400)
    (forward,), (backward,) = run(test, made).pairs, run(test, made, order=[1, 0]).pairs
    assert (forward.verdict, forward.winner, backward.winner) == ("different", "m0", "m0")
    assert (backward.p_value, -backward.difference) == approx((forward.p_value, forward.difference))
    assert forward.interval[0] < forward.difference < forward.interval[1]
    assert forward.explanation.startswith("`m0` is better than `m1`")


@pytest.mark.parametrize("name", ALL)
def test_a_model_does_not_differ_from_itself(study, name):
    test = ALL[name]()
    (pair,) = run(test, study(HOME[name], test.metric_for(ACCURACY), [1, 1], rows=400, alike=True)).pairs
    assert (pair.p_value, pair.significant, pair.winner) == (1, False, None)


@pytest.mark.parametrize("name", sorted(set(ALL) - {"f_5x2cv", "equivalence"}))
def test_greater_is_about_the_difference_even_for_a_loss(study, name):
    made = study(HOME[name], ALL[name]().metric_for(ERROR), [0, 4], rows=400)
    right, wrong = ("less", "greater") if made.metric.maximise else ("greater", "less")
    (found,), (missed,) = (run(ALL[name](alternative=side), made).pairs for side in (right, wrong))
    assert (found.winner, missed.verdict) == ("m1", "inconclusive")
    json.dumps(found.to_dict(), allow_nan=False)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("wilcoxon", stats.wilcoxon),
        ("sign", stats.sign),
        ("paired_t", stats.paired_t),
        ("permutation", stats.permutation),
        ("corrected_t", lambda x, y: stats.corrected_t(x, y, 180, 20)),
        ("equivalence", lambda x, y: stats.equivalence(x, y, n_train=180, n_test=20)),
    ],
)
def test_textbook_answers_on_splits(study, name, expected):
    made = study(KFold(k=10, repeats=2), RMSE, [1, 1.1])
    (pair,), outcome = run(TESTS[name](), made).pairs, expected(*made.scores.per_split)
    assert (pair.statistic, pair.p_value) == approx((outcome.statistic, outcome.p_value))
    assert pair.confirmation.test == made.method.name


def test_diebold_mariano_tests_squared_errors_at_the_horizon(study):
    made = study(ROLLING, RMSE, [1, 1.2])
    losses = (made.said - made.target.values)[:, 100:] ** 2
    (pair,) = run(TESTS["diebold_mariano"](), made).pairs
    assert pair.p_value == approx(stats.diebold_mariano(*losses, horizon=2).p_value)
    assert pair.confirmation is not None


@pytest.mark.parametrize(
    ("name", "design", "roles", "confirmed"),
    [
        ("mcnemar", HOLDOUT, {}, False),
        ("mcnemar", HOLDOUT, {"groups": np.arange(200) // 5}, True),
        ("mcnemar", HOLDOUT, {"weights": 1.0 + np.arange(200)}, True),
        ("mcnemar", TEN, {}, True),
        ("corrected_t", TEN, {}, False),
        ("corrected_t", Bootstrap(repeats=10), {}, True),
        ("compare", TEN, {}, False),
    ],
)
def test_confirmation_runs_where_the_test_does_not_hold(study, name, design, roles, confirmed):
    (pair,) = run(ALL[name](), study(design, ACCURACY, [2, 1], **roles)).pairs
    assert (pair.confirmation is not None) == confirmed


def test_weights_that_reverse_the_winner_give_no_verdict(study):
    weights = np.where(np.arange(2000) < 300, 100.0, 1)
    made = study(HOLDOUT, ACCURACY, [9, 9], rows=2000, weights=weights)
    made.said[0, :300] *= -1
    made.said[1, 300:] *= -1
    (pair,) = run(TESTS["mcnemar"](), made).pairs
    assert pair.significant and pair.confirmation.p_value < 0.05
    assert pair.verdict == "inconclusive"
    assert "favour different models" in pair.explanation


def test_an_overconfident_test_is_overruled_and_says_why(study):
    (pair,) = run(TESTS["paired_t"](), study(KFold(k=10, repeats=30), RMSE, [1, 1])).pairs
    assert (pair.significant, pair.verdict) == (True, "inconclusive")
    assert "treats the 300 splits as independent" in pair.explanation


def test_resubstitution_supports_no_verdict(study):
    (pair,) = run(TESTS["mcnemar"](), study(Resubstitution(), ACCURACY, [4, 0])).pairs
    assert (pair.significant, pair.verdict, pair.interval) == (True, "inconclusive", None)


@pytest.mark.parametrize("adjust", ["holm", "bonferroni", "bh", "none"])
def test_pairs_are_adjusted_together(study, adjust):
    pairs = run(DefaultTest(adjust=adjust), study(TEN, RMSE, [1, 1.2, 1.5])).pairs
    assert [pair.models for pair in pairs] == [("m0", "m1"), ("m0", "m2"), ("m1", "m2")]
    assert [pair.p_adjusted for pair in pairs] == approx(
        stats.adjust([pair.p_value for pair in pairs], adjust)
    )


def test_a_baseline_comes_second(study):
    test = DefaultTest(baseline="m1")
    assert [pair.models for pair in run(test, study(TEN, RMSE, [1, 1, 1])).pairs] == [
        ("m0", "m1"),
        ("m2", "m1"),
    ]
    assert (test.pair_count(30), DefaultTest().pair_count(30)) == (29, 435)


@pytest.mark.parametrize(("test", "order"), [(DefaultTest(), [0]), (DefaultTest(baseline="m2"), [0, 1])])
def test_failed_models_may_leave_nothing_to_compare(study, test, order):
    found = run(test, study(TEN, RMSE, [1, 1, 1]), order=order)
    assert (found.pairs, [each.code for each in found.diagnostics]) == ((), ["no-inference"])


@pytest.mark.parametrize(
    ("gaps", "codes"),
    [
        (np.linspace(-0.1, 0.1, 10), []),
        ([0.001, 0.002] * 4 + [0, 0.3], ["not-normal"]),
        ([0.1] * 10, ["no-inference"]),
        ([np.nan] + [0.1] * 9, ["no-inference"]),
    ],
)
def test_notes_on_the_differences(study, gaps, codes):
    made = study(TEN, ACCURACY, [1, 1])
    found = run(TESTS["paired_t"](), made, with_splits(made, np.add(0.5, gaps), np.full(10, 0.5)))
    assert [each.code for each in found.diagnostics] == codes
    json.dumps(found.pairs[0].to_dict(), allow_nan=False)


def test_overlapping_windows_withhold_mcnemar(study):
    (pair,) = run(TESTS["mcnemar"](), study(Rolling(initial=100, horizon=9, step=3), ACCURACY, [4, 0])).pairs
    assert (pair.p_value, pair.verdict) == (None, "inconclusive")


@pytest.mark.parametrize(("name", "argument"), [("equivalence", "margin"), ("bayes", "rope")])
@pytest.mark.parametrize(("margin", "verdict"), [(0.1, "equivalent"), (0.001, "inconclusive")])
def test_equivalence_needs_the_difference_to_be_within_the_margin(study, name, argument, margin, verdict):
    (pair,) = run(TESTS[name](**{argument: margin}), study(TEN, ACCURACY, [1, 1], rows=4000)).pairs
    assert pair.verdict == verdict


def test_cochran_q_is_reported_beside_the_pairs(study):
    made = study(HOLDOUT, ACCURACY, [2, 1, 0])
    tested = made.scores.evidence.tested
    found = run(TESTS["cochran_q"](), made)
    assert found.omnibus.p_value == approx(stats.cochran_q((tested.value == tested.truth).T).p_value)
    assert [np.sum(pair.details["table"]) for pair in found.pairs] == [100] * 3


@pytest.mark.parametrize(("metric", "rows"), [(ACCURACY, 400), (F1, 400), (AUC, 400), (AUC, 11_000)], ids=str)
def test_permutation_on_one_test_set_agrees_with_the_default(study, metric, rows):
    made = study(HOLDOUT, metric, [1 + 4 / rows**0.5, 1], rows=rows)
    (pair,), (backward,) = (
        run(TESTS["permutation"](), made, order=order).pairs for order in ([0, 1], [1, 0])
    )
    assert pair.p_value == approx(pair.confirmation.p_value, abs=0.05)
    assert pair.p_value == approx(backward.p_value)


def test_permutation_swaps_whole_groups(study):
    made = study(HOLDOUT, ACCURACY, [9, 0], rows=800, groups=np.arange(800) // 100)
    assert run(TESTS["permutation"](), made).pairs[0].p_value == 2 / 2**4


@pytest.mark.parametrize("name", ["equivalence", "bayes"])
@pytest.mark.parametrize("metric", [ACCURACY, RMSE], ids=str)
def test_a_model_is_equivalent_to_itself(study, name, metric):
    assert (
        run(TESTS[name](), study(TEN, metric, [1, 1], rows=1000, alike=True)).pairs[0].verdict == "equivalent"
    )


def test_bayes_explains_itself_in_probabilities(study):
    (pair,) = run(TESTS["bayes"](), study(TEN, ACCURACY, [1, 1])).pairs
    assert f"in between with {pair.details['p_rope']:.1%}" in pair.explanation
