"""Intervals on estimates, shaped by the metric's range."""

import math

import numpy as np
from scipy import special

from valdsl.arrays import Array
from valdsl.inference.methods.variances import Variance
from valdsl.metrics import Metric


def student(centres: Array, variance: Variance, level: float) -> Array:
    """[2, candidates], as all intervals here."""
    half = special.stdtrit(variance.freedom, (1 + level) / 2) * np.sqrt(variance.value)
    return np.array([centres - half, centres + half])


def wilson(shares: Array, size: Array | float, level: float) -> Array:
    pull = special.ndtri((1 + level) / 2) ** 2 / size
    half = np.sqrt(pull * shares * (1 - shares) + pull**2 / 4)
    return np.asarray((shares + pull / 2 + np.array([-half, half])) / (1 + pull))


def shaped(metric: Metric, centres: Array, variance: Variance, units: int, level: float) -> Array:
    low, high = metric.limits
    plain = student(centres, variance, level)
    if math.isinf(high - low):
        return plain
    shares = np.clip((centres - low) / (high - low), 0, 1)
    half = (plain[1] - centres) / (high - low) / special.ndtri((1 + level) / 2)
    size = np.where((half > 0) & (shares * (1 - shares) > 0), shares * (1 - shares) / half**2, units)
    return low + (high - low) * wilson(shares, size, level)


def hull(*intervals: Array) -> Array:
    ends = np.concatenate(intervals)
    return np.array([ends.min(axis=0), ends.max(axis=0)])
