"""The variance behind `calibrated_t`: that between units, times 1 + an excess for overlapping training sets.

Each row is tested, and also trains the models that other rows test, so the rows' losses covary.
The constants come from the calibration study.
"""

import math
from typing import NamedTuple

import numpy as np
from attrs import evolve

from valdsl.arrays import Array
from valdsl.inference.methods.effects import Effects, sums_by
from valdsl.inference.methods.variances import Variance, between_units

# Where rows are not tested again, instability cannot be seen, so that of an unstable learner is assumed.
_UNSEEN_EXCESS = 1.5
_FEWEST_RETESTS = 20


class _Instability(NamedTuple):
    share: Array  # of the effects' variance that lies between fits
    together: Array  # how much those changes covary within a split, per share of rows left out

    def excess(self, factor: float) -> Array:
        return np.asarray(np.nan_to_num(self.share * np.maximum(factor, 2.5 * self.together)))


def calibrated(effects: Effects) -> Variance:
    if effects.of_entry is None:
        variance = between_units(effects)
        by_split = 0 if effects.shape.pooled else effects.per_split.var(axis=1) * _left_out(effects)
        return _inflated(
            effects, Variance(np.fmax(variance.value, by_split), variance.freedom), _UNSEEN_EXCESS
        )
    seen = _instability(effects, effects.of_entry)
    if seen is None:
        variance = _inflated(effects, between_units(effects), _UNSEEN_EXCESS)
    elif effects.is_paired and effects.full_support is not None and effects.view.target.groups is None:
        variance = _between_labels(evolve(effects, support=effects.full_support), seen)
    else:
        variance = _inflated(effects, between_units(effects), seen.excess(3.3))
    if effects.shape.pooled or effects.of_split.shape[1] < 2:
        return variance
    return _with_failed_fits(variance, effects.of_split, effects.of_entry)


def least_overlapping(effects: Effects) -> Variance:
    return _inflated(effects, between_units(effects), 0)


def _inflated(effects: Effects, variance: Variance, excess: Array | float) -> Variance:
    """Even a stable learner needs some excess: the more, the less it is trained on."""
    least = 0.05 + _left_out(effects) / 2 + 10 / np.minimum(effects.units, effects.support)
    # The error of one score is more skewed than that of a difference.
    excess = np.maximum(excess, least) * (1 if effects.is_paired else 1.5)
    return Variance(variance.value * (1 + excess), variance.freedom)


def _between_labels(paired: Effects, seen: _Instability) -> Variance:
    """A label flips whole when a fit moves a little, so the share overstates how unstable it is."""
    rows = np.minimum(paired.units, paired.support)
    # Where the two differ on only a few rows, one pair of neighbours that mislead each other counts for much.
    differing = np.maximum(between_units(evolve(paired, leverage=None)).value * np.square(rows), 1)
    excess = np.maximum(seen.excess(2.5), 4 / rows) + 1.5 * np.sqrt(np.nan_to_num(seen.share)) / differing
    leverage = None if paired.leverage is None else np.sqrt(paired.leverage)
    value, freedom = between_units(evolve(paired, leverage=leverage))
    return Variance(value * (1 + excess), freedom)


def _instability(effects: Effects, of_entry: Array) -> _Instability | None:
    """From how a row's effect changes from one fit to the next."""
    rows, tests = effects.view.rows, np.bincount(effects.view.rows)
    retests = len(rows) - np.count_nonzero(tests)
    if retests < _FEWEST_RETESTS:
        return None
    changes = of_entry - (sums_by(rows, of_entry) / np.maximum(tests, 1)).take(rows, axis=1)
    within, unbiased = _squares(changes), len(rows) / retests
    share = within / _squares(of_entry) * unbiased
    # Rows that lean on each other, as near neighbours do, change together when they are left out together.
    together = (_squares(np.add.reduceat(changes, effects.view.bounds[:-1], axis=1)) / within - 1) * unbiased
    return _Instability(share, np.minimum(together, 0.6) / _left_out(effects))


def _with_failed_fits(variance: Variance, of_split: Array, of_entry: Array) -> Variance:
    """A fit that fails as a whole moves all the rows of its split, by more than luck would."""
    spare = of_split.shape[1] - 1
    luck = _squares(of_entry) * (1 + 2 * math.sqrt(2 / spare))
    shared = np.maximum(_squares(of_split) * (1 + 1 / spare) - luck, 0)
    part = shared / (variance.value + shared)
    freedom = 1 / (np.square(1 - part) / variance.freedom + np.square(part) / spare)
    return Variance(variance.value + shared, np.fmin(variance.freedom, freedom))


def _left_out(effects: Effects) -> float:
    """The share of rows that a fit goes without. A bootstrap sample changes it as much as half would."""
    return 0.5 if effects.shape.kind == "bootstrap" else effects.overlap / (1 + effects.overlap)


def _squares(values: Array) -> Array:
    return np.asarray(np.einsum("ce,ce->c", values, values))
