"""Whether a difference is too small to matter."""

from typing import Self

from attrs import frozen
from numpy.typing import ArrayLike

from valdsl.diagnostics import error
from valdsl.stats.inputs import between, numbers, paired
from valdsl.stats.means import corrected_mean
from valdsl.stats.outcome import Outcome
from valdsl.stats.rounding import differences
from valdsl.stats.student import NO_VARIANCE, Student


@frozen
class Posterior:
    """The probabilities that x - y is below, within and above the region of practical equivalence."""

    p_less: float
    p_rope: float
    p_greater: float
    mean: Student

    @classmethod
    def of(cls, mean: Student, rope: float) -> Self:
        if mean.standard_error == 0:
            less, greater = float(mean.estimate < -rope), float(mean.estimate > rope)
        else:
            less = mean.below((-rope - mean.estimate) / mean.standard_error)
            greater = mean.below((mean.estimate - rope) / mean.standard_error)
        return cls(less, max(0.0, 1 - less - greater), greater, mean)

    @property
    def statistic(self) -> float | None:
        return self.mean.statistic()

    @property
    def p_value(self) -> float | None:
        """That of the corrected t-test, which has the same distribution."""
        return self.mean.p_value()


def bayes(x: ArrayLike, y: ArrayLike, n_train: float, n_test: float, *, rope: float = 0.01) -> Posterior:
    """Corani and Benavoli's Bayesian correlated t-test, on scores from overlapping splits."""
    return Posterior.of(corrected_mean(x, y, n_train, n_test), between(rope, "rope", 0, closed=True))


def equivalence(
    x: ArrayLike,
    y: ArrayLike,
    margin: float | tuple[float, float] = 0.01,
    *,
    n_train: float | None = None,
    n_test: float | None = None,
) -> Outcome:
    """Two one-sided t-tests: a small p-value shows that x - y is within `margin`, or `(low, high)`.

    Give `n_train` and `n_test` for scores from overlapping splits.
    """
    low, high = _ends(margin)
    if n_train is None and n_test is None:
        mean = Student.of_mean(differences(*paired(x, y, 2)))
    else:
        mean = corrected_mean(x, y, between(n_train, "n_train", 0), between(n_test, "n_test", 0))
    lower, upper = mean.p_value("greater", low), mean.p_value("less", high)
    if lower is None or upper is None:
        return Outcome(None, None, withheld=NO_VARIANCE)
    details = {"p_lower": lower, "p_upper": upper, "df": mean.df}
    return Outcome(mean.statistic(low if lower > upper else high), max(lower, upper), details)


def _ends(margin: float | tuple[float, float]) -> tuple[float, float]:
    if not isinstance(margin, tuple | list):
        return -between(margin, "margin", 0), margin
    ends = numbers(margin, "margin")
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise error("bad-argument", f"`margin` must be one number, or `(low, high)`, not {margin!r}")
    return float(ends[0]), float(ends[1])
