"""What the values of each role must be."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from numbers import Real

import numpy as np
import pandas as pd

from valdsl.arrays import Array
from valdsl.data.columns import Column
from valdsl.data.sources import DataSource
from valdsl.diagnostics import Diagnostic, ValdslError

# The rows at fault, what is wrong (`{}` stands for the first one's value), and what to do.
Rule = tuple[Array, str, str]


def gaps(values: Array) -> Array:
    return np.isnan(values) if values.dtype.kind == "f" else np.asarray(pd.isna(values))


def check_roles(
    roles: Mapping[str, Sequence[Column]], source: DataSource, where: Callable[[int], str]
) -> None:
    """Raises the first broken rule of every column."""
    found = []
    for role, columns in roles.items():
        for name, values in columns:
            for wrong, problem, hint in _rules(role, values):
                if count := np.count_nonzero(wrong):
                    row = int(wrong.argmax())
                    message = f"{where(row)}, column `{name}`: {problem.format(values[row])}"
                    more = f" (the first of {count:,} such rows)" if count > 1 else ""
                    found.append(Diagnostic("bad-data", message + more, hint, source.at(role)))
                    break
    if found:
        raise ValdslError(*found)


def _rules(role: str, values: Array) -> Iterator[Rule]:
    kind = values.dtype.kind
    if role != "target":
        what = "value that the design needs" if role == "design" else role
        yield gaps(values), f"the {what} is missing", "fill it in, or leave such rows out with `missing=drop`"
    if kind == "f":
        yield np.isinf(values), f"the {role} is `{{}}`", "write a finite number, or leave the cell empty"
    if role == "target" and kind == "O" and pd.api.types.infer_dtype(values) != "string":
        odd = np.array([not isinstance(value, str) for value in values])
        yield odd, "the target `{}` is not text", "make the labels all text or all numbers"
    if role == "id":
        yield (
            pd.Index(values).duplicated(),
            "the id `{}` is used twice",
            "rows that share a value are a `group=`",
        )
    if role == "weight":
        if kind not in "biuf":
            odd = np.array([not isinstance(value, Real) for value in values])
            yield odd, "the weight `{}` is not a number", "weights are numbers from 0"
        yield values < 0, "the weight `{}` is negative", "weights are numbers from 0"
        yield np.full(len(values), not values.any()), "every weight is 0", "give some rows a weight above 0"
