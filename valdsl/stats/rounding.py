"""Zeros and ties, found so that `0.1 + 0.2 - 0.3` is no win."""

import numpy as np

from valdsl.arrays import Array

TOLERANCE = 1e-12


def noise(x: Array, y: Array) -> Array:
    """How far rounding may have moved each difference: relative to its scores, or to typical ones.

    One scale for all would let a single huge loss turn every other difference into a tie.
    """
    sizes = np.maximum(np.abs(x), np.abs(y))
    present = sizes[sizes > 0]
    typical = np.partition(present, len(present) // 2)[len(present) // 2] if len(present) else 0.0
    return np.asarray(TOLERANCE * np.maximum(sizes, typical))


def differences(x: Array, y: Array) -> Array:
    """x - y: exactly 0, and exactly constant, where only rounding says otherwise."""
    slack = noise(x, y)
    found = np.where(np.abs(x - y) <= slack, 0.0, x - y)
    if found.all() and (np.abs(found - found.flat[0]) <= slack + slack.flat[0]).all():
        return np.full_like(found, found.mean())
    return found


def centred(values: Array) -> Array:
    """Deviations from the mean, exactly 0 for equal values, whose mean may round."""
    shifted = values - values[0]
    return np.asarray(shifted - shifted.mean())


def mid_ranks(values: Array, slack: Array) -> Array:
    """Ranks from 1, lowest first. Neighbours within their `slack` share the mean of their ranks."""
    order = np.argsort(values, kind="stable")
    rising, slack = values[order], slack[order]
    levels = np.cumsum(np.append(False, np.diff(rising) > np.maximum(slack[1:], slack[:-1])))
    counts = np.bincount(levels)
    ranks = np.empty(len(values))
    ranks[order] = (np.cumsum(counts) - (counts - 1) / 2)[levels]
    return ranks
