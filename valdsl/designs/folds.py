"""Dealing rows into folds."""

import heapq

import numpy as np
from numpy.random import RandomState

from valdsl.arrays import Array
from valdsl.designs.rows import Units


def assign_folds(units: Units, strata: Array | None, folds: int, generator: RandomState | None) -> Array:
    """The fold of each row. Without a generator, nothing is shuffled."""
    if _needs_balancing(units, strata, shuffled=generator is not None):
        order = _largest_first(units.sizes, generator)
        if strata is None:
            of_unit = _balanced(units.sizes, order, folds)
        else:
            of_unit = _balanced_by_stratum(units.makeup(strata), order, folds)
    elif strata is None:
        of_unit = _in_runs(units.count, folds, generator)
    else:
        of_unit = _by_stratum(units.main_strata(strata), folds, generator)
    return of_unit if units.are_rows else of_unit[units.of_row]


def _needs_balancing(units: Units, strata: Array | None, shuffled: bool) -> bool:
    """Unshuffled, groups are dealt as `GroupKFold` deals them, and copies keep the order of their rows."""
    if shuffled:
        return not units.are_alike(strata)
    return units.noun == "group" and (strata is None or not units.are_alike(strata))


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


def _largest_first(sizes: Array, generator: RandomState | None) -> Array:
    if generator is None:
        return np.argsort(sizes, kind="stable")[::-1]
    # A strict order by size would give every repeat the same folds.
    return np.argsort(-sizes * generator.uniform(0.25, 1, len(sizes)), kind="stable")


def _balanced(sizes: Array, order: Array, folds: int) -> Array:
    """Give each unit in turn to the fold with the fewest rows."""
    filled, hand = [(0, fold) for fold in range(folds)], []
    for size in sizes[order].tolist():
        rows, fold = filled[0]
        heapq.heapreplace(filled, (rows + size, fold))
        hand.append(fold)
    return np.array(hand)[np.argsort(order)]


def _balanced_by_stratum(makeup: Array, order: Array, folds: int) -> Array:
    """Give each unit in turn to the fold that has the least of what it brings, and then the fewest rows."""
    # Whole numbers keep ties exact, and so the folds the same on every machine.
    rarity = np.maximum(1, np.round(16 * makeup.sum() / makeup.sum(axis=0))).astype(np.int64).tolist()
    held, filled, hand = [[0] * folds for _ in rarity], [0] * folds, []
    for counts in makeup[order].tolist():
        brings, crowding = [(stratum, n) for stratum, n in enumerate(counts) if n], [0] * folds
        for stratum, n in brings:
            weight = n * rarity[stratum]
            crowding = [so_far + weight * rows for so_far, rows in zip(crowding, held[stratum], strict=True)]
        *_, fold = min(zip(crowding, filled, range(folds), strict=True))
        for stratum, n in brings:
            held[stratum][fold] += n
            filled[fold] += n
        hand.append(fold)
    return np.array(hand)[np.argsort(order)]
