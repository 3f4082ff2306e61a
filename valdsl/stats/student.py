"""An estimate with a standard error: what every t-type test and interval comes down to."""

import math
from typing import Self

from attrs import frozen
from scipy import special

from valdsl.arrays import Array
from valdsl.stats.outcome import Outcome, from_tails, side
from valdsl.stats.rounding import centred

NO_VARIANCE = "the difference is the same everywhere, so it has no variance to be judged by"


@frozen
class Student:
    """With infinite degrees of freedom, the distribution is the normal one."""

    estimate: float
    standard_error: float
    df: float = math.inf

    @classmethod
    def of_mean(cls, values: Array, overlap: float = 0.0) -> Self:
        """The mean of J values, with the variance `s2 * (1/J + overlap)`."""
        count, deviations = len(values), centred(values)
        variance = float(deviations @ deviations) / (count - 1)
        return cls(float(values.mean()), math.sqrt(variance * (1 / count + overlap)), count - 1)

    def statistic(self, null: float = 0.0) -> float | None:
        if self.standard_error > 0:
            return (self.estimate - null) / self.standard_error
        return 0.0 if self.estimate == null else None

    def p_value(self, alternative: str = "two-sided", null: float = 0.0) -> float | None:
        """Without variance: 1 where there is no difference at all, and otherwise None."""
        alternative, statistic = side(alternative), self.statistic(null)
        if statistic is None or self.standard_error == 0:
            return 1.0 if self.estimate in (0, null) else None
        return from_tails(self.below(statistic), self.below(-statistic), alternative)

    def interval(self, level: float = 0.95, alternative: str = "two-sided") -> tuple[float, float]:
        """A one-sided interval has one infinite end."""
        alternative = side(alternative)
        share = (1 + level) / 2 if alternative == "two-sided" else level
        quantile = special.ndtri(share) if self.df == math.inf else special.stdtrit(self.df, share)
        reach = float(quantile) * self.standard_error
        return (
            -math.inf if alternative == "less" else self.estimate - reach,
            math.inf if alternative == "greater" else self.estimate + reach,
        )

    def below(self, statistic: float) -> float:
        return float(special.ndtr(statistic) if self.df == math.inf else special.stdtr(self.df, statistic))

    def outcome(self, alternative: str = "two-sided") -> Outcome:
        p_value = self.p_value(alternative)
        details = {"standard_error": self.standard_error} | ({"df": self.df} if self.df < math.inf else {})
        return Outcome(self.statistic(), p_value, details, NO_VARIANCE if p_value is None else None)
