"""A digest of which rows stand where. Locks keep it, so it must never change."""

import hashlib
from collections.abc import Iterable, Iterator

from valdsl.arrays import Array
from valdsl.designs.splits import Partitions, Splits, Windows


def splits_digest(levels: Iterable[Splits]) -> str:
    found = hashlib.sha256()
    for splits in levels:
        found.update(b"%d splits:" % splits.size)
        for rows in _arrays(splits):
            found.update(b"%d:" % rows.size + rows.astype("<i8").tobytes())
    return found.hexdigest()


def _arrays(splits: Splits) -> Iterator[Array]:
    """Training sets that follow from the rest are left out, or `loo` would take quadratic time."""
    if isinstance(splits, Partitions):
        yield splits.rows.positions
        yield from map(splits.test, range(splits.size))
    elif isinstance(splits, Windows):
        yield from (splits.ordered, splits.edges)
    else:
        yield from (side for split in splits for side in split if side is not None)
