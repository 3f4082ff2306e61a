"""Leaving out one row, or one group, at a time."""

from attrs import frozen

from valdsl.designs.design import Design
from valdsl.designs.rows import Rows
from valdsl.designs.shape import Shape
from valdsl.designs.splits import Partitions, Splits
from valdsl.diagnostics import error


@frozen(kw_only=True)
class LeaveOneOut(Design):
    """Test on each row after training on all the others."""

    name = "loo"

    @property
    def shape(self) -> Shape:
        return Shape("loo", pooled=True)

    def _splits(self, rows: Rows, seed: int) -> Splits:
        if rows.groups is not None and rows.units.count < len(set(rows.positions.tolist())):
            raise error(
                "group-leak",
                "`loo` would train on the other rows of the tested row's group",
                "use `leave_group_out`",
                self.at(),
            )
        return _each_unit(self, rows)


@frozen(kw_only=True)
class LeaveGroupOut(Design):
    """Test on each group after training on all the others."""

    name = "leave_group_out"

    @property
    def shape(self) -> Shape:
        return Shape("kfold", pooled=True)

    def _splits(self, rows: Rows, seed: int) -> Splits:
        if rows.groups is None:
            raise error(
                "impossible-split",
                "`leave_group_out` needs groups, and none are declared",
                "add `group=COLUMN` to the data, pass `groups=`, or use `loo`",
                self.at(),
            )
        return _each_unit(self, rows)


def _each_unit(design: Design, rows: Rows) -> Splits:
    design.require_units(rows, 2)
    return Partitions(rows, design.shape, rows.units.count, lambda _: rows.units.of_row)
