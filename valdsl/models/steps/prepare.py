"""The `Prepare` step."""

from collections.abc import Hashable, Sequence
from typing import Any, Self

import numpy as np

from valdsl.arrays import Array, Features
from valdsl.models.steps.base import Step, as_table, is_frame
from valdsl.models.steps.columns import coded, numbers_in, text_positions


class Prepare(Step):
    """Fills and standardises numbers, and one-hot encodes text and booleans.

    The output is dense: the numbers first, their missing cells set to the median, then a column for each
    level in sorted order, with missing as the last. A level not seen in `fit` sets none of them.
    A column of numbers that is empty in `fit` is left out.
    """

    def fit(self, X: Features, y: object = None) -> Self:
        self._fit(X)
        return self

    def fit_transform(self, X: Features, y: object = None) -> Array:
        return self._assemble(*self._fit(X))

    def transform(self, X: Features) -> Array:
        X = self._same_columns(X)
        numbers = numbers_in(X, self.numeric_)
        np.copyto(numbers, self.medians_, where=np.isnan(numbers))
        return self._assemble(numbers, [coded(X, position) for position in self.levels_])

    def _fit(self, X: Features) -> tuple[Array, list[tuple[Array, list[Any]]]]:
        X = self._learn_columns(X)
        columns = {position: coded(X, position) for position in text_positions(X)}
        self.levels_ = {
            position: {level: rank for rank, level in enumerate(sorted(levels, key=_order))}
            for position, (_, levels) in columns.items()
        }
        self.numeric_ = [position for position in range(X.shape[1]) if position not in columns]
        numbers = numbers_in(X, self.numeric_)
        gaps = np.isnan(numbers)
        present = len(numbers) - gaps.sum(axis=0)
        if not present.all():
            used = present > 0
            self.numeric_ = np.array(self.numeric_)[used].tolist()
            numbers, gaps, present = numbers[:, used], gaps[:, used], present[used]
        self.medians_ = _medians(numbers, present)
        np.copyto(numbers, self.medians_, where=gaps)
        self.means_ = numbers.mean(axis=0)
        self.scales_ = _scales(numbers, self.means_)
        return numbers, list(columns.values())

    def _assemble(self, numbers: Array, columns: list[tuple[Array, list[Any]]]) -> Array:
        rows, start = numbers.shape
        output = np.zeros((rows, start + sum(map(len, self.levels_.values()))))
        numbers -= self.means_
        np.divide(numbers, self.scales_, out=output[:, :start])
        for ranks, (codes, levels) in zip(self.levels_.values(), columns, strict=True):
            rank = np.array([ranks.get(level, -1) for level in levels], dtype=np.intp)[codes]
            known = np.flatnonzero(rank >= 0)
            output[known, start + rank[known]] = 1
            start += len(ranks)
        return output

    def get_feature_names_out(self, input_features: Sequence[str] | None = None) -> Array:
        names = self._names_in(input_features)
        indicators = [
            f"{names[position]}_{'nan' if level is None else level}"
            for position, levels in self.levels_.items()
            for level in levels
        ]
        return np.array([*names[self.numeric_], *indicators], dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = tags.input_tags.string = True
        return tags


def levels_in(X: Features) -> dict[Hashable, int]:
    """For each column that `Prepare` would one-hot, by name or else position, its number of levels."""
    X = as_table(X)
    names = X.columns if is_frame(X) else range(X.shape[1])
    return {names[position]: len(coded(X, position)[1]) for position in text_positions(X)}


def _order(level: Any) -> tuple[int, Any]:
    """Numbers, then text, then missing."""
    if isinstance(level, int | float | np.number):
        return 0, level
    return (2, 0) if level is None else (1, str(level))


def _medians(numbers: Array, present: Array) -> Array:
    ordered, columns = np.sort(numbers, axis=0), np.arange(len(present))  # missing cells sort last
    return np.asarray((ordered[(present - 1) // 2, columns] + ordered[present // 2, columns]) / 2)


def _scales(numbers: Array, means: Array) -> Array:
    """Standard deviations; 1 for a column whose spread is within the rounding error of its mean."""
    rows, centred = len(numbers), numbers - means
    # The corrected two-pass formula gives `StandardScaler`'s last digit, on which tied neighbours depend.
    drift = centred.sum(axis=0) ** 2 / rows
    spread = np.sqrt(np.maximum(np.square(centred, out=centred).sum(axis=0) - drift, 0) / rows)
    return np.where(spread <= rows * np.finfo(float).eps * np.abs(means), 1.0, spread)
