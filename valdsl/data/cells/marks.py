"""Whether a point or a comma is the decimal mark."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from valdsl.arrays import Array
from valdsl.data.cells.distinct import Cells, Distinct, matching

OTHER_MARK = {".": ",", ",": "."}
_OPTIONS = 'write `decimal="."` or `decimal=","`'


def number_pattern(decimal: str) -> str:
    """The other mark, a space or an apostrophe may group the digits, by threes or as in India."""
    group = rf"[{OTHER_MARK[decimal]}'\x{{2019}}\pZ]"
    whole = rf"\d+|[1-9]\d{{0,2}}({group}\d{{3}})+" + (r"|[1-9]\d?(,\d\d)+,\d{3}" if decimal == "." else "")
    return rf"[-+]?(({whole})([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?"


class Marks:
    """What a table's options and its other columns say, for a column such as `12.500` that cannot."""

    def __init__(self, stated: str | None, sample: Sequence[Sequence[str]], comma_separated: bool) -> None:
        self.stated = stated
        self._sample = sample
        self._comma_separated = comma_separated

    def decimal_of(self, column: Distinct, digits: Cells, fits: Mapping[str, Array]) -> str:
        """`fits` says which of the column's texts are numbers under each mark."""
        possible = [mark for mark in fits if fits[mark].all() and self.stated in (None, mark)]
        if not possible:
            mark = self.stated or max(fits, key=lambda mark: column.count(fits[mark]))
            problem = f"is not a number with `{mark}` as the decimal mark"
            raise column.blame(~fits[mark], problem, f"use one mark throughout, and {_OPTIONS}")
        marked = matching(digits, ".*[.,].*")
        if len(possible) == 1 or not marked.any():
            return possible[0]
        mark = "." if "." in column.first(marked) else ","
        if settled := self._settle(mark, digits, marked):
            return settled
        problem = f"can be read two ways: its `{mark}` may mark decimals or thousands"
        raise column.blame(marked, problem, f'write `decimal="{mark}"` or `thousands="{mark}"`')

    def _settle(self, mark: str, digits: Cells, marked: Array) -> str | None:
        padded = matching(digits, ".*[.,].*0")
        # What writes `12.500` for twelve and a half does not write a bare `950`.
        looks_grouped = padded.any() and (~marked & ~matching(digits, "0")).any()
        if len(self._seen) == 1:
            return None if looks_grouped and mark in self._seen else next(iter(self._seen))
        if not self._comma_separated:
            return None
        if mark == ",":
            return "." if looks_grouped else None
        return None if looks_grouped or (padded == marked).all() else "."

    @cached_property
    def _seen(self) -> set[str]:
        """The decimal marks of the columns that can be read in one way only."""
        seen = set()
        for texts in self._sample[:200]:
            head = pc.utf8_trim_whitespace(pa.array(texts, pa.string()))
            fits = {mark: matching(head, number_pattern(mark)) for mark in OTHER_MARK}
            is_number = fits["."] | fits[","]
            if (is_number | ~matching(head, r".*\d.*")).all():
                seen |= {mark for mark, other in OTHER_MARK.items() if (is_number & ~fits[other]).any()}
        return seen
