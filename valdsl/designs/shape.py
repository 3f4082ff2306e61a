"""What statistics needs to know about a design."""

from typing import Literal

from attrs import frozen

Kind = Literal["resubstitution", "holdout", "kfold", "loo", "subsample", "bootstrap", "rolling"]


@frozen
class Shape:
    """`holdout` is any single test set, and `kfold` any partition, `leave_group_out` included."""

    kind: Kind
    # None until there is data to count.
    splits: int | None = None
    # Partitions of all rows, one after another, each of `splits / repeats` folds.
    repeats: int = 1
    # Test sets are small, so the estimate is the metric of all predictions together.
    pooled: bool = False
    # Under `rolling`: gap + horizon - 1, in time values.
    lag: int = 0
    # Under `bootstrap`: the formula of the estimate.
    estimator: str = "oob"
    # The scored rows only validate; a last test set is held in reserve for the winner.
    reserve: bool = False

    @property
    def needs_full_fit(self) -> bool:
        return self.estimator in ("point632", "point632plus", "optimism")

    @property
    def needs_row_loss(self) -> bool:
        return self.estimator in ("leave_one_out", "point632", "point632plus")

    @property
    def scores_all_rows(self) -> bool:
        return self.estimator in ("naive", "optimism")
