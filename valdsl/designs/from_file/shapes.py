"""Which scheme some splits follow, so that they get the tests and intervals that suit it."""

from collections.abc import Sequence

import numpy as np
from attrs import evolve

from valdsl.arrays import Array
from valdsl.designs.from_file.listing import Sides
from valdsl.designs.rows import Rows
from valdsl.designs.shape import Shape
from valdsl.designs.splits import Drawn, Partitions, Split, Splits


def apparent_shape(listed: Sequence[Sides]) -> Shape:
    """As far as the file alone tells."""
    first = listed[0]
    rows = np.flatnonzero(np.bincount(np.concatenate(first)))
    if np.bincount(first.train, minlength=1).max() > 1:
        return Shape("bootstrap", len(listed))
    shape = _untimed_shape(listed, Rows(positions=rows))
    moves_on = not np.isin(first.train, np.concatenate([each.test for each in listed])).any()
    return Shape("rolling", len(listed), pooled=True) if shape.kind == "subsample" and moves_on else shape


def splits_of(listed: Sequence[Sides], rows: Rows, lag: int | None, resamples: bool) -> Splits:
    """`lag` is None unless each split trains on one period and tests on a later one."""
    shape = Shape("bootstrap") if resamples else _untimed_shape(listed, rows)
    if shape.kind == "subsample" and lag is not None:
        shape = Shape("rolling", pooled=True, lag=lag)
    if shape.kind in ("kfold", "loo") and all(_trains_on_the_rest(each, rows) for each in listed):
        folds = len(listed) // shape.repeats
        return Partitions(rows, shape, folds, lambda repeat: _folds(listed[repeat * folds :][:folds], rows))
    splits = [Split(*each[:3]) if shape.reserve else Split(each.train, each.test) for each in listed]
    return Drawn(rows, shape, len(splits), splits.__getitem__)


def _untimed_shape(listed: Sequence[Sides], rows: Rows) -> Shape:
    if len(listed) == 1:
        return Shape("holdout", 1, reserve=len(listed[0].validate) > 0)
    tests, everything = [each.test for each in listed], np.sort(rows.positions)
    folds = int(np.searchsorted(np.cumsum(list(map(len, tests))), len(rows))) + 1
    repeats = (np.sort(np.concatenate(tests[start : start + folds])) for start in range(0, len(tests), folds))
    if len(tests) % folds or not all(np.array_equal(tested, everything) for tested in repeats):
        return Shape("subsample", len(tests))
    shape = Shape("kfold", len(tests), len(tests) // folds)
    if shape.repeats == 1 and folds == rows.units.count:
        return evolve(shape, kind="loo" if rows.groups is None else "kfold", pooled=True)
    return shape


def _trains_on_the_rest(sides: Sides, rows: Rows) -> bool:
    return np.array_equal(sides.train, rows.positions[~np.isin(rows.positions, sides.test)])


def _folds(listed: Sequence[Sides], rows: Rows) -> Array:
    fold = np.empty(rows.positions.max() + 1, dtype=np.intp)
    for number, sides in enumerate(listed):
        fold[sides.test] = number
    return np.asarray(fold[rows.positions])
