"""The `Keep` step."""

from collections.abc import Hashable, Sequence
from numbers import Integral
from typing import Any, Self

import numpy as np

from valdsl.arrays import Array, Features
from valdsl.diagnostics import counted, did_you_mean, error, listed
from valdsl.models.steps.base import Step, is_frame
from valdsl.models.steps.selector import dense


class Keep(Step):
    """Picks columns, by name or by position from 0.

    With `documents`, the one column picked is handed on as a list of texts, as a vectoriser takes them.
    `columns=None` picks all.
    """

    def __init__(self, columns: Sequence[str | int] | None, documents: bool = False) -> None:
        self.columns = columns
        self.documents = documents

    def fit(self, X: Features, y: object = None) -> Self:
        columns = self.columns
        self._require(
            "columns",
            columns is None
            or (isinstance(columns, list | tuple) and bool(columns) and _all_columns(columns)),
            "one or more column names or positions",
        )
        self._require("documents", isinstance(self.documents, bool), "true or false")
        X = self._learn_columns(X)
        self.kept_ = self.positions_in(X.columns.tolist() if is_frame(X) else range(X.shape[1]))
        return self

    def positions_in(self, names: Sequence[Hashable]) -> list[int]:
        """Where the picked columns stand among these. Raises `ValdslError` if that is not clear."""
        wanted = range(len(names)) if self.columns is None else self.columns
        positions = [_position(column, names) for column in wanted]
        if len(set(positions)) < len(positions):
            twice = next(names[position] for position in positions if positions.count(position) > 1)
            raise error("bad-argument", f"`Keep` picks the column `{twice}` twice", "name it once")
        if self.documents and len(positions) != 1:
            raise error(
                "bad-data",
                f"a vectoriser takes one column of text, but gets {listed(names[at] for at in positions)}",
                "put `Keep(column)` before it; `Union` joins several such pipelines",
            )
        return positions

    def transform(self, X: Features) -> Features:
        X = self._same_columns(X)
        picked = X.iloc[:, self.kept_] if is_frame(X) else X[:, self.kept_]
        return _documents(dense(picked)[:, 0]) if self.documents else picked

    def get_feature_names_out(self, input_features: Sequence[str] | None = None) -> Array:
        return self._names_in(input_features)[self.kept_]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = tags.input_tags.string = True
        return tags


def _all_columns(columns: Sequence[object]) -> bool:
    return all(isinstance(column, str | Integral) and not isinstance(column, bool) for column in columns)


def _position(column: str | int, names: Sequence[Hashable]) -> int:
    if not isinstance(column, str):
        if 0 <= column < len(names):
            return int(column)
        message = f"`Keep` gets {counted(len(names), 'column')}, so there is none at position {column}"
        raise error("bad-argument", message, "positions count from 0; quote a name that is a number")
    texts = {position: name for position, name in enumerate(names) if isinstance(name, str)}
    folded = column.strip().casefold()
    found = [position for position, name in texts.items() if name == column] or [
        position for position, name in texts.items() if name.strip().casefold() == folded
    ]
    if len(found) > 1:
        message = f"`{column}` could be the column {listed((names[position] for position in found), 'or')}"
        raise error("bad-argument", message, "write the name exactly, in quotes")
    if not found:
        unnamed = "the columns have no names here: put `Keep` first, or give positions such as `Keep(0, 1)`"
        hint = did_you_mean(column, texts.values()) or unnamed
        raise error("unknown-name", f"`Keep` gets no feature column `{column}`", hint)
    return found[0]


def _documents(column: Array) -> Array:
    """A missing cell is an empty document."""
    from pandas import isna

    texts = ["" if gap else str(cell) for cell, gap in zip(column, isna(column), strict=True)]
    return np.array(texts, dtype=object)
