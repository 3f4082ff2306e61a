"""All the splits of a run, named by their recipe."""

from functools import cached_property, lru_cache
from typing import Any

from attrs import evolve

from valdsl.designs import Design, FromFile, Rows, Split, Splits

# A level is None for the outer splits, an outer split's number for its inner ones, or ALL_ROWS.
Level = int | None
ALL_ROWS = -1


class Scheme:
    """Only the recipe travels to a worker, which draws the same splits from it."""

    def __init__(self, outer: Design, inner: Design | None, rows: Rows, seed: int) -> None:
        self.outer_design, self.inner_design, self.rows, self.seed = outer, inner, rows, seed
        self._inner = lru_cache(maxsize=max(2, min(64, 2_000_000 // max(1, len(rows)))))(self._draw_inner)

    def __reduce__(self) -> tuple[Any, ...]:
        return Scheme, (self.outer_design, self.inner_design, self.rows, self.seed)

    @cached_property
    def outer(self) -> Splits:
        return self.outer_design.splits(self.rows, self.seed)

    def at(self, level: Level) -> Splits:
        return self.outer if level is None else self._inner(level)

    def _draw_inner(self, level: int) -> Splits:
        assert self.inner_design is not None
        rows = self.rows if level == ALL_ROWS else self.rows.subset(self.outer[level].train)
        design = self.inner_design
        return (evolve(design, level=level) if isinstance(design, FromFile) else design).splits(
            rows, self.seed
        )


def fit_count(splits: Splits) -> int:
    """Some bootstrap estimators need one more fit, on all rows. It is numbered after the splits."""
    return splits.size + splits.shape.needs_full_fit


def split_to_fit(splits: Splits, number: int) -> Split:
    return splits[number] if number < splits.size else Split(splits.rows.positions, splits.rows.positions)


def place_of(level: Level, number: int) -> str:
    if level is None:
        return f"split {number}"
    return f"inner split {number} of {'all rows' if level == ALL_ROWS else f'split {level}'}"
