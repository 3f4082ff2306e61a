"""Everything that a run found out about some candidates on one set of splits."""

from collections.abc import Sequence
from typing import Self

from attrs import evolve, frozen

from valdsl.arrays import Array
from valdsl.designs import Shape, Splits
from valdsl.metrics import Predictions, Target


@frozen(eq=False, kw_only=True)
class Evidence:
    splits: Splits
    train_sizes: Array  # rows in each training set, copies included
    tested: Predictions
    # Each split's extra rows: all rows for a naive or optimism bootstrap, or the reserve of `split`.
    extra: Predictions | None = None
    # One fit on all rows, predicting them all, for the bootstrap estimators that need it.
    full_fit: Predictions | None = None

    @property
    def shape(self) -> Shape:
        return self.splits.shape

    @property
    def target(self) -> Target:
        return self.tested.target

    def of_candidates(self, which: Sequence[int] | slice) -> Self:
        return evolve(
            self,
            tested=self.tested.of_candidates(which),
            extra=self.extra and self.extra.of_candidates(which),
            full_fit=self.full_fit and self.full_fit.of_candidates(which),
        )
