"""The data that a spec names."""

from collections.abc import Sequence

import pandas as pd
from attrs import evolve

from valdsl.data.assembly import assemble
from valdsl.data.builtin import BuiltinColumns
from valdsl.data.columns import read_parts
from valdsl.data.dataset import Dataset
from valdsl.data.files import open_table
from valdsl.data.labels import whole_if_possible
from valdsl.data.selection import select
from valdsl.data.sources import Builtin, DataSource, Table
from valdsl.diagnostics import error


def load(source: DataSource, design_columns: Sequence[str] = ()) -> Dataset:
    """Read a file or a built-in set. `design_columns` are those that the design uses."""
    if isinstance(source, Builtin):
        return _load_builtin(evolve(source, target=source.target or "target"), design_columns)
    if not isinstance(source, Table):
        raise TypeError(f"not a source of data: {source!r}")
    columns = open_table(source, design_columns)
    if source.target is None:
        hint = f'name its column, as in `target="{columns.names[-1]}"`'
        raise error("bad-argument", "nothing says what is to be predicted", hint, source.at())
    selection = select(columns.names, source, design_columns)
    dataset = assemble(read_parts(columns, selection, source), source, columns.where)
    if dataset.notes:
        dataset = _without_traces_of_gaps(dataset)
    return evolve(dataset, notes=columns.notes + dataset.notes, column_names=tuple(columns.names))


def _without_traces_of_gaps(dataset: Dataset) -> Dataset:
    """The types that the columns would have in a file that never had the dropped rows."""
    X = dataset.X.reset_index(drop=True)
    for name in X.columns[X.dtypes == "object"]:
        if pd.api.types.infer_dtype(X[name], skipna=False) == "boolean":
            X[name] = X[name].astype(bool)
    for name in X.columns[X.dtypes == "float64"]:
        if (values := whole_if_possible(X[name].to_numpy())).dtype.kind == "i":
            X[name] = values
    return evolve(
        dataset,
        X=X.copy(),  # in one block for each type, which is much faster to slice
        y=whole_if_possible(dataset.y),
        time=None if dataset.time is None else whole_if_possible(dataset.time),
        design_columns={name: whole_if_possible(values) for name, values in dataset.design_columns.items()},
    )


def _load_builtin(source: Builtin, design_columns: Sequence[str]) -> Dataset:
    columns = BuiltinColumns(source.which)
    selection = select(columns.names, source, design_columns)
    dataset = assemble(read_parts(columns, selection, source), source, columns.where)
    features = tuple(columns.names[at] for at in selection.features)
    return evolve(dataset, feature_names=features, column_names=tuple(columns.names))


def read_frame(table: Table, text_columns: Sequence[str] = ()) -> pd.DataFrame:
    """Every named column of a file, typed. Those of `text_columns` that it has stay as they are written."""
    return open_table(table, text_columns).frame(text_columns)
