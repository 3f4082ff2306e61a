"""Training on rows drawn with replacement."""

import numpy as np
from attrs import field, frozen
from numpy.random import RandomState

from valdsl.arrays import Array
from valdsl.designs.design import RandomDesign
from valdsl.designs.draws import Draws
from valdsl.designs.rows import Rows, Units
from valdsl.designs.shape import Shape
from valdsl.designs.splits import Drawn, Split, Splits
from valdsl.terms import argument
from valdsl.terms.kinds import one_of, whole

_ESTIMATORS = one_of("oob", "naive", "leave_one_out", "point632", "point632plus", "optimism")


@frozen(kw_only=True)
class Bootstrap(RandomDesign):
    """Train on a sample drawn with replacement, and test on the rows not drawn."""

    name = "bootstrap"
    repeats: int = field(default=200, metadata=argument(whole(1), "Samples to draw", positional=True))
    estimator: str = field(default="oob", metadata=argument(_ESTIMATORS, "The formula of the estimate"))

    @property
    def shape(self) -> Shape:
        return Shape("bootstrap", self.repeats, estimator=self.estimator)

    def _splits(self, rows: Rows, seed: int) -> Splits:
        self.require_units(rows, 2)
        units, strata = rows.units, self.strata(rows)
        pools = [np.arange(units.count)]
        if strata is not None:
            of_unit = units.main_strata(strata)
            pools = [np.flatnonzero(of_unit == stratum) for stratum in np.unique(of_unit)]
        if len(pools) == units.count:
            raise self.impossible(
                f"has one {units.noun} in each class, so none is ever left out", "leave out `stratified`"
            )
        extra = np.sort(rows.positions) if self.shape.scores_all_rows else None
        by_unit = np.argsort(units.of_row, kind="stable")

        def draw(generator: RandomState) -> Split:
            drawn, left_out = _sample(pools, units.count, generator)
            if not units.are_rows:
                drawn, left_out = by_unit[_ranges(units, drawn)], left_out[units.of_row]
            return Split(rows.positions[drawn], rows.positions[left_out], extra)

        return Drawn(rows, self.shape, self.repeats, Draws(draw, seed))


def _sample(pools: list[Array], count: int, generator: RandomState) -> tuple[Array, Array]:
    """A sample that holds every unit has nothing to be tested on, so it is drawn again."""
    while True:
        drawn = np.concatenate([pool[generator.randint(0, len(pool), len(pool))] for pool in pools])
        left_out = np.bincount(drawn, minlength=count) == 0
        if left_out.any():
            return (generator.permutation(drawn) if len(pools) > 1 else drawn), left_out


def _ranges(units: Units, drawn: Array) -> Array:
    """Where the drawn units' rows lie when all rows are sorted by unit."""
    sizes = units.sizes[drawn]
    shifts = np.cumsum(units.sizes)[drawn] - np.cumsum(sizes)
    found: Array = np.repeat(shifts, sizes) + np.arange(sizes.sum())
    return found
