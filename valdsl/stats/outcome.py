"""What a test answers."""

from collections.abc import Mapping
from typing import Any, Literal

from attrs import field, frozen

from valdsl.stats.inputs import choice

Alternative = Literal["two-sided", "greater", "less"]
ALTERNATIVES: tuple[Alternative, ...] = ("two-sided", "greater", "less")


@frozen
class Outcome:
    """`p_value` is None where the test has no answer, and `withheld` then says why."""

    statistic: float | None
    p_value: float | None
    details: Mapping[str, Any] = field(factory=dict)
    withheld: str | None = None


def side(alternative: str) -> Alternative:
    """`two_sided` is taken too, since a spec can write it without quotes."""
    return choice("two-sided" if alternative == "two_sided" else alternative, ALTERNATIVES, "alternative")


def from_tails(lower: float, upper: float, alternative: str) -> float:
    """The p-value, from the chances of a statistic at most, and at least, as large as the one seen."""
    tails = {"less": lower, "greater": upper, "two-sided": 2 * min(lower, upper)}
    return min(1.0, float(tails[side(alternative)]))
