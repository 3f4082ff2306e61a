"""Cutting rows in two, at random or at a time."""

import math

import numpy as np
from numpy.random import RandomState

from valdsl.arrays import Array
from valdsl.designs.design import RandomDesign
from valdsl.designs.rows import Rows, Units
from valdsl.designs.splits import Split
from valdsl.designs.timeline import Timeline
from valdsl.diagnostics import counted


def row_count(size: float, rows: int) -> int:
    """A share is rounded up, as scikit-learn rounds the size of a test set."""
    return size if isinstance(size, int) else math.ceil(size * rows)


def check_cut(design: RandomDesign, rows: Rows, tested: int, argument: str) -> None:
    if not 0 < tested < len(rows):
        raise design.impossible(
            f"sets aside {tested:,} of {counted(len(rows), 'row')}, which leaves one side empty",
            "give a size that leaves rows on each side",
            argument,
        )
    if rows.time is None or design.ignore_time:
        design.require_units(rows, 2)
    elif (rows.time[rows.positions] == rows.time[rows.positions[0]]).all():
        raise design.impossible(
            "cuts at a time, but all its rows have the same time", "check the time column"
        )
    elif design.stratified:
        raise design.impossible(
            "cuts at a time, so it cannot be stratified", "leave out `stratified`", "stratified"
        )


def cut(design: RandomDesign, rows: Rows, tested: int, generator: RandomState) -> Split:
    """Set aside about `tested` rows: exactly that many, unless groups or times must stay whole."""
    if design.cuts_by_time(rows):
        return _cut_at_a_time(rows, tested)
    units, strata = rows.units, design.strata(rows)
    of_unit = None if strata is None else units.main_strata(strata)
    if units.are_alike(strata):
        count = min(math.ceil(tested / (len(rows) // units.count)), units.count - 1)
        train, test = _draw(units.count, count, of_unit, generator)
        if units.are_rows:
            return Split(rows.positions[train], rows.positions[test])
    else:
        test = _draw_uneven(units, tested / len(rows), of_unit, generator)
    is_tested = np.isin(units.of_row, test)
    return Split(rows.positions[~is_tested], rows.positions[is_tested])


def _cut_at_a_time(rows: Rows, tested: int) -> Split:
    timeline = Timeline.of(rows)
    between = timeline.starts[1:-1]
    edge = between[np.abs(len(rows) - between - tested).argmin()]
    return Split(timeline.ordered[:edge], timeline.ordered[edge:])


def _draw(count: int, tested: int, strata: Array | None, generator: RandomState) -> tuple[Array, Array]:
    if strata is None:
        shuffled = generator.permutation(count)
        return shuffled[tested:], shuffled[:tested]
    sizes = np.bincount(strata)
    trained = _apportion(sizes, count - tested, generator)
    _apportion(sizes - trained, tested, generator)  # decides nothing, but moves the generator on
    members = np.split(np.argsort(strata, kind="stable"), np.cumsum(sizes)[:-1])
    sides = [np.split(generator.permutation(rows), [n]) for rows, n in zip(members, trained, strict=True)]
    train, test = (generator.permutation(np.concatenate(side)) for side in zip(*sides, strict=True))
    return train, test


def _apportion(sizes: Array, seats: int, generator: RandomState) -> Array:
    """Share out seats by largest remainder, drawing lots on ties."""
    exact = sizes / sizes.sum() * seats
    given: Array = np.floor(exact).astype(np.intp)
    remainders = exact - given
    for remainder in np.unique(remainders)[::-1]:
        if (left := seats - given.sum()) <= 0:
            break
        tied = np.flatnonzero(remainders == remainder)
        given[generator.permutation(tied)[:left]] += 1
    return given


def _draw_uneven(units: Units, share: float, strata: Array | None, generator: RandomState) -> Array:
    """From each stratum, take units in random order until they hold the nearest thing to the share."""
    shuffled = generator.permutation(units.count)
    lines = [shuffled] if strata is None else [shuffled[strata[shuffled] == s] for s in np.unique(strata)]
    taken = []
    for line in lines:
        if len(line) > 1:
            held = np.cumsum(units.sizes[line])
            taken.append(line[: np.abs(held[:-1] - share * held[-1]).argmin() + 1])
    return np.concatenate(taken) if taken else shuffled[:1]
