"""What every format is read into."""

import re
from collections.abc import Callable, Container, Sequence

import pyarrow as pa
import pyarrow.compute as pc
from attrs import evolve, frozen

from valdsl.data.cells.distinct import Cells
from valdsl.diagnostics import Diagnostic

_TOTAL = re.compile(r"\s*(grand )?(totals?|sum)\s*:?\s*", re.IGNORECASE)


@frozen
class Grid:
    """Named columns of cells: text as it was written, or values whose type is beyond doubt."""

    names: Sequence[str]
    columns: Sequence[Cells]
    # How a message names a row, such as "line 7".
    where: Callable[[int], str]
    # The columns that the file itself says are text, if they are held as text.
    declared_text: Container[int] = ()
    # Each column's first cells as they were written, which show the decimal mark.
    sample: Sequence[Sequence[str]] = ()
    comma_separated: bool = False
    notes: tuple[Diagnostic, ...] = ()

    def without_totals(self) -> "Grid":
        """A spreadsheet's last row of sums would be an extreme observation."""
        last = len(self.columns[0]) - 1
        for cells in self.columns[:3]:
            label = cells[last].as_py() if last > 0 and pa.types.is_string(cells.type) else None
            if label and _TOTAL.fullmatch(label) and pc.index(cells, label).as_py() == last:
                note = Diagnostic(
                    "rows-dropped", f"left out the last row: `{label.strip()}` marks it as totals"
                )
                return evolve(self, columns=[column[:last] for column in self.columns], notes=(note,))
        return self
