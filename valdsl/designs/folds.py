"""Dealing rows into folds."""

import numpy as np
from numpy.random import RandomState

from valdsl.arrays import Array
from valdsl.designs.rows import Units


def assign_folds(units: Units, strata: Array | None, folds: int, generator: RandomState | None) -> Array:
    """The fold of each row. Without a generator, nothing is shuffled."""
    if not units.are_alike(strata):
        makeup = units.sizes[:, None] if strata is None else units.makeup(strata)
        of_unit = _balanced(makeup, folds, generator)
    elif strata is None:
        of_unit = _in_runs(units.count, folds, generator)
    else:
        of_unit = _by_stratum(units.main_strata(strata), folds, generator)
    return of_unit if units.are_rows else of_unit[units.of_row]


def _in_runs(count: int, folds: int, generator: RandomState | None) -> Array:
    sizes = count // folds + (np.arange(folds) < count % folds)
    runs = np.repeat(np.arange(folds), sizes)
    if generator is None:
        return runs
    shuffled = np.empty_like(runs)
    shuffled[generator.permutation(count)] = runs
    return shuffled


def _by_stratum(strata: Array, folds: int, generator: RandomState | None) -> Array:
    """Deal the strata round the folds like cards, in the order of their first rows."""
    by_stratum = np.argsort(strata.astype(np.min_scalar_type(strata.max())), kind="stable")
    members = np.split(by_stratum, np.cumsum(np.bincount(strata))[:-1])
    assigned, dealt = np.empty(len(strata), dtype=np.intp), 0
    for rows in sorted(members, key=lambda rows: int(rows[0])):
        shares = np.bincount(np.arange(dealt, dealt + len(rows)) % folds, minlength=folds)
        hand = np.repeat(np.arange(folds), shares)
        if generator is not None:
            generator.shuffle(hand)
        assigned[rows] = hand
        dealt += len(rows)
    return assigned


def _balanced(makeup: Array, folds: int, generator: RandomState | None) -> Array:
    """Give each unit, large ones first, to the fold that has the least of what it brings."""
    sizes = makeup.sum(axis=1).astype(float)
    if generator is not None:
        # A strict order by size would give every repeat the same folds.
        sizes *= generator.uniform(0.25, 1, len(sizes))
    # Whole numbers keep ties exact, and so the folds the same on every machine.
    rarity = np.maximum(1, np.round(16 * makeup.sum() / makeup.sum(axis=0))).astype(np.int64)
    held = np.zeros((folds, makeup.shape[1]), dtype=np.int64)
    assigned, filled = np.empty(len(sizes), dtype=np.intp), np.zeros(folds, dtype=np.int64)
    for unit in np.argsort(-sizes, kind="stable"):
        brings = makeup[unit]
        fold = np.lexsort((filled, held @ (brings * rarity)))[0]
        assigned[unit] = fold
        held[fold] += brings
        filled[fold] += brings.sum()
    return assigned
