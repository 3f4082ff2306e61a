"""Intervals on estimates, shaped by the kind of metric. Each is an array of [2, candidates]."""

import numpy as np
from scipy import special

from valdsl import stats
from valdsl.arrays import Array
from valdsl.inference.methods.difference import reach
from valdsl.inference.methods.effects import Effects
from valdsl.inference.methods.variances import Variance, growth
from valdsl.metrics import Metric, RowMetric
from valdsl.metrics.labels import LabelMetric
from valdsl.metrics.ranking import RankingMetric
from valdsl.metrics.regression import R2


def around(metric: Metric, effects: Effects, variance: Variance, level: float) -> Array:
    quantile = special.stdtrit(variance.freedom, (1 + level) / 2)
    if isinstance(metric, LabelMetric | RankingMetric):
        low, high = metric.limits
        spread = variance.value * np.square(quantile / special.ndtri((1 + level) / 2) / (high - low))
        return low + (high - low) * _of_share((effects.centres - low) / (high - low), spread, effects, level)
    slope = growth(effects, variance)
    if isinstance(metric, RowMetric):
        return _of_loss(effects.centres, variance.value, slope, quantile)
    if isinstance(metric, R2):
        return 1 - _of_loss(1 - effects.centres, variance.value, -slope, quantile)[::-1]
    down, up = (reach(variance.value, 2 * np.maximum(side, 0), quantile) for side in (-slope, slope))
    return np.array([effects.centres - down, effects.centres + up])


def _of_share(shares: Array, variance: Array, effects: Effects, level: float) -> Array:
    """Korn and Graubard's: Clopper and Pearson's interval at the effective number of rows."""
    shares = np.clip(shares, 0, 1)
    binomial = shares * (1 - shares)
    sizes = np.minimum(np.where(binomial > 1e-12, binomial / variance, effects.units), effects.support)
    hits, misses, tail = sizes * shares, sizes * (1 - shares), (1 - level) / 2
    low = np.where(hits == 0, 0, special.betaincinv(hits, misses + 1, tail))
    high = np.where(misses == 0, 1, special.betaincinv(hits + 1, misses, 1 - tail))
    return hull(np.array([low, high]), wilson(shares, effects.support, level))


def wilson(shares: Array, sizes: Array, level: float) -> Array:
    pairs = zip((shares * sizes).tolist(), sizes.tolist(), strict=True)
    ends = [
        stats.wilson(hits, size, level) if 0 <= hits <= size else (np.nan, np.nan) for hits, size in pairs
    ]
    return np.array(ends).T


def modified_wilson(shares: Array, sizes: Array, level: float) -> Array:
    """Brown, Cai and DasGupta's repair: next to a limit, Wilson's interval stops too soon on that side."""
    counts = np.round(np.array([shares, 1 - shares]) * sizes)
    poisson = np.where((counts > 0) & (counts <= 3), special.gammaincinv(counts, 1 - level), counts) / sizes
    return hull(wilson(shares, sizes, level), np.array([poisson[0], 1 - poisson[1]]))


def _of_loss(losses: Array, variance: Array, slope: Array, quantile: Array) -> Array:
    """A sample that missed the rare large losses looks both better and surer, so the top reaches further."""
    relative = np.where(losses > 0, np.sqrt(variance) / losses, 0)
    # At least as a gamma variable's does. Skewness is itself underrated in such a sample: hence twice.
    slope = 2 * np.maximum(slope, 2 * relative * np.sqrt(variance))
    return np.array([losses * np.exp(-quantile * relative), losses + reach(variance, slope, quantile)])


def hull(*intervals: Array) -> Array:
    ends = np.concatenate(intervals)
    return np.array([ends.min(axis=0), ends.max(axis=0)])
