"""What a file of splits says, before it is held against any table."""

import hashlib
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from attrs import define, field

from valdsl.arrays import Array
from valdsl.designs.from_file.lines import folder_of, read_lines, whole_numbers
from valdsl.designs.from_file.names import positions_of
from valdsl.diagnostics import Span, did_you_mean, error

# In the column `split`, marks the inner splits that tune on all rows.
ALL = "all"


class Sides(NamedTuple):
    """The rows that have each role in one split."""

    train: Array
    validate: Array
    test: Array
    unused: Array


@define(eq=False)
class Listing:
    # The distinct names of rows, which `Sides` index.
    names: Array
    # By data set and level: None for the outer splits, or the outer split that inner ones divide (-1 is all).
    levels: Mapping[tuple[str, int | None], list[Sides]]
    digest: str
    _placed: tuple[Array, Array] | None = field(default=None, init=False)

    def positions(self, table_names: Array) -> Array:
        """Of `names` in a table, or -1."""
        if self._placed is None or self._placed[0] is not table_names:
            self._placed = table_names, positions_of(self.names, table_names)
        return self._placed[1]


def read_listing(path: str, span: Span | None) -> Listing:
    texts = ("row", "role", "dataset", "inner")
    lines = read_lines(path, folder_of(span), span, ("split", "role", "row"), texts)
    rows, names = pd.factorize(lines["row"])
    role_codes, roles = pd.factorize(lines["role"])
    if unknown := [role for role in roles if role.lower() not in Sides._fields]:
        raise error(
            "bad-data", f"`{path}` has the role `{unknown[0]}`", did_you_mean(unknown[0], Sides._fields), span
        )
    role = np.array([Sides._fields.index(each.lower()) for each in roles])[role_codes]
    sets, set_names = pd.factorize(lines["dataset"]) if "dataset" in lines else (0 * rows, [""])
    split = whole_numbers(lines["split"], path, span, [ALL] * ("inner" in lines))
    inner = (
        whole_numbers(lines["inner"], path, span, ["", "NA"]).clip(-1) if "inner" in lines else 0 * rows - 1
    )

    keys = np.stack([sets, np.where(inner < 0, -2, split), np.where(inner < 0, split, inner)])
    order = np.lexsort((role, *keys[::-1]))  # stable: the order of training rows changes a forest
    keys, rows, role = keys[:, order], rows[order], role[order]
    starts = np.flatnonzero(np.diff(keys, prepend=-9, append=-9).any(axis=0)).tolist()
    numbered: dict[tuple[str, int | None], dict[int, Sides]] = {}
    for start, end in pairwise(starts):
        data_set, level, number = keys[:, start].tolist()
        sides = Sides(*np.split(rows[start:end], np.searchsorted(role[start:end], [1, 2, 3])))
        numbered.setdefault((set_names[data_set], None if level == -2 else level), {})[number] = sides
    for numbers in numbered.values():
        first = int(min(numbers) > 0)
        if gaps := set(range(first, first + len(numbers))) - numbers.keys():
            message = f"`{path}` has a split {max(numbers)}, but no split {min(gaps)}"
            raise error("bad-data", message, "number splits from 0, without gaps", span)
    levels = {key: list(numbers.values()) for key, numbers in numbered.items()}
    sizes = {key: [list(map(len, sides)) for sides in listed] for key, listed in levels.items()}
    content = repr((names.tolist(), sizes)).encode() + rows.tobytes()
    return Listing(np.asarray(names, dtype=object), levels, hashlib.sha256(content).hexdigest())
