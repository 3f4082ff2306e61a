"""P-values that allow for how many tests were made."""

import numpy as np
from numpy.typing import ArrayLike

from valdsl.arrays import Array
from valdsl.diagnostics import error
from valdsl.stats.inputs import choice, numbers

ADJUSTMENTS = ("holm", "bonferroni", "bh", "none")


def adjust(p_values: ArrayLike, method: str = "holm") -> Array:
    """`holm` and `bonferroni` bound the chance of any false finding, `bh` the expected share of them."""
    raw, method = numbers(p_values, "p_values"), choice(method, ADJUSTMENTS, "method")
    if (odd := raw[(raw < 0) | (raw > 1)]).size:
        raise error("bad-argument", f"`p_values` holds {odd[0]:g}, which is not between 0 and 1")
    count, order = len(raw), np.argsort(raw)
    rising, smaller = raw[order], np.arange(len(raw))
    if method == "holm":
        rising = np.maximum.accumulate(rising * (count - smaller))
    elif method == "bh":
        rising = np.minimum.accumulate((rising * count / (smaller + 1))[::-1])[::-1]
    elif method == "bonferroni":
        rising = rising * count
    adjusted = np.empty(count)
    adjusted[order] = np.minimum(rising, 1)
    return adjusted
