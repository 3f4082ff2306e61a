"""How rows are named in the files that other programs read and write."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

import numpy as np
import pandas as pd

from valdsl.arrays import Array

_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,4})?")
# Apostrophes in front are matched too, so that `=a` and `'=a` stay apart.
_FORMULA = re.compile(r"'*\s*[-=+@]")


def as_text(names: Iterable[object]) -> list[str]:
    """A name that a spreadsheet would run as a formula gets an apostrophe in front."""
    return [
        f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
        for text in map(str, names)
    ]


def positions_of(texts: Array, names: Array) -> Array:
    """Where each text stands among the names, or -1.

    R and spreadsheets may write `007` as `7` and `100000` as `1e+05`, which will do where only one name fits.
    """
    spellings = as_text(names.tolist())
    found: Array = pd.Index(spellings, dtype=object).get_indexer(pd.Index(texts, dtype=object))
    if (unknown := np.flatnonzero(found < 0)).size:
        meanings = list(map(_meaning, spellings))
        uses = Counter(meanings)
        places = {meaning: place for place, meaning in enumerate(meanings) if uses[meaning] == 1}
        found[unknown] = [places.get(_meaning(text), -1) for text in texts[unknown]]
    return found


def _meaning(text: str) -> object:
    text = text.removeprefix("'").strip()
    return Decimal(text) if _NUMBER.fullmatch(text) else text


def naming_hint(names: Array) -> str:
    if names.dtype.kind in "iu" and (np.diff(names) > 0).all() and names[0] == 0:
        return "without `id=`, a row is named by its position from 0; R counts from 1"
    return "name rows as `valdsl splits` does: by their `id`, or else by their position from 0"
