"""What the caller brings, and the tables that it and the spec make together."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from valdsl.compiler import Plan
from valdsl.data import Dataset, DataSource, Table, from_memory, load
from valdsl.diagnostics import error


@frozen(kw_only=True, eq=False)
class Inputs:
    """`X` is a table in memory or a file's path. A role is an array or the name of a column."""

    X: Any = None
    y: Any = None
    groups: Any = None
    time: Any = None
    weights: Any = None
    # None leaves out even the registered models, where only the splits matter.
    models: Mapping[str, object] | None = field(factory=dict)

    @property
    def roles(self) -> dict[str, Any]:
        passed = {"target": self.y, "group": self.groups, "time": self.time, "weight": self.weights}
        return {role: value for role, value in passed.items() if value is not None}


def has_data(plan: Plan, inputs: Inputs) -> bool:
    located = [not isinstance(source, Table) or source.path for source in plan.data.values()]
    return inputs.X is not None or (bool(located) and all(located))


def loaders(plan: Plan, inputs: Inputs, pairwise: bool) -> dict[str, Callable[[], Dataset]]:
    """One for each data set, by name. The caller's table takes the place of the spec's."""
    if not has_data(plan, inputs):
        raise error(
            "bad-argument",
            "there is no table to run the plan on",
            'write `data table("file.csv", target=COLUMN)`, give `--data FILE`, or pass `X` and `y`',
            next((source.at() for source in plan.data.values()), None),
        )
    columns = tuple(dict.fromkeys(column for design in plan.designs for column in design.columns))
    if inputs.X is None:
        return {name: partial(load, _with_roles(each, inputs), columns) for name, each in plan.data.items()}
    if len(plan.data) > 1:
        hint = "give each `table` its path in the spec"
        raise error(
            "bad-argument", "the spec has several data sets, so one table cannot stand for them", hint
        )
    table = next((source for source in plan.data.values() if isinstance(source, Table)), Table())
    if isinstance(inputs.X, str | os.PathLike):
        table = evolve(table, path=os.fspath(inputs.X), folder=Path())
        return {"": partial(load, _with_roles(table, inputs), columns)}
    roles = {"groups": inputs.groups, "time": inputs.time, "weights": inputs.weights}
    return {
        "": partial(
            from_memory, inputs.X, inputs.y, **roles, roles=table, design_columns=columns, pairwise=pairwise
        )
    }


def _with_roles(source: DataSource, inputs: Inputs) -> DataSource:
    for role, column in inputs.roles.items():
        if not isinstance(column, str):
            hint = "name a column, or pass the table as `X` too"
            raise error("bad-argument", f"the {role} of a table in a file cannot be an array", hint)
        value = (column,) if role == "group" else column
        if getattr(source, role) not in (None, value):
            message = f"the {role} is given twice: by the spec, and as `{column}` by the caller"
            raise error("bad-argument", message, "leave one of them out", source.at(role))
        source = evolve(source, **{role: value})  # type: ignore[arg-type]
    return source
