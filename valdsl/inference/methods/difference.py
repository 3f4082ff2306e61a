"""The difference between two candidates, with p-values and intervals that agree."""

import math
from typing import Any, Protocol, Self

from attrs import evolve, field, frozen
from scipy import special


class Law(Protocol):
    """A one-sided test of every value that the difference might have."""

    def p_greater(self, null: float) -> float: ...

    def lower_bound(self, alpha: float) -> float: ...

    def mirrored(self) -> Self:
        """With the candidates swapped."""


@frozen
class Student:
    """Where `least` and `most` differ, a null is rejected only if both estimates reject it."""

    least: float
    most: float
    error: float
    freedom: float

    def p_greater(self, null: float) -> float:
        if not self.error:
            return float(self.least <= null)
        return float(special.stdtr(self.freedom, (null - self.least) / self.error))

    def lower_bound(self, alpha: float) -> float:
        return self.least + self.error * float(special.stdtrit(self.freedom, alpha))

    def mirrored(self) -> Self:
        return evolve(self, least=-self.most, most=-self.least)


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
        sides = {"greater": self.law.p_greater(null), "less": self.law.mirrored().p_greater(-null)}
        return min(1.0, 2 * min(sides.values())) if alternative == "two-sided" else sides[alternative]

    def interval(self, level: float = 0.95, alternative: str = "two-sided") -> tuple[float, float] | None:
        """The open end of a one-sided interval is the metric's limit, which may be infinite."""
        if self.law is None:
            return None
        alpha = (1 - level) / (2 if alternative == "two-sided" else 1)
        low = -math.inf if alternative == "less" else self.law.lower_bound(alpha)
        high = math.inf if alternative == "greater" else -self.law.mirrored().lower_bound(alpha)
        return max(low, -self.limit) + 0.0, min(high, self.limit) + 0.0
