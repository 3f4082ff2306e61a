"""Values that name things: classes, groups and rows."""

import re
from collections.abc import Iterable
from decimal import Decimal

import numpy as np
import pandas as pd

from valdsl.arrays import Array

_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,4})?")
_TRUTHS = {"true": 1, "yes": 1, "false": 0, "no": 0}


def find_label(wanted: object, labels: Iterable[object]) -> object:
    """The label that `wanted` means, or `None`. If none is exact, `1`, `"1"` and `yes` agree."""
    labels = list(labels)
    for key in (str, _meaning):
        if len(fits := [label for label in labels if key(label) == key(wanted)]) == 1:
            return fits[0]
    return None


def _meaning(label: object) -> object:
    text = str(label).strip().casefold()
    return Decimal(text) if _NUMBER.fullmatch(text) else _TRUTHS.get(text, text)


def whole_if_possible(values: Array) -> Array:
    """`1.0` as `1`, where that holds for every value: the two differ only in how a table was saved."""
    if values.dtype.kind != "f":
        return values
    if not (values[:64] == np.rint(values[:64])).all() or not np.abs(values).max(initial=0) < np.float64(
        2**53
    ):
        return values
    whole = values.astype(np.int64)
    return whole if (whole == values).all() else values


def number_labels(values: Array) -> tuple[Array, Array]:
    """Codes from 0 and the sorted labels that they stand for. Texts that are all numbers sort as numbers."""
    if values.dtype.kind not in "OUST":
        names, codes = np.unique(whole_if_possible(values), return_inverse=True)
        return codes, names
    codes, names = pd.factorize(values.astype(object))
    texts = [str(name) for name in names]
    keys = [(Decimal(text), text) for text in texts] if all(map(_NUMBER.fullmatch, texts)) else texts
    order = np.array(sorted(range(len(keys)), key=keys.__getitem__), dtype=np.intp)
    return np.argsort(order)[codes], names[order]
