"""Splits are made on demand, so that a million of them take no more room than one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from attrs import evolve

from valdsl.arrays import Array
from valdsl.designs.rows import Rows
from valdsl.designs.shape import Shape


class Split(NamedTuple):
    """Positions in the table. `extra` rows are predicted too, but are no part of the split's score."""

    train: Array
    test: Array
    extra: Array | None = None


class Splits(ABC):
    def __init__(self, rows: Rows, shape: Shape, size: int) -> None:
        self.rows = rows
        self.shape = evolve(shape, splits=size)
        self.size = size

    @abstractmethod
    def __getitem__(self, number: int) -> Split: ...

    def __iter__(self) -> Iterator[Split]:
        return map(self.__getitem__, range(self.size))

    def test(self, number: int) -> Array:
        return self[number].test

    @property
    def entries(self) -> int:
        """About how many rows are predicted in all."""
        _, test, extra = self[0]
        return self.size * (len(test) + (0 if extra is None else len(extra)))

    def counts(self, codes: Array, width: int, numbers: range) -> tuple[Array, Array]:
        """How many rows with each code stand in the training set, and in the test set, of each split."""
        sides = [
            [np.bincount(codes[side], minlength=width) for side in self[number][:2]] for number in numbers
        ]
        both = np.array(sides)
        return both[:, 0], both[:, 1]


class Drawn(Splits):
    """Any splits, each made by a function of its number."""

    def __init__(self, rows: Rows, shape: Shape, size: int, make: Callable[[int], Split]) -> None:
        super().__init__(rows, shape, size)
        self._make = make

    def __getitem__(self, number: int) -> Split:
        return self._make(number)


class Partitions(Splits):
    """In each repeat, every row is tested in one fold and trains all the others."""

    def __init__(self, rows: Rows, shape: Shape, folds: int, assign: Callable[[int], Array]) -> None:
        super().__init__(rows, shape, folds * shape.repeats)
        self.folds = folds
        self._assign = assign
        self._layout = lru_cache(maxsize=1)(self._lay_out)

    @property
    def entries(self) -> int:
        return len(self.rows) * self.shape.repeats

    def _lay_out(self, repeat: int) -> tuple[Array, Array, list[int]]:
        fold_of_row = self._assign(repeat)
        # Small integers are sorted in linear time.
        order = np.argsort(fold_of_row.astype(np.min_scalar_type(self.folds)), kind="stable")
        ends = np.cumsum(np.bincount(fold_of_row, minlength=self.folds))
        return fold_of_row, self.rows.positions[order], [0, *ends.tolist()]

    def test(self, number: int) -> Array:
        repeat, fold = divmod(number, self.folds)
        _, by_fold, bounds = self._layout(repeat)
        return by_fold[bounds[fold] : bounds[fold + 1]]

    def __getitem__(self, number: int) -> Split:
        repeat, fold = divmod(number, self.folds)
        return Split(self.rows.positions[self._layout(repeat)[0] != fold], self.test(number))

    def counts(self, codes: Array, width: int, numbers: range) -> tuple[Array, Array]:
        tests = [self.test(number) for number in numbers]
        cells = np.repeat(np.arange(len(tests)) * width, list(map(len, tests))) + codes[np.concatenate(tests)]
        tested = np.bincount(cells, minlength=len(tests) * width).reshape(-1, width)
        return np.bincount(codes[self.rows.positions], minlength=width) - tested, tested


class Windows(Splits):
    """Stretches of the rows in time order. A row of `edges` has the start and end of each side."""

    def __init__(self, rows: Rows, shape: Shape, ordered: Array, edges: Array) -> None:
        super().__init__(rows, shape, len(edges))
        self.ordered = ordered
        self.edges = edges

    def __getitem__(self, number: int) -> Split:
        train_start, train_end, test_start, test_end = self.edges[number]
        return Split(self.ordered[train_start:train_end], self.ordered[test_start:test_end])

    def counts(self, codes: Array, width: int, numbers: range) -> tuple[Array, Array]:
        in_order, edges = codes[self.ordered], self.edges[numbers.start : numbers.stop]
        before = np.stack([np.searchsorted(np.flatnonzero(in_order == c), edges) for c in range(width)], -1)
        return before[:, 1] - before[:, 0], before[:, 3] - before[:, 2]
