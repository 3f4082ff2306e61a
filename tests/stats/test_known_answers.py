"""Answers from R and from other libraries. Each case names its source."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from valdsl import stats


def cases(file, test=None):
    found = json.loads((Path(__file__).parent / file).read_text())
    chosen = [case for case in found if case.get("test") == test]
    assert chosen
    return pytest.mark.parametrize("case", chosen, ids=lambda case: case["id"])


def answers(test):
    return cases("known_answers.json", test)


@cases("known_tests.json")
def test_statistic_and_p_value(case):
    outcome = getattr(stats, case["function"])(*case["args"], **case["kwargs"])
    assert outcome.p_value == approx(case["p_value"], rel=1e-9)
    if case["statistic"] is not None:
        assert outcome.statistic == approx(case["statistic"], abs=1e-9)


@answers("p_adjust")
def test_adjustments(case):
    for method, expected in case["expected"].items():
        assert stats.adjust(case["input"]["p"], method) == approx(expected, rel=case["rtol"])


@answers("nemenyi_cd")
def test_critical_difference(case):
    scores = np.zeros((case["input"]["n_datasets"], case["input"]["k"]))
    found = stats.nemenyi(scores, **case["options"])
    assert found.critical_difference == approx(case["expected"]["cd"], rel=case["rtol"])


@answers("nemenyi_q")
def test_critical_values(case):
    for k, expected in zip(case["input"]["k"], case["expected"]["q"], strict=True):
        found = stats.nemenyi(np.zeros((2, k)), **case["options"])
        assert found.critical_difference / math.sqrt(k * (k + 1) / 12) == approx(expected, rel=case["rtol"])


@answers("nemenyi_p")
def test_nemenyi(case):
    expected = np.array(case["expected"]["p_values"])
    assert stats.nemenyi(case["input"]["scores"]).p_value == approx(expected, rel=case["rtol"])


@answers("bayes_correlated_t")
def test_bayes(case):
    given, expected = case["input"], case["expected"]
    found = stats.bayes(given["x"], given["y"], given["k"] - 1, 1, **case["options"])
    assert {
        "p_x_better": found.p_greater,
        "p_y_better": found.p_less,
        "p_rope": found.p_rope,
        "df": found.mean.df,
        "posterior_scale_squared": found.mean.standard_error**2,
    } == approx({"p_rope": 0} | expected, rel=case["rtol"])


@answers("tost_paired")
def test_equivalence(case):
    expected = case["expected"]
    found = stats.equivalence(**case["input"], margin=(case["options"]["low"], case["options"]["high"]))
    assert found.p_value == approx(expected["p_value"], rel=case["rtol"])
    assert found.statistic == approx(min(expected["t_lower"], expected["t_upper"], key=abs))
    assert found.details == approx({key: expected[key] for key in found.details}, rel=case["rtol"])
