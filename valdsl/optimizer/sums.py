"""Sums over the training rows of many splits, found by updating instead of starting again."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from valdsl.arrays import Array
from valdsl.designs.splits import Partitions, Splits, Windows

# From rows [..., m] to two factors, [..., m, a] and [..., m, b]. Their outer products are what is summed.
Terms = Callable[[Array], tuple[Array, Array]]

_TILE_ROWS, _LONG = 4096, 256


class Sums(NamedTuple):
    values: Array  # [splits, a, b]
    # The sums before anything was subtracted, which set the size of the rounding errors: [splits or 1, a, b].
    gross: Array


class Tile(NamedTuple):
    """Some consecutive sets of rows, or a part of a long one, as a rectangle."""

    sets: slice
    rows: Array  # [sets, m]
    is_real: Array | None  # False for padding

    def entries(self, values: Array) -> Array:
        """[sets, k, m] to [k, entries]"""
        by_kind = values.swapaxes(0, 1)
        return by_kind.reshape(len(by_kind), -1) if self.is_real is None else by_kind[:, self.is_real]


def tiles(sets: Sequence[Array]) -> Iterator[Tile]:
    """Every row of every set, in order, in pieces that fit the cache."""
    sizes = np.array(list(map(len, sets)))
    if (longest := int(sizes.max())) > _LONG:
        for place, rows in enumerate(sets):
            for start in range(0, len(rows), _TILE_ROWS):
                yield Tile(slice(place, place + 1), rows[None, start : start + _TILE_ROWS], None)
        return
    for start in range(0, len(sets), at_once := _TILE_ROWS // max(1, longest)) if longest else ():
        some = slice(start, start + at_once)
        is_real = np.arange(longest) < sizes[some, None]
        padded = np.zeros(is_real.shape, dtype=np.intp)
        padded[is_real] = np.concatenate(sets[some])
        yield Tile(some, padded, None if is_real.all() else is_real)


def sums_over(terms: Terms, sets: Sequence[Array]) -> Array:
    left, right = terms(np.zeros((1, 0), dtype=np.intp))
    sums = np.zeros((len(sets), left.shape[-1], right.shape[-1]))
    reached = 0
    for tile in tiles(sets):
        left, right = terms(tile.rows)
        if tile.is_real is not None:
            left = left * tile.is_real[..., None]
        if tile.sets.start < reached:  # a later part of a long set
            sums[tile.sets] += left.swapaxes(1, 2) @ right
        elif left.shape[1] == 1:
            np.einsum("sa,sb->sab", left[:, 0], right[:, 0], out=sums[tile.sets])
        else:
            np.matmul(left.swapaxes(1, 2), right, out=sums[tile.sets])
        reached = tile.sets.stop
    return sums


class TrainingSums:
    """Called with the numbers of some splits."""

    def __init__(self, terms: Terms, splits: Splits) -> None:
        self._terms, self._splits = terms, splits
        self._total: Array | None = None

    def __call__(self, numbers: Sequence[int]) -> Sums:
        splits = self._splits
        if isinstance(splits, Partitions) and (len(numbers) > 1 or splits.folds > _LONG):
            return self._downdated(splits, numbers)
        if isinstance(splits, Windows):
            return self._running(splits, numbers)
        direct = sums_over(self._terms, [splits[number].train for number in numbers])
        return Sums(direct, direct)

    def _downdated(self, splits: Partitions, numbers: Sequence[int]) -> Sums:
        tested = sums_over(self._terms, [splits.test(number) for number in numbers])
        if len(numbers) >= splits.folds and list(numbers[: splits.folds]) == list(range(splits.folds)):
            total = tested[: splits.folds].sum(axis=0, keepdims=True)
        else:
            if self._total is None:
                self._total = sums_over(self._terms, [splits.rows.positions])
            total = self._total
        return Sums(np.subtract(total, tested, out=tested), total)

    def _running(self, splits: Windows, numbers: Sequence[int]) -> Sums:
        starts, ends = splits.edges[np.asarray(numbers), :2].T

        def up_to(edges: Array) -> Array:
            steps = [splits.ordered[low:high] for low, high in pairwise([edges[0], *edges])]
            sums = sums_over(self._terms, steps)
            sums[:1] = sums_over(self._terms, [splits.ordered[starts[0] : edges[0]]])
            for before, own in pairwise(sums):  # several times faster than `cumsum` down the first axis
                own += before
            return sums

        added = up_to(ends)
        return Sums(added - up_to(starts) if starts[-1] > starts[0] else added, added)
