"""The difference between two candidates, with p-values and intervals that agree."""

import math
from typing import Any, Protocol, Self

import numpy as np
from attrs import evolve, field, frozen
from scipy import special

from valdsl.arrays import Array
from valdsl.stats.outcome import from_tails, side


class Law(Protocol):
    """A one-sided test of every value that the difference might have."""

    def p_greater(self, null: float) -> float: ...

    def lower_bound(self, alpha: float) -> float: ...

    def mirrored(self) -> Self:
        """With the candidates swapped."""


def reach(variance: Array | float, slope: Array | float, quantile: Array | float) -> Array:
    """The distance x that is `quantile` standard errors, if the variance there is `variance + slope * x`."""
    half = np.square(quantile) * slope / 2
    return np.asarray(half + np.sqrt(np.maximum(np.square(half) + np.square(quantile) * variance, 0)))


@frozen(kw_only=True)
class ScoreTest:
    """A t-test in which a larger difference has a larger variance, as in Wilson's interval.

    The variance starts to grow beyond both 0 and the estimate, so the test of no difference is Student's.
    """

    # A null is rejected only if the least and the most that the estimate can be read as both reject it.
    least: float
    most: float
    error: float
    freedom: float
    # The variance gained per unit of distance.
    downwards: float = 0.0
    upwards: float = 0.0

    def p_greater(self, null: float) -> float:
        beyond = max(min(self.least, 0) - null, 0)
        error = math.sqrt(self.error**2 + self.downwards * beyond)
        if not error:
            return float(self.least <= null)
        statistic = (self.least - null) / error
        if beyond and self.least > 0:
            statistic = max(statistic, self.least / self.error)
        return float(special.stdtr(self.freedom, -statistic))

    def lower_bound(self, alpha: float) -> float:
        quantile = -float(special.stdtrit(self.freedom, alpha))
        plain = self.least - quantile * self.error
        if plain > 0 or quantile <= 0:
            return plain
        variance = self.error**2 - self.downwards * max(self.least, 0)
        return self.least - float(reach(variance, self.downwards, quantile))

    def mirrored(self) -> Self:
        return evolve(
            self, least=-self.most, most=-self.least, downwards=self.upwards, upwards=self.downwards
        )


@frozen(kw_only=True)
class Difference:
    """First minus second, on the scale of the estimates."""

    method: str
    statistic: float | None = None
    withheld: str | None = None
    details: dict[str, Any] = field(factory=dict)
    law: Law | None = None
    # The largest difference that the metric's range allows.
    limit: float = math.inf
    # Whether the two scored alike on every row.
    absent: bool = False

    def p_value(self, alternative: str = "two-sided", null: float = 0.0) -> float | None:
        if self.absent and not null:
            return 1.0
        if self.law is None:
            return None
        return from_tails(self.law.mirrored().p_greater(-null), self.law.p_greater(null), alternative)

    def interval(self, level: float = 0.95, alternative: str = "two-sided") -> tuple[float, float] | None:
        """The open end of a one-sided interval is the metric's limit, which may be infinite."""
        if self.law is None:
            return None
        alpha = (1 - level) / (2 if side(alternative) == "two-sided" else 1)
        low = -math.inf if alternative == "less" else self.law.lower_bound(alpha)
        high = math.inf if alternative == "greater" else -self.law.mirrored().lower_bound(alpha)
        return max(low, -self.limit) + 0.0, min(high, self.limit) + 0.0
