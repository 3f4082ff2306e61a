"""The rows of one split, as they reach a step."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from attrs import field, frozen

from valdsl.arrays import Array, Features
from valdsl.data import take_rows
from valdsl.metrics import Target

T = TypeVar("T")


@frozen(eq=False)
class Table:
    """One process's view of the data, and what it has worked out from them."""

    X: Features
    y: Array  # the target's own labels
    target: Target
    _derived: dict[Hashable, Any] = field(factory=dict, init=False)

    def derived(self, key: Hashable, make: Callable[[], T]) -> T:
        """Something that depends on no split, made once."""
        if key not in self._derived:
            self._derived[key] = make()
        return self._derived[key]  # type: ignore[no-any-return]


class Fold:
    """`train` and `asked` are the features of the training rows and of the rows to predict."""

    def __init__(
        self, table: Table, train: Features, asked: Features, y: Array, weights: Array | None
    ) -> None:
        self.table, self.train, self.asked, self.y, self.weights = table, train, asked, y, weights

    def transformed(self, train: Features, asked: Features) -> "Fold":
        return Fold(self.table, train, asked, self.y, self.weights)

    def copy(self) -> "Fold":
        parts = (self.train, self.asked, self.y, self.weights)
        return Fold(self.table, *(_copied(part) for part in parts))

    def as_arrays(self) -> "Fold":
        """A frame of numbers as the arrays that scikit-learn would make of it at every call."""
        return self._arrays or self

    @cached_property
    def _arrays(self) -> "Fold | None":
        if not is_frame_of_numbers(self.train):
            return None
        return self.transformed(self.train.to_numpy(), self.asked.to_numpy())

    def release(self) -> None:
        """No step needs these features any more, and a large table has no room for them."""
        for name in ("train", "asked", "_arrays"):
            vars(self).pop(name, None)


class RawFold(Fold):
    """Rows of the table itself, sliced only if a step asks for them."""

    def __init__(self, table: Table, train_rows: Array, asked_rows: Array) -> None:
        self.table, self.train_rows, self.asked_rows = table, train_rows, asked_rows
        self.y = table.y[train_rows]
        self.weights = None if table.target.weights is None else table.target.weights[train_rows]

    @cached_property
    def train(self) -> Features:
        return take_rows(self.table.X, self.train_rows)

    @cached_property
    def asked(self) -> Features:
        return take_rows(self.table.X, self.asked_rows)

    def copy(self) -> Fold:
        return RawFold(self.table, self.train_rows, self.asked_rows)

    def recoded(self, key: Hashable, change: Callable[[Features], Features]) -> "RawFold":
        """The same rows of a table changed once, in a way that learns nothing from any row."""
        table = self.table
        changed = table.derived(key, lambda: Table(change(table.X), table.y, table.target))
        return RawFold(changed, self.train_rows, self.asked_rows)

    def as_kernel(self) -> Fold:
        """For a precomputed kernel, whose columns must be the training rows."""
        sides = (side.to_numpy() if hasattr(side, "iloc") else side for side in (self.train, self.asked))
        return self.transformed(*(side[:, self.train_rows] for side in sides))


def is_frame_of_numbers(X: Features) -> bool:
    if not hasattr(X, "iloc") or not all(type(name) is str for name in X.columns.tolist()):
        return False
    return set(X.dtypes.tolist()) <= {np.dtype(np.float64), np.dtype(np.int64)}


def _copied(part: Any) -> Any:
    if isinstance(part, np.ndarray):
        return part.copy(order="K")  # the layout decides the order of sums, and so their last digits
    return part.copy() if hasattr(part, "copy") else part
