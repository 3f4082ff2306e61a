"""The variance of an estimate, or of a difference, under each kind of design."""

import math
from typing import NamedTuple

import numpy as np
from scipy import fft

from valdsl.arrays import Array
from valdsl.inference.methods.effects import Effects


class Variance(NamedTuple):
    """One of each per candidate."""

    value: Array
    freedom: Array

    @classmethod
    def of(cls, value: Array, freedom: Array | float) -> "Variance":
        return cls(value, np.maximum(freedom, np.ones_like(value)))


def between_units(effects: Effects) -> Variance:
    """As if the models were fixed: the cluster-robust variance."""
    units = min(effects.units, effects.of_unit.shape[1])
    squares = np.square(effects.of_unit).sum(axis=1)
    return Variance.of(squares * units / max(units - 1, 1 / units), np.minimum(units, effects.support) - 1)


def one_test_set(effects: Effects) -> Variance:
    """Where a few units carry the variance, Satterthwaite's degrees of freedom are few."""
    value, freedom = between_units(effects)
    shares = np.square(effects.of_unit)
    shares /= shares.sum(axis=1, keepdims=True)
    unevenness = np.square(shares).sum(axis=1) - 1 / shares.shape[1]
    freedom = np.maximum(np.fmin(freedom, 2 / np.abs(unevenness)), 1)
    # Such a variance also tends to be small just when the error is large.
    return Variance(value * (1.1 + 2 / freedom), freedom)


def long_run(effects: Effects) -> Variance:
    """From the slowest cosine waves of the series, and never less than if times were independent."""
    times = effects.of_unit.shape[1]
    windows = (int(effects.unit_of_entry.max()) + 1) / (effects.shape.lag + 1)
    waves = min(max(3, round(min(0.4 * times ** (2 / 3), windows))), math.ceil(times / 3))
    slowest = fft.dct(effects.of_unit, norm="ortho")[:, 1 : waves + 1]
    value = np.maximum(times * np.square(slowest).mean(axis=1), between_units(effects).value)
    # A third more, for slower waves still, and for tested rows that go on to train later models.
    return Variance.of(value * 4 / 3, waves)


def corrected(effects: Effects) -> Variance:
    """Nadeau and Bengio's, which comes to about twice the variance between units."""
    if effects.of_entry is None and effects.shape.pooled:
        value, freedom = between_units(effects)
        return Variance(2 * value, freedom)
    splits = effects.per_split.shape[1]
    # Pooled groups count by their size, so uneven ones are worth fewer.
    worth = min(splits, effects.units) if effects.shape.pooled else splits
    spread = effects.per_split.var(axis=1) * worth / (worth - 1)
    return Variance.of(spread * (1 / splits + effects.overlap), worth - 1)


def growth(effects: Effects, variance: Variance) -> Array:
    """How fast the variance rises with the true value, by the skewness of the effects."""
    squares = np.square(effects.of_unit)
    total = squares.sum(axis=1, keepdims=True)
    slopes = (squares / total * effects.of_unit).sum(axis=1) * (variance.value / total[:, 0])
    return np.asarray(np.nan_to_num(slopes, posinf=0, neginf=0))
