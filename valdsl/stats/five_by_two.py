"""Tests on five repeats of two folds. Each table has one row per repeat."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from valdsl.arrays import Array
from valdsl.diagnostics import error
from valdsl.stats.inputs import numbers
from valdsl.stats.outcome import Outcome
from valdsl.stats.rounding import differences, noise
from valdsl.stats.student import NO_VARIANCE, Student


def t_5x2cv(x: ArrayLike, y: ArrayLike, *, alternative: str = "two-sided") -> Outcome:
    """Dietterich's test, which sets the very first difference against the spread within repeats."""
    found, variance = _differences_and_variance(x, y)
    outcome = Student(float(found[0, 0]), math.sqrt(variance), 5).outcome(alternative)
    return Outcome(None, None, withheld=NO_VARIANCE) if variance == 0 and found.any() else outcome


def f_5x2cv(x: ArrayLike, y: ArrayLike) -> Outcome:
    """Alpaydin's combined test, which uses all ten differences and has no direction."""
    found, variance = _differences_and_variance(x, y)
    if variance == 0 and found.any():
        return Outcome(None, None, withheld=NO_VARIANCE)
    statistic = float(np.mean(found**2)) / variance if variance else 0.0
    return Outcome(statistic, float(special.fdtrc(10, 5, statistic)), {"df": [10, 5]})


def _differences_and_variance(x: ArrayLike, y: ArrayLike) -> tuple[Array, float]:
    first, second = numbers(x, "x", 2), numbers(y, "y", 2)
    if not first.shape == second.shape == (5, 2):
        raise error(
            "bad-argument",
            f"`x` and `y` must be tables of 5 rows and 2 columns, not {first.shape} and {second.shape}",
            "give one row per repeat: `np.reshape(scores, (5, 2))`",
        )
    found = differences(first, second)
    gaps = found[:, 0] - found[:, 1]
    gaps[np.abs(gaps) <= noise(first, second).sum(axis=1)] = 0
    return found, float(np.mean(gaps**2)) / 2
