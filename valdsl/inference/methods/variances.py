"""The variance of an estimate, or of a difference, under each kind of design."""

import math
from typing import NamedTuple

import numpy as np
from scipy import fft

from valdsl.arrays import Array
from valdsl.inference.methods.effects import Effects, sums_by

# Where no row is tested twice, instability cannot be seen, so that of an unstable learner is assumed.
_UNSEEN_EXCESS = 1.5
_FEWEST_RETESTS = 20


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
    return _padded(Variance.of(value, np.fmin(freedom, 2 / np.abs(unevenness))))


def long_run(effects: Effects) -> Variance:
    """From the slowest cosine waves of the series, and never less than if times were independent."""
    times = effects.of_unit.shape[1]
    windows = (int(effects.unit_of_entry.max()) + 1) / (effects.shape.lag + 1)
    waves = min(max(3, round(min(0.4 * times ** (2 / 3), windows))), math.ceil(times / 3))
    slowest = fft.dct(effects.of_unit, norm="ortho")[:, 1 : waves + 1]
    value = np.maximum(times * np.square(slowest).mean(axis=1), between_units(effects).value)
    return _padded(Variance.of(value, waves))


def _padded(variance: Variance) -> Variance:
    """With few degrees of freedom, a variance tends to be small just when the error is large."""
    return Variance(variance.value * (1 + 2 / variance.freedom), variance.freedom)


def corrected(effects: Effects) -> Variance:
    """Nadeau and Bengio's."""
    if effects.of_entry is None and effects.shape.pooled:
        return calibrated(effects)
    splits = effects.per_split.shape[1]
    return Variance.of(effects.per_split.var(axis=1, ddof=1) * (1 / splits + effects.overlap), splits - 1)


def least_overlapping(effects: Effects) -> Variance:
    return _inflated(effects, between_units(effects), 0)


def calibrated(effects: Effects) -> Variance:
    """The variance between units, inflated by how much a row's loss changes with the training set."""
    variance = between_units(effects)
    if effects.of_entry is None:
        by_split = 0 if effects.shape.pooled else corrected(effects).value
        return _inflated(effects, variance._replace(value=np.fmax(variance.value, by_split)), _UNSEEN_EXCESS)
    total = np.square(effects.of_entry).sum(axis=1)
    value, freedom = _inflated(effects, variance, _instability(effects, effects.of_entry, total))
    spare = effects.of_split.shape[1] - 1
    if effects.shape.pooled or not spare:
        return Variance(value, freedom)
    # A fit that fails as a whole moves all the rows of its split together, by more than luck would.
    luck = total * (1 + 2 * math.sqrt(2 / spare))
    shared = np.maximum(np.square(effects.of_split).sum(axis=1) * (1 + 1 / spare) - luck, 0)
    doubt = np.square(value) / freedom + np.square(shared) / spare
    return Variance(value + shared, np.fmin(freedom, np.square(value + shared) / doubt))


def _inflated(effects: Effects, variance: Variance, excess: Array | float) -> Variance:
    """Even a stable learner needs some excess: the more, the less it is trained on."""
    least = 0.05 + _left_out(effects) / 2 + 10 / np.minimum(effects.units, effects.support)
    # The error of one score is more skewed than that of a difference.
    excess = np.maximum(excess, least) * (1 if effects.is_paired else 1.5)
    return Variance(variance.value * (1 + excess), variance.freedom)


def _instability(effects: Effects, of_entry: Array, total: Array) -> Array | float:
    tests = np.bincount(effects.view.rows)
    retests = of_entry.shape[1] - np.count_nonzero(tests)
    if retests < _FEWEST_RETESTS:
        return _UNSEEN_EXCESS
    between_rows = np.square(sums_by(effects.view.rows, of_entry)) @ (1 / np.maximum(tests, 1))
    within_rows = np.nan_to_num(1 - between_rows / total) * of_entry.shape[1] / retests
    return np.asarray(within_rows / math.sqrt(_left_out(effects)))


def _left_out(effects: Effects) -> float:
    """The share of rows that a fit goes without. A bootstrap sample changes it as much as half would."""
    return 0.5 if effects.shape.kind == "bootstrap" else effects.overlap / (1 + effects.overlap)


def growth(effects: Effects, variance: Variance) -> Array:
    """How fast the variance rises with the true value, by the skewness of the effects."""
    squares = np.square(effects.of_unit)
    slopes = (squares * effects.of_unit).sum(axis=1) * variance.value / np.square(squares.sum(axis=1))
    return np.asarray(np.nan_to_num(slopes, posinf=0, neginf=0))
