"""The data that a Python caller brings."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from attrs import evolve

from valdsl.arrays import Array, Features
from valdsl.data.assembly import assemble
from valdsl.data.columns import Column, Parts, read_parts, row_number
from valdsl.data.containers import as_features, as_role, offsets_of
from valdsl.data.dataset import Dataset
from valdsl.data.marked import as_marked
from valdsl.data.selection import named_roles, select
from valdsl.data.sources import DataSource, Table
from valdsl.diagnostics import counted, error, listed

_PARAMETERS = {"target": "y", "group": "groups", "time": "time", "weight": "weights"}
_NO_ROLES = Table()


class FrameColumns:
    """A caller's frame, whose features keep their names and types."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self._frame = frame
        self.names = [str(name) for name in frame.columns]

    def read(self, position: int, role: str) -> Array:
        return as_role(self._frame.iloc[:, position], role, self.names[position])

    def features(self, positions: Sequence[int]) -> Features:
        return self._frame if positions == list(range(len(self.names))) else self._frame.iloc[:, positions]

    def offsets(self, position: int) -> Array | None:
        return offsets_of(self._frame.iloc[:, position])

    def where(self, row: int) -> str:
        return row_number(row)


def from_memory(
    X: Any,
    y: Any = None,
    *,
    groups: Any = None,
    time: Any = None,
    weights: Any = None,
    roles: DataSource | None = None,
    design_columns: Sequence[str] = (),
    pairwise: bool = False,
) -> Dataset:
    """Each role is an array or the name of a frame's column. A `pairwise` X is a square kernel."""
    source = _NO_ROLES if roles is None else roles
    passed = {"target": y, "group": groups, "time": time, "weight": weights}
    passed = {role: value for role, value in passed.items() if value is not None}
    _refuse_roles_set_twice(passed, source)
    if named := {role: value for role, value in passed.items() if isinstance(value, str)}:
        source = evolve(source, **named)  # type: ignore[arg-type]
    arrays = {role: value for role, value in passed.items() if role not in named}
    _check_indexes({"X": X} | {_PARAMETERS[role]: value for role, value in arrays.items()})

    X = as_marked(as_features(X), source) if isinstance(source, Table) else as_features(X)
    parts = _parts(X, source, design_columns)
    size = parts.X.shape[0]
    if pairwise and parts.X.shape != (size, size):
        message = f"a precomputed kernel must be square, but `X` has the shape {parts.X.shape}"
        raise error("bad-data", message, "pass the kernel between all rows; it is cut for each split")
    columns = {role: [_column(role, value, size)] for role, value in arrays.items()}
    if "time" in arrays:
        parts = parts._replace(utc_offsets=offsets_of(time))
    dataset = assemble(parts._replace(roles={**parts.roles, **columns}), source, row_number, pairwise)
    if isinstance(parts.X, pd.DataFrame) and "target" in arrays:
        _refuse_target_among_features(y, parts.X)
    return (
        evolve(dataset, column_names=tuple(map(str, X.columns))) if isinstance(X, pd.DataFrame) else dataset
    )


def _parts(X: Features, source: DataSource, design_columns: Sequence[str]) -> Parts:
    wanted = [name for names in named_roles(source).values() for name in names]
    wanted += [*design_columns, *(source.features or ()), *source.drop]
    if not wanted:
        return Parts(X, {})
    if not isinstance(X, pd.DataFrame):
        message = f"`X` has no column names, so {listed(wanted)} cannot be found"
        raise error("bad-argument", message, "pass a pandas or Polars frame", source.at())
    columns = FrameColumns(X)
    return read_parts(columns, select(columns.names, source, design_columns), source)


def _column(role: str, value: Any, size: int) -> Column:
    parameter = _PARAMETERS[role]
    values = as_role(value, role, parameter)
    if len(values) != size:
        message = f"`X` has {counted(size, 'row')}, but `{parameter}` has {len(values):,}"
        raise error("bad-data", message, "pass one value for each row")
    name = getattr(value, "name", None)
    return Column(name if isinstance(name, str) and name else role, values)


def _refuse_roles_set_twice(passed: dict[str, Any], source: DataSource) -> None:
    for role, value in passed.items():
        if getattr(source, role) is not None and not (
            isinstance(value, str) and getattr(source, role) in (value, (value,))
        ):
            message = f"the {role} is given twice: by `{role}=` in the spec, and as `{_PARAMETERS[role]}`"
            raise error("bad-argument", message, "leave one of them out", source.at(role))


def _refuse_target_among_features(y: Any, X: pd.DataFrame) -> None:
    if isinstance(y, pd.Series) and isinstance(y.name, str) and y.name in X.columns and y.equals(X[y.name]):
        message = f"the target `{y.name}` is also a column of `X`"
        raise error("target-leak", message, f'pass its name instead, as `y="{y.name}"`')


def _check_indexes(inputs: dict[str, Any]) -> None:
    """Rows are paired by position, which pandas users do not expect where the labels differ."""
    indexes = [(name, v.index) for name, v in inputs.items() if isinstance(v, pd.Series | pd.DataFrame)]
    for name, index in indexes[1:]:
        first_name, first = indexes[0]
        if len(index) == len(first) and not index.equals(first):
            unequal = np.array([a != b for a, b in zip(first.map(repr), index.map(repr), strict=True)])
            row = int(unequal.argmax())
            raise error(
                "bad-data",
                f"the indexes of `{first_name}` and `{name}` disagree: "
                f"{row_number(row)} is `{first[row]}` in one and `{index[row]}` in the other",
                f"align them with `{name}.loc[{first_name}.index]`, or pass `{name}.to_numpy()`",
            )
