"""Ranks and tests over several data sets."""

import json

import numpy as np
import pytest
from pytest import approx

from valdsl import stats
from valdsl.inference.across import compare_across
from valdsl.inference.comparing import TESTS, DefaultTest
from valdsl.metrics import METRICS

ACCURACY, RMSE = METRICS["accuracy"](), METRICS["rmse"]()
SCORES = np.random.default_rng(0).normal(0.7, 0.02, (12, 4)) + np.array([0, 0, 0.1, 0.1])


def test_two_models_get_wilcoxon():
    found = compare_across(None, "ac", SCORES[:, [0, 2]], ACCURACY)
    (pair,) = found.pairs
    assert (pair.test, pair.winner, pair.confirmation, found.omnibus) == ("wilcoxon", "c", None, None)
    assert (pair.p_value, pair.difference) == approx((2 / 2**12, np.mean(SCORES[:, 0] - SCORES[:, 2])))
    assert found.ranks == {"a": 2, "c": 1}


def test_more_get_friedman_then_holm():
    found = compare_across(None, "abcd", SCORES, ACCURACY)
    assert found.omnibus.p_value == approx(stats.friedman(SCORES).p_value)
    assert [pair.p_adjusted for pair in found.pairs] == approx(
        stats.adjust([pair.p_value for pair in found.pairs])
    )
    assert list(map(set, found.cliques)) == [{"c", "d"}, {"a", "b"}]
    assert {"ranks", "omnibus", "comparisons"} <= json.loads(
        json.dumps(found.to_dict(), allow_nan=False)
    ).keys()


def test_nemenyi_is_not_adjusted_again():
    pairs = compare_across(TESTS["friedman"](posthoc="nemenyi"), "abcd", SCORES, ACCURACY).pairs
    assert [pair.p_adjusted for pair in pairs] == approx(stats.nemenyi(SCORES).p_value[np.triu_indices(4, 1)])
    assert {pair.winner for pair in pairs} == {None, "c", "d"}


@pytest.mark.parametrize("models", [2, 4])
def test_the_units_of_each_data_set_do_not_matter(models):
    names, scores = "abcd"[:models], SCORES[:, :models]
    plain, scaled = (
        compare_across(None, names, scores * scale, RMSE) for scale in (1, 10.0 ** np.arange(12)[:, None])
    )
    assert plain.ranks == scaled.ranks
    assert [(p.p_value, p.winner) for p in plain.pairs] == [(p.p_value, p.winner) for p in scaled.pairs]
    assert {pair.winner for pair in plain.pairs} <= {None, "a", "b"}


def test_a_test_of_sizes_needs_the_signs_to_agree_where_units_differ():
    assert compare_across(TESTS["wilcoxon"](), "ab", SCORES[:, :2], RMSE).pairs[0].confirmation.test == "sign"


def test_no_pair_differs_unless_friedman_rejects():
    scores = np.random.default_rng(1).uniform(size=(8, 6))
    scores[:, 1] = scores[:, 0] + 1e-6
    found = compare_across(DefaultTest(adjust="none"), "abcdef", scores, ACCURACY)
    assert (found.omnibus.significant, found.pairs[0].significant, found.pairs[0].winner) == (
        False,
        True,
        None,
    )


@pytest.mark.parametrize(
    ("failed", "ranked"), [([], "abcd"), ([1], "acd"), ([0, 1, 2], "d"), ([0, 1, 2, 3], "")]
)
def test_a_model_without_every_score_is_left_out(failed, ranked):
    scores = SCORES.copy()
    scores[3, failed] = np.nan
    found = compare_across(None, "abcd", scores, ACCURACY)
    assert ("".join(found.ranks), bool(found.diagnostics)) == (ranked, bool(failed))


def test_each_data_set_gets_a_test_that_suits_it():
    assert TESTS["friedman"](alpha=0.01).within_data_set() == DefaultTest(alpha=0.01)
    assert TESTS["mcnemar"]().within_data_set() == TESTS["mcnemar"]()
