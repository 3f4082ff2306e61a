"""`valdsl splits`: the splits as CSV, a side at a time."""

import re
from collections.abc import Iterator

import numpy as np

from valdsl.arrays import Array
from valdsl.binding import Bound
from valdsl.binding.scheme import ALL_ROWS
from valdsl.designs import Splits
from valdsl.designs.from_file.listing import ALL
from valdsl.designs.from_file.names import as_text
from valdsl.diagnostics import error

# A spreadsheet may also start a new cell at a semicolon or a tab.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def splits_as_csv(bound: Bound, inner: bool) -> Iterator[str]:
    if inner and not bound.plan.nested:
        raise error("bad-argument", "only a `nested` plan has inner splits", "leave out `--inner`")
    several = len(bound.experiments) > 1
    yield "dataset," * several + "split," + "inner," * inner + "role,row\n"
    for experiment in bound.experiments:
        start = f"{_cells(np.array([experiment.name]))[0]}," * several
        names, scheme = _cells(experiment.dataset.row_names), experiment.scheme
        yield from _lines(scheme.outer, names, start, "," * inner)
        for level in experiment.inner_levels if inner else ():
            yield from _lines(scheme.at(level), names, f"{start}{ALL if level == ALL_ROWS else level},", "")


def _cells(names: Array) -> Array:
    if names.dtype.kind in "iu":
        return np.array(list(map(str, names.tolist())), dtype=object)
    texts = as_text(names.tolist())
    quoted = ['"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text for text in texts]
    return np.array(quoted, dtype=object)


def _lines(splits: Splits, names: Array, before: str, after: str) -> Iterator[str]:
    roles = ("train", "validate", "test") if splits.shape.reserve else ("train", "test")
    for number, split in enumerate(splits):
        for role, rows in zip(roles, split, strict=False):
            start = f"{before}{number},{after}{role},"
            yield start + f"\n{start}".join(names[rows].tolist()) + "\n"
