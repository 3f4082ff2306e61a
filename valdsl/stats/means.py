"""t-tests of a mean difference."""

from attrs import evolve
from numpy.typing import ArrayLike

from valdsl.arrays import Array
from valdsl.stats.inputs import between, paired
from valdsl.stats.outcome import Outcome
from valdsl.stats.rounding import centred, differences
from valdsl.stats.student import Student

_SHAPIRO_SIZES = range(3, 5001)


def paired_t(x: ArrayLike, y: ArrayLike, *, alternative: str = "two-sided") -> Outcome:
    """Student's test of independent pairs. `details["shapiro"]` checks that the differences are normal."""
    found = differences(*paired(x, y, 2))
    outcome = Student.of_mean(found).outcome(alternative)
    return evolve(outcome, details={**outcome.details, "shapiro": _shapiro(found)})


def corrected_t(
    x: ArrayLike, y: ArrayLike, n_train: float, n_test: float, *, alternative: str = "two-sided"
) -> Outcome:
    """Nadeau and Bengio's test of scores from splits whose training sets overlap."""
    return corrected_mean(x, y, n_train, n_test).outcome(alternative)


def corrected_mean(x: ArrayLike, y: ArrayLike, n_train: float, n_test: float) -> Student:
    overlap = between(n_test, "n_test", 0) / between(n_train, "n_train", 0)
    return Student.of_mean(differences(*paired(x, y, 2)), overlap)


def _shapiro(values: Array) -> dict[str, float] | None:
    from scipy import stats  # slow to import, and few runs need it

    deviations = centred(values)
    if len(values) not in _SHAPIRO_SIZES or not deviations.any():
        return None
    statistic, p_value = stats.shapiro(deviations / abs(deviations).max())
    return {"statistic": float(statistic), "p_value": float(p_value)}
