"""What models predicted: the product of a run, from which every score follows."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
from attrs import evolve, frozen

from valdsl.arrays import Array

Task = Literal["classification", "regression"]
Output = Literal["value", "proba", "ranking"]
OUTPUTS: tuple[Output, ...] = ("value", "proba", "ranking")


@frozen(eq=False, kw_only=True)
class Target:
    """One entry per row of the table."""

    values: Array  # indices into `classes`, or floats
    classes: Array | None = None  # the sorted labels; None for regression
    positive: int | None = None  # the index of the positive class, where one is known
    weights: Array | None = None
    groups: Array | None = None  # codes from 0
    time: Array | None = None

    @property
    def task(self) -> Task:
        return "regression" if self.classes is None else "classification"

    @property
    def class_count(self) -> int:
        return 0 if self.classes is None else len(self.classes)

    @property
    def ranked_classes(self) -> Sequence[int]:
        """The classes that have a column in `ranking`: one of two, or else all."""
        if self.class_count == 2:
            return [1 if self.positive is None else self.positive]
        return range(self.class_count)


@frozen(eq=False, kw_only=True)
class Predictions:
    """What C candidates said about N tested rows, split after split. Outputs not asked for are None."""

    target: Target
    rows: Array  # [N] positions in the table
    bounds: Array  # [splits + 1] where each split's entries start
    truth: Array  # [N]
    weights: Array | None  # [N]
    value: Array | None = None  # [C, N] class indices, or numbers
    proba: Array | None = None  # [C, N, classes]; NaN for a model that has none
    ranking: Array | None = None  # [C, N, ranked classes]; higher means more likely

    @classmethod
    def of(cls, target: Target, rows: Array, bounds: Array, **outputs: Array | None) -> Self:
        weights = None if target.weights is None else target.weights[rows]
        return cls(
            target=target, rows=rows, bounds=bounds, truth=target.values[rows], weights=weights, **outputs
        )

    @property
    def outputs(self) -> dict[str, Array]:
        return {name: output for name in OUTPUTS if (output := getattr(self, name)) is not None}

    @property
    def candidates(self) -> int:
        return len(next(iter(self.outputs.values())))

    @property
    def split_of_entry(self) -> Array:
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    def of_candidates(self, which: Sequence[int] | slice) -> Self:
        return evolve(self, **{name: output[which] for name, output in self.outputs.items()})  # type: ignore[arg-type]

    def at(self, entries: Array, bounds: Array | None = None) -> Self:
        """These entries, as one split unless new `bounds` are given."""
        return evolve(
            self,
            rows=self.rows[entries],
            bounds=np.array([0, len(entries)]) if bounds is None else bounds,
            truth=self.truth[entries],
            weights=None if self.weights is None else self.weights[entries],
            **{name: output[:, entries] for name, output in self.outputs.items()},  # type: ignore[arg-type]
        )
