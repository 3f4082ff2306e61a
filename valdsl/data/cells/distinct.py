"""A column as its distinct texts, so that each is interpreted once."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from valdsl.arrays import Array

# An Arrow array, chunked or not.
Cells: TypeAlias = Any

# A column with more than this share of numbers, or of dates, was meant to hold nothing else.
NEARLY_ALL = 0.9


class BadCell(Exception):
    """Raised where the row is known, and made a diagnostic where the column and the file are."""

    def __init__(self, row: int, problem: str, hint: str) -> None:
        self.row, self.problem, self.hint = row, problem, hint


class Distinct:
    """`texts` in order of first appearance. The methods take arrays with one entry for each."""

    def __init__(self, cells: Cells, clean: Callable[[Cells], Cells]) -> None:
        """`clean` trims texts and makes the missing ones null."""
        cells = pa.chunked_array([cells]) if isinstance(cells, pa.Array) else cells
        chunks = pc.dictionary_encode(cells, null_encoding="encode").chunks
        cleaned = clean(chunks[-1].dictionary if chunks else pa.array([], pa.string()))
        self.texts = pc.unique(cleaned).drop_null()
        merged = np.asarray(pc.index_in(cleaned, self.texts).fill_null(len(self.texts)), dtype=np.intp)
        self._codes = merged.take(
            np.asarray(pa.chunked_array([chunk.indices for chunk in chunks], pa.int32()))
        )
        self._counts = np.bincount(self._codes, minlength=len(self.texts) + 1)
        self._has_gaps = bool(self._counts[-1])

    def count(self, mask: Array) -> int:
        return int(self._counts[:-1][mask].sum())

    def share(self, mask: Array) -> float:
        """Of the cells that are not missing."""
        return self.count(mask) / max(1, int(self._counts[:-1].sum()))

    def spread(self, values: Array, missing: object = np.nan) -> Array:
        """The value of every row."""
        padded = np.append(values, np.array([missing], values.dtype)) if self._has_gaps else values
        return np.asarray(padded.take(self._codes))

    def first(self, mask: Array) -> str:
        return str(self.texts[int(mask.argmax())].as_py())

    def blame(self, mask: Array, problem: str, hint: str) -> BadCell:
        """The first cell in `mask`, with its text before `problem`."""
        text = self.first(mask)
        shown = text if len(text) <= 60 else text[:57] + "..."
        return BadCell(int((self._codes == mask.argmax()).argmax()), f"`{shown}` {problem}", hint)


def matching(texts: Cells, pattern: str) -> Array:
    """Which texts match as a whole."""
    return np.asarray(pc.match_substring_regex(texts, f"^(?:{pattern})$").fill_null(False))


def extract(texts: Cells, pattern: str) -> dict[str, Cells]:
    """The named groups of `pattern`, which are empty for texts that do not match as a whole."""
    found = pc.extract_regex(texts, f"^(?:{pattern})$")
    return {field.name: part.fill_null("") for field, part in zip(found.type, found.flatten(), strict=True)}


def blank_out(cells: Cells, mask: Cells) -> Cells:
    return pc.if_else(mask, pa.scalar(None, cells.type), cells)
