"""K-fold cross-validation."""

from attrs import field, frozen

from valdsl.designs.design import RandomDesign
from valdsl.designs.draws import Draws
from valdsl.designs.folds import assign_folds
from valdsl.designs.rows import Rows
from valdsl.designs.shape import Shape
from valdsl.designs.splits import Partitions, Splits
from valdsl.diagnostics import error
from valdsl.terms import argument, flag
from valdsl.terms.kinds import whole


@frozen(kw_only=True)
class KFold(RandomDesign):
    """Test on each of k folds after training on the others."""

    name = "kfold"
    k: int = field(default=5, metadata=argument(whole(2), "Folds", positional=True))
    repeats: int = field(default=1, metadata=argument(whole(1), "Times to shuffle and start again"))
    ordered: bool = field(default=False, metadata=flag("Do not shuffle"))

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.ordered and self.repeats > 1:
            raise error(
                "bad-argument",
                f"`ordered` folds are not shuffled, so all {self.repeats:,} repeats would be the same",
                "leave out `ordered` or `repeats`",
                self.at("repeats"),
            )

    @property
    def shape(self) -> Shape:
        return Shape("kfold", self.k * self.repeats, self.repeats)

    def _splits(self, rows: Rows, seed: int) -> Splits:
        self.require_units(rows, self.k, "k")
        strata = self.strata(rows)
        repeats = Draws(
            lambda generator: assign_folds(rows.units, strata, self.k, None if self.ordered else generator),
            seed,
        )
        return Partitions(rows, self.shape, self.k, repeats)


@frozen(kw_only=True)
class FiveByTwo(KFold):
    """Five repeats of two folds, for the 5x2cv tests."""

    name = "five_by_two"
    k: int = field(default=2, init=False)
    repeats: int = field(default=5, init=False)
    ordered: bool = field(default=False, init=False)
