"""From the columns in use to a `Dataset`: rows dropped, checked and sorted."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from valdsl.arrays import Array, Features
from valdsl.data.columns import Column, Parts
from valdsl.data.dataset import Dataset
from valdsl.data.labels import find_label, number_labels
from valdsl.data.role_checks import check_roles, gaps
from valdsl.data.rows import rows_with_gaps, take_rows
from valdsl.data.sources import DataSource
from valdsl.diagnostics import Diagnostic, counted, error, listed


def assemble(
    parts: Parts, source: DataSource, where: Callable[[int], str], pairwise: bool = False
) -> Dataset:
    if "target" not in parts.roles:
        hint = "name its column with `target=`, or pass `y`"
        raise error("bad-argument", "nothing says what is to be predicted", hint, source.at())
    size = parts.X.shape[0]
    rows, notes = _kept_rows(parts, source, pairwise)

    def kept(column: Column, role: str) -> Column:
        values = column.values if len(rows) == size else column.values[rows]
        return Column(column.name, _narrow(values, role))

    roles = {role: [kept(column, role) for column in columns] for role, columns in parts.roles.items()}
    design = [kept(column, "design") for column in parts.design]
    check_roles({**roles, "design": design}, source, lambda row: where(int(rows[row])))

    order: Array | slice = slice(None)
    row_names = rows
    if "id" in roles:
        ranks, row_names = number_labels(roles["id"][0].values)
        order = np.argsort(ranks)
    X = parts.X
    if "id" in roles or len(rows) < size:
        X = take_rows(X, rows[order])
        if pairwise:
            X = X.take(rows[order], axis=1) if isinstance(X, pd.DataFrame) else X[:, rows[order]]

    values = {role: columns[0].values[order] for role, columns in roles.items()}
    groups, group_names = _number_groups(roles["group"]) if "group" in roles else (None, None)
    return Dataset(
        X=X,
        y=values["target"],
        target_name=roles["target"][0].name,
        positive=None if source.positive is None else _positive(roles["target"][0], source),
        groups=None if groups is None else groups[order],
        group_names=group_names,
        time=values.get("time"),
        utc_offsets=None if parts.utc_offsets is None else _filled(parts.utc_offsets[rows[order]]),
        weights=values["weight"].astype(float) if "weight" in values else None,
        row_names=row_names,
        design_columns={column.name: column.values[order] for column in design},
        notes=notes,
    )


def _kept_rows(parts: Parts, source: DataSource, pairwise: bool) -> tuple[Array, tuple[Diagnostic, ...]]:
    [target] = parts.roles["target"]
    size = len(target.values)
    if not size:
        raise error("bad-data", "the table has no rows", "give it some data", source.at("path"))
    dropped = gaps(target.values)
    counts = {f"without a value of `{target.name}`": np.count_nonzero(dropped)}
    if source.missing == "drop":
        others = [column for columns in (*parts.roles.values(), parts.design) for column in columns]
        incomplete = np.any([gaps(column.values) for column in others], axis=0)
        if not pairwise:  # one missing row of a kernel leaves a gap in every other
            incomplete |= rows_with_gaps(parts.X)
        counts["with a missing cell" + _worst_column(parts.X)] = np.count_nonzero(incomplete & ~dropped)
        dropped = incomplete
    if not any(counts.values()):
        return np.arange(size), ()
    rows = np.flatnonzero(~dropped)
    reasons = " and ".join(f"{count:,} {reason}" for reason, count in counts.items() if count)
    message = f"left out {size - len(rows):,} of {counted(size, 'row')}: {reasons}"
    span = source.at("missing" if source.missing == "drop" else "target")
    if not len(rows):
        raise error(
            "bad-data", message, "fill in the target, or `drop=` the columns that have the gaps", span
        )
    return rows, (Diagnostic("rows-dropped", message, None, span),)


def _filled(offsets: Array) -> Array:
    """A time that names no offset was read as UTC."""
    return np.where(np.isnat(offsets), np.timedelta64(0, "us"), offsets).astype("timedelta64[us]")


def _worst_column(X: Features) -> str:
    counts = X.isna().sum() if isinstance(X, pd.DataFrame) else None
    return f" (`{counts.idxmax()}` lacks {counts.max():,})" if counts is not None and counts.any() else ""


def _narrow(values: Array, role: str) -> Array:
    """Numbers and booleans that were held as objects only because of their gaps."""
    if values.dtype.kind != "O" or isinstance(values[0], str):
        return values
    if role in ("target", "weight") and pd.api.types.infer_dtype(values, skipna=False) == "decimal":
        return values.astype(float)
    return np.asarray(pd.Series(values, dtype=object).infer_objects())


def _number_groups(columns: Sequence[Column]) -> tuple[Array, Array]:
    numbered = [number_labels(column.values) for column in columns]
    if len(numbered) == 1:
        return numbered[0]
    found, codes = np.unique(np.column_stack([codes for codes, _ in numbered]), axis=0, return_inverse=True)
    labels = zip(*(names[found[:, at]] for at, (_, names) in enumerate(numbered)), strict=True)
    return codes.ravel(), np.array([", ".join(map(str, label)) for label in labels], dtype=object)


def _positive(target: Column, source: DataSource) -> object:
    labels = sorted(pd.unique(target.values).tolist())
    if (label := find_label(source.positive, labels)) is None:
        message = f"`{source.positive}` is not a value of `{target.name}`"
        raise error("bad-argument", message, f"choose from {listed(labels, 'or')}", source.at("positive"))
    return label
