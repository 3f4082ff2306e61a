"""What every design has in common."""

from typing import ClassVar

from attrs import field, frozen

from valdsl.arrays import Array
from valdsl.designs.rows import Rows
from valdsl.designs.shape import Shape
from valdsl.designs.splits import Splits
from valdsl.diagnostics import ValdslError, counted, error
from valdsl.terms import Term, argument, flag
from valdsl.terms.kinds import whole

# Filled by the package, and kept here so that a design can take another as an argument.
DESIGNS: dict[str, type["Design"]] = {}


@frozen(kw_only=True)
class Design(Term):
    # Whether the design can draw its splits in time order.
    follows_time: ClassVar[bool] = False
    # Whether the user made the splits, so that each must be checked against groups and time.
    is_given: ClassVar[bool] = False

    ignore_time: bool = field(default=False, metadata=flag("Split as if no time were declared"))

    @property
    def shape(self) -> Shape:
        raise NotImplementedError

    @property
    def columns(self) -> tuple[str, ...]:
        """The table's columns that the design reads."""
        return ()

    def splits(self, rows: Rows, seed: int) -> Splits:
        """Check the design against the rows by arithmetic, and return its splits undrawn."""
        if rows.time is not None and not (self.follows_time or self.is_given or self.ignore_time):
            raise error(
                "time-leak",
                f"the rows have a time, and `{self}` would train on the future to predict the past",
                "use `rolling(5)` or `holdout`; if order does not matter here, add the flag `ignore_time`",
                self.at(),
            )
        return self._splits(rows, seed)

    def _splits(self, rows: Rows, seed: int) -> Splits:
        raise NotImplementedError

    def cuts_by_time(self, rows: Rows) -> bool:
        return rows.time is not None and not self.ignore_time

    def impossible(self, why: str, hint: str, argument: str = "") -> ValdslError:
        return error("impossible-split", f"`{self}` {why}", hint, self.at(argument))

    def require_units(self, rows: Rows, needed: int, argument: str = "") -> None:
        units = rows.units
        if units.count < needed:
            raise self.impossible(
                f"needs {counted(needed, units.noun)}, but has only {units.count:,} to split",
                f"use at most {units.count:,} folds" if units.count > 1 else f"it takes more {units.noun}s",
                argument,
            )


@frozen(kw_only=True)
class RandomDesign(Design):
    stratified: bool = field(
        default=False, metadata=flag("Keep the class shares, or a numeric target's quantiles, in every set")
    )
    min_per_class: int | None = field(
        default=None,
        metadata=argument(whole(1), "The fewest rows of each class in a test set; implies stratified"),
    )

    def __attrs_post_init__(self) -> None:
        if self.min_per_class:
            object.__setattr__(self, "stratified", True)

    def strata(self, rows: Rows) -> Array | None:
        if self.stratified and rows.target is None:
            raise error("bad-argument", "`stratified` needs the target", "pass `y`", self.at("stratified"))
        return rows.strata if self.stratified else None
