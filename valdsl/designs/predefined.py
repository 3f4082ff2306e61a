"""Splits that a column of the table gives."""

import numpy as np
from attrs import field, frozen

from valdsl.data.labels import find_label, number_labels
from valdsl.designs.design import Design
from valdsl.designs.rows import Rows
from valdsl.designs.shape import Shape
from valdsl.designs.splits import Drawn, Partitions, Split, Splits
from valdsl.diagnostics import listed
from valdsl.terms import argument, spell
from valdsl.terms.kinds import CELL, COLUMN


@frozen(kw_only=True)
class Predefined(Design):
    """Test on each value of a column in turn, or on one."""

    name = "predefined"
    is_given = True
    column: str = field(metadata=argument(COLUMN, "The column that names each row's set", positional=True))
    test: object = field(default=None, metadata=argument(CELL, "The value that marks the only test set"))

    @property
    def shape(self) -> Shape:
        return Shape("kfold") if self.test is None else Shape("holdout", 1)

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.column,)

    def _splits(self, rows: Rows, seed: int) -> Splits:
        if self.column not in rows.columns:
            raise self.impossible(f"needs a table with the column `{self.column}`", "pass a data frame")
        codes, values = number_labels(rows.columns[self.column][rows.positions])
        if len(values) < 2:
            raise self.impossible(
                f"finds only {listed(values)} in its column", "it takes at least two values"
            )
        if self.test is None:
            return Partitions(rows, self.shape, len(values), lambda _: codes)
        mark = find_label(self.test, values.tolist())
        tested = np.array([value == mark for value in values.tolist()])[codes]
        if tested.all() or not tested.any():
            raise self.impossible(
                f"finds {'only' if tested.any() else 'no'} rows marked {spell(self.test)}",
                f"the column holds {listed(values)}",
                "test",
            )
        return Drawn(rows, self.shape, 1, lambda _: Split(rows.positions[~tested], rows.positions[tested]))
