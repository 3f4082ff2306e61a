"""Tests of how models rank on several data sets. A table has one row per data set and a column per model."""

import math

import numpy as np
from attrs import frozen
from numpy.typing import ArrayLike
from scipy import special

from valdsl.arrays import Array
from valdsl.stats.inputs import between, by_model
from valdsl.stats.outcome import Outcome
from valdsl.stats.rounding import mid_ranks, noise


@frozen(eq=False)
class Nemenyi:
    """`statistic` and `p_value` have a row and a column per model, and allow for all pairs."""

    mean_ranks: Array
    statistic: Array
    p_value: Array
    critical_difference: float


def ranks(scores: Array) -> Array:
    """Within each row, 1 for the highest score."""
    return np.array([mid_ranks(-row, noise(row, row)) for row in scores])


def friedman(scores: ArrayLike) -> Outcome:
    """Whether any model ranks above another, by chi-square with the correction for ties."""
    table = ranks(by_model(scores, "scores", "data set"))
    models = table.shape[1]
    deviations = table - (models + 1) / 2
    spread = float(np.square(deviations).sum())
    statistic = (models - 1) * float(np.square(deviations.sum(axis=0)).sum()) / spread if spread else 0.0
    details = {"df": models - 1, "mean_ranks": table.mean(axis=0).tolist()}
    return Outcome(statistic, float(special.chdtrc(models - 1, statistic)), details)


def nemenyi(scores: ArrayLike, alpha: float = 0.05) -> Nemenyi:
    """Which pairs differ in mean rank. The statistic is above 0 where the row's model scores higher."""
    from scipy.stats import studentized_range  # slow to import, and few runs need it

    table = ranks(by_model(scores, "scores", "data set"))
    (sets, models), means = table.shape, table.mean(axis=0)
    error_of_mean = math.sqrt(models * (models + 1) / (12 * sets))
    ranges = (means - means[:, None]) / error_of_mean
    distinct, at = np.unique(np.abs(ranges).ravel(), return_inverse=True)
    p_values = studentized_range.sf(distinct, models, np.inf)[at].reshape(ranges.shape)
    critical = studentized_range.isf(between(alpha, "alpha", 0, 1), models, np.inf)
    return Nemenyi(means, ranges / math.sqrt(2), p_values, float(critical) * error_of_mean)
