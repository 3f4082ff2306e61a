"""Scoring on the training rows."""

from attrs import frozen

from valdsl.designs.design import Design
from valdsl.designs.rows import Rows
from valdsl.designs.shape import Shape
from valdsl.designs.splits import Drawn, Split, Splits


@frozen(kw_only=True)
class Resubstitution(Design):
    """Fit and score on all rows, which is always optimistic."""

    name = "resubstitution"

    @property
    def shape(self) -> Shape:
        return Shape("resubstitution", 1)

    def _splits(self, rows: Rows, seed: int) -> Splits:
        return Drawn(rows, self.shape, 1, lambda _: Split(rows.positions, rows.positions))
