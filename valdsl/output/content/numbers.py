"""How many digits to show."""

import math
from collections.abc import Iterable, Sequence

UNDEFINED = "n/a"


class Scale:
    """One number of decimals for a column: about four significant digits of its typical value."""

    def __init__(self, values: Iterable[float | None], digits: int = 4) -> None:
        sizes = sorted(abs(value) for value in values if value) or [0.1]
        power = math.floor(math.log10(sizes[(len(sizes) - 1) // 2]))
        self._decimals = max(0, digits - 1 - power - (power < -1))

    def __call__(self, value: float | None, sign: str = "") -> str:
        if value is None:
            return UNDEFINED
        if value == 0:
            return f"{0:.{min(self._decimals, 7)}f}"
        if abs(value) >= 1e9 or self._decimals > 7:
            return f"{value:{sign}.3e}"
        if abs(value) < 10.0**-self._decimals:  # it would read as 0
            return f"{value:{sign}.2g}"
        return f"{value:{sign}.{self._decimals}f}"

    def interval(self, ends: Sequence[float | None] | None) -> str:
        """A one-sided interval has an end of None."""
        if not ends:
            return ""
        low, high = ends
        return f"[{'-inf' if low is None else self(low)}, {'inf' if high is None else self(high)}]"


def number(value: float | None) -> str:
    return Scale([value])(value)


def p_value(value: float | None, alpha: float = 0.05) -> str:
    """Never rounded to the other side of alpha."""
    if value is None:
        return UNDEFINED
    if value < 1e-4 <= alpha:
        return "<0.0001"
    return next(text for n in range(3, 18) if (float(text := f"{value:.{n}g}") < alpha) == (value < alpha))


def percent(share: float) -> str:
    return f"{100 * share:.10g}%"
