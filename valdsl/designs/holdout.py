"""One random test set, or several."""

from attrs import field, frozen

from valdsl.designs.cuts import check_cut, cut, row_count
from valdsl.designs.design import RandomDesign
from valdsl.designs.draws import Draws
from valdsl.designs.rows import Rows
from valdsl.designs.shape import Shape
from valdsl.designs.splits import Drawn, Splits
from valdsl.terms import Percent, argument
from valdsl.terms.kinds import SIZE, whole


@frozen(kw_only=True)
class Holdout(RandomDesign):
    """Test on one set of rows: random ones or, where there is a time, the latest."""

    name = "holdout"
    follows_time = True
    test: float = field(default=Percent(0.25), metadata=argument(SIZE, "The size of the test set"))

    @property
    def shape(self) -> Shape:
        return Shape("holdout", 1)

    def _splits(self, rows: Rows, seed: int) -> Splits:
        return _cuts(self, rows, self.test, 1, seed)


@frozen(kw_only=True)
class Subsample(RandomDesign):
    """Draw a random test set, many times."""

    name = "subsample"
    repeats: int = field(default=25, metadata=argument(whole(1), "Test sets to draw", positional=True))
    test: float = field(default=Percent(0.1), metadata=argument(SIZE, "The size of each"))

    @property
    def shape(self) -> Shape:
        return Shape("subsample" if self.repeats > 1 else "holdout", self.repeats)

    def _splits(self, rows: Rows, seed: int) -> Splits:
        return _cuts(self, rows, self.test, self.repeats, seed)


def _cuts(design: RandomDesign, rows: Rows, size: float, repeats: int, seed: int) -> Splits:
    tested = row_count(size, len(rows))
    check_cut(design, rows, tested, "test")
    draws = Draws(lambda generator: cut(design, rows, tested, generator), seed)
    return Drawn(rows, design.shape, repeats, draws)
