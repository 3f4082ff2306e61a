"""Training, validation and test sets."""

import math

from attrs import field, frozen
from numpy.random import RandomState

from valdsl.designs.cuts import check_cut, cut, row_count
from valdsl.designs.design import RandomDesign
from valdsl.designs.rows import Rows
from valdsl.designs.shape import Shape
from valdsl.designs.splits import Drawn, Split, Splits
from valdsl.diagnostics import error
from valdsl.terms import Percent, argument
from valdsl.terms.kinds import SIZE

_USUAL = {"train": 0.5, "validate": 0.25, "test": 0.25}


@frozen(kw_only=True)
class ThreeWay(RandomDesign):
    """Fit on train, choose on validate, and score the winner alone on test."""

    name = "split"
    follows_time = True
    train: float | None = field(
        default=None, metadata=argument(SIZE, "50% unless given; sizes left out share the rest as 2:1:1")
    )
    validate: float | None = field(default=None, metadata=argument(SIZE, "25% unless given"))
    test: float | None = field(default=None, metadata=argument(SIZE, "25% unless given"))

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        given = self._given()
        if any(isinstance(size, int) for size in given.values()):
            return
        shares = _completed(given, 1)
        if min(shares.values()) <= 0 or not math.isclose(sum(shares.values()), 1):
            left_out = [side for side in _USUAL if side not in given]
            raise error(
                "bad-argument",
                f"the sizes of `split` add up to {Percent(round(sum(given.values()), 9))}"
                + (f", which leaves nothing for `{left_out[0]}`" if left_out else ""),
                "make train, validate and test add up to 100%; for two sets, use `holdout`",
                self.at(),
            )
        for side, share in shares.items():
            object.__setattr__(self, side, Percent(round(share, 12)))

    def _given(self) -> dict[str, float]:
        return {side: size for side in _USUAL if (size := getattr(self, side)) is not None}

    @property
    def shape(self) -> Shape:
        return Shape("holdout", 1, reserve=True)

    def _splits(self, rows: Rows, seed: int) -> Splits:
        total = len(rows)
        given = {side: n if isinstance(n, int) else n * total for side, n in self._given().items()}
        sizes = _completed(given, total)
        if min(sizes.values()) <= 0 or abs(sum(sizes.values()) - total) >= 1:
            raise self.impossible(
                f"has sizes that add up to {sum(given.values()):,.0f} rows, but there are {total:,}",
                "leave out `train`, and it takes the rest",
            )
        tested = row_count(self.test, total) if self.test else math.ceil(sizes["test"])
        check_cut(self, rows, tested, "test")
        rest, test, _ = cut(self, rows, tested, RandomState(seed))
        share = sizes["validate"] / (sizes["train"] + sizes["validate"])
        # Rounded up, as by a second `train_test_split`.
        validated = (
            self.validate if isinstance(self.validate, int) else math.ceil(round(share * len(rest), 9))
        )
        check_cut(self, rows.subset(rest), validated, "validate")
        train, validate, _ = cut(self, rows.subset(rest), validated, RandomState(seed))
        return Drawn(rows, self.shape, 1, lambda _: Split(train, validate, test))


def _completed(given: dict[str, float], whole: float) -> dict[str, float]:
    left_out = {side: usual for side, usual in _USUAL.items() if side not in given}
    rest = round(whole - sum(given.values()), 9)
    return given | {side: rest * usual / sum(left_out.values()) for side, usual in left_out.items()}
