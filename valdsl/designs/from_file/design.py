"""`from_file`."""

from functools import cached_property

import numpy as np
from attrs import evolve, field, frozen

from valdsl.designs.design import Design
from valdsl.designs.from_file.audit import Audit, Fault
from valdsl.designs.from_file.listing import ALL, Listing, Sides, read_listing
from valdsl.designs.from_file.names import naming_hint
from valdsl.designs.from_file.shapes import apparent_shape, splits_of
from valdsl.designs.rows import Rows
from valdsl.designs.shape import Shape
from valdsl.designs.splits import Splits
from valdsl.diagnostics import error
from valdsl.terms import argument
from valdsl.terms.kinds import TEXT


@frozen(kw_only=True)
class FromFile(Design):
    """Take the splits from a file, as `valdsl splits` writes them."""

    name = "from_file"
    is_given = True
    path: str = field(metadata=argument(TEXT, "Relative to the spec", positional=True))
    # Read once, with the spec.
    listing: Listing = field(default=None, eq=False, repr=False)
    # Which of the file's splits are meant: the outer ones (None) or an outer split's inner ones.
    level: int | None = None
    data_set: str = ""

    def __attrs_post_init__(self) -> None:
        if self.listing is None:
            object.__setattr__(self, "listing", read_listing(self.path, self.at("path")))

    @property
    def shape(self) -> Shape:
        # Each outer split may have its own number of inner ones.
        return self._apparent if self.level is None else evolve(self._apparent, splits=None)

    @cached_property
    def _apparent(self) -> Shape:
        return apparent_shape(self._listed())

    def _listed(self) -> list[Sides]:
        sets = [name for name, _ in self.listing.levels]
        data_set = self.data_set if self.data_set and any(sets) else sets[0]
        if listed := self.listing.levels.get((data_set, self.level)):
            return listed
        what = {None: "outer splits", -1: f"inner splits for `{ALL}` rows"}.get(
            self.level, f"inner splits for split {self.level}"
        )
        message = f"`{self.path}` has no {what}" + f" of `{data_set}`" * bool(data_set)
        hint = "write it with `valdsl splits" + " --inner" * (self.level is not None) + "`"
        raise error("bad-data", message, hint, self.at("path"))

    def _splits(self, rows: Rows, seed: int) -> Splits:
        names = np.arange(rows.positions.max() + 1) if rows.names is None else rows.names
        positions, listed = self.listing.positions(names), self._listed()
        try:
            for number, sides in enumerate(listed):
                self._check_alone(number, sides, len(listed))
                if (unknown := positions[named := np.concatenate(sides)] < 0).any():
                    row = self.listing.names[named[unknown.argmax()]]
                    raise Fault(
                        number, f"lists row `{row}`, which is not among the table's", naming_hint(names)
                    )
            listed = [Sides(*(positions[side] for side in sides)) for sides in listed]
            return splits_of(listed, rows, *Audit(rows, names, self.ignore_time).of(listed))
        except Fault as fault:
            number, what, hint = fault.args
            raise error("bad-data", f"{self._place(number)} {what}", hint, self.at("path")) from None

    def _check_alone(self, number: int, sides: Sides, count: int) -> None:
        for role in ("train", "test"):
            if not len(getattr(sides, role)):
                message = f"{self._place(number)} has no `{role}` rows"
                raise error("impossible-split", message, "give every split both sides", self.at("path"))
        if len(sides.validate) and count > 1:
            raise Fault(number, "has `validate` rows, which only a lone split can", "tune with `nested`")

    def _place(self, number: int) -> str:
        return f"{'' if self.level is None else 'inner '}split {number} of `{self.path}`"
