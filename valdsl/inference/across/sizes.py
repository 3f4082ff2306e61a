"""How large a difference is, over data sets."""

import math

import numpy as np
from scipy import special

from valdsl.arrays import Array
from valdsl.stats import Student


def mean_difference(gaps: Array, alpha: float, alternative: str) -> tuple[float, tuple[float, float]]:
    mean = Student.of_mean(gaps)
    return mean.estimate, mean.interval(1 - alpha, alternative)


def median_difference(
    gaps: Array, alpha: float, alternative: str
) -> tuple[float, tuple[float, float] | None]:
    """For a metric with units, where the data set with the largest would decide a mean.

    The interval is the sign test's. Too few data sets have none.
    """
    tail = alpha / 2 if alternative == "two-sided" else alpha
    outside = int(np.count_nonzero(special.bdtr(np.arange(len(gaps)), len(gaps), 0.5) <= tail))
    rising = np.sort(gaps).tolist()
    if not outside:
        return float(np.median(gaps)), None
    low = -math.inf if alternative == "less" else rising[outside - 1]
    return float(np.median(gaps)), (low, math.inf if alternative == "greater" else rising[-outside])
