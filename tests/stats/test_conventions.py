"""Ties, degenerate input, symmetry and bad arguments."""

import numpy as np
import pytest
import scipy.stats
from pytest import approx

from valdsl import stats
from valdsl.diagnostics import ValdslError

X, Y = np.random.default_rng(0).normal(size=(2, 10)) + np.array([[0.8], [0]])
LABELS = np.arange(10) % 2


def tables(test):
    return lambda x, y, **options: test(np.reshape(x, (5, 2)), np.reshape(y, (5, 2)), **options)


T_TYPE = {
    "paired_t": stats.paired_t,
    "corrected_t": lambda x, y, **options: stats.corrected_t(x, y, 90, 10, **options),
    "diebold_mariano": lambda x, y, **options: stats.diebold_mariano(x, y, 2, **options),
    "t_5x2cv": tables(stats.t_5x2cv),
}
SIDED = T_TYPE | {
    "wilcoxon": stats.wilcoxon,
    "sign": stats.sign,
    "permutation": stats.permutation,
    "delong": lambda x, y, **options: stats.delong(LABELS, x, y, **options),
}
UNSIDED = {"f_5x2cv": tables(stats.f_5x2cv), "equivalence": stats.equivalence}


@pytest.mark.parametrize("name", SIDED | UNSIDED)
def test_no_difference_but_for_rounding_gives_one(name):
    assert (SIDED | UNSIDED)[name](X + 0.1 + 0.2, X + 0.3).p_value == 1


@pytest.mark.parametrize("name", T_TYPE | UNSIDED)
def test_a_constant_difference_has_no_p_value(name):
    outcome = (T_TYPE | UNSIDED)[name](X + 0.1, X)
    assert (outcome.statistic, outcome.p_value) == (None, None)
    assert "no variance" in outcome.withheld


@pytest.mark.parametrize("name", SIDED)
def test_swapping_the_models_swaps_the_sides(name):
    test = SIDED[name]
    greater, less = (test(X, Y, alternative=side).p_value for side in ("greater", "less"))
    assert test(Y, X, alternative="less").p_value == approx(greater)
    assert test(X, Y).p_value == approx(min(1, 2 * min(greater, less))) == test(Y, X).p_value


@pytest.mark.parametrize("name", SIDED)
@pytest.mark.parametrize("scale", [1e-20, 1e20])
def test_units_do_not_matter(name, scale):
    assert SIDED[name](X * scale, Y * scale).p_value == approx(SIDED[name](X, Y).p_value)


def test_one_huge_loss_does_not_erase_the_other_differences():
    assert stats.sign([1e18, 2, 3, 4, 5], [1, 1, 1, 1, 1]).p_value == approx(0.0625)


@pytest.mark.parametrize("alternative", ["two-sided", "greater", "less"])
def test_exact_tests_agree_with_enumeration(alternative):
    gaps = np.array([1, -1, 2, 2, 2, -3, 4, 4, 5, 6.0])
    signed_ranks = np.sign(gaps) * scipy.stats.rankdata(abs(gaps))
    for test, values in ((stats.wilcoxon, signed_ranks), (stats.permutation, gaps)):
        expected = scipy.stats.permutation_test(
            (values,), np.sum, permutation_type="samples", alternative=alternative
        )
        assert test(gaps / 10 + X, X, alternative=alternative).p_value == approx(expected.pvalue)


def test_wilcoxon_on_many_pairs_is_normal_with_tie_correction():
    gaps = np.random.default_rng(0).integers(-4, 6, 200)
    expected, found = scipy.stats.wilcoxon(gaps), stats.wilcoxon(gaps, np.zeros(200))
    assert (found.statistic, found.p_value) == approx((expected.statistic, expected.pvalue))


@pytest.mark.parametrize("pairs", [100, 5000])
def test_random_swaps_approach_the_t_test(pairs):
    gaps = np.random.default_rng(0).normal(size=pairs)
    gaps += 1.8 / np.sqrt(pairs) - gaps.mean()
    assert stats.permutation(gaps, 0 * gaps).p_value == approx(
        stats.paired_t(gaps, 0 * gaps).p_value, abs=0.01
    )


@pytest.mark.parametrize(
    ("only_x", "only_y", "statistic"), [(6, 16, 81 / 22), (5, 5, 0), (0, 0, 0), (3, 4, 0)]
)
def test_mcnemar_by_chi_square(only_x, only_y, statistic):
    outcome = stats.mcnemar([[9, only_x], [only_y, 9]], exact=False)
    assert (outcome.statistic, outcome.p_value) == approx((statistic, scipy.stats.chi2.sf(statistic, 1)))


@pytest.mark.parametrize("test", [stats.cochran_q, stats.friedman])
def test_equal_models_give_one(test):
    assert test(np.tile([[1], [0], [1]], 3)).p_value == 1


@pytest.mark.parametrize("successes", [0, 7, 20])
def test_wilson(successes):
    expected = scipy.stats.binomtest(successes, 20).proportion_ci(0.9, "wilson")
    assert stats.wilson(successes, 20, 0.9) == approx(tuple(expected))


def test_paired_t_checks_normality():
    assert stats.paired_t(X, Y).details["shapiro"]["p_value"] == approx(scipy.stats.shapiro(X - Y).pvalue)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: stats.wilcoxon([1, 2], [1]), "2 values and `y` has 1"),
        (lambda: stats.sign([1, np.nan], [1, 2]), "nan at position 1"),
        (lambda: stats.sign(["a"], [1]), "list of numbers"),
        (lambda: stats.sign([], []), "at least 1 pair"),
        (lambda: stats.paired_t([1], [2]), "at least 2 pairs"),
        (lambda: stats.paired_t(X, Y, alternative="grater"), "did you mean `greater`"),
        (lambda: stats.corrected_t(X, Y, 0, 10), "`n_train` must be a number above 0"),
        (lambda: stats.t_5x2cv([[1, 2]], [[1, 2]]), "5 rows and 2 columns"),
        (lambda: stats.mcnemar([[1, -1], [1, 1]]), "whole number from 0"),
        (lambda: stats.cochran_q([[1, 2], [0, 1]]), "holds 2"),
        (lambda: stats.delong(np.ones(10), X, Y), "1 class"),
        (lambda: stats.diebold_mariano(X, Y, 10), "from 1 to 9"),
        (lambda: stats.friedman([[1, 2]]), "1 row and 2 columns"),
        (lambda: stats.equivalence(X, Y, (1, -1)), "(low, high)"),
        (lambda: stats.equivalence(X, Y, n_train=9), "`n_test`"),
        (lambda: stats.adjust([1.5]), "not between 0 and 1"),
        (lambda: stats.wilson(3, 2), "from 0 to 2"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValdslError) as raised:
        call()
    assert words in str(raised.value)
