"""What the shortcuts from sums have in common: centred rows, an optional scaler, and their guards."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence, Set
from functools import lru_cache

import numpy as np

from valdsl.arrays import Array, Features
from valdsl.designs import Splits
from valdsl.fitting.fold import Table, is_frame_of_numbers
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Batch, Chain, Shortcut

# How many times larger than one rounding error the error of an answer may be, at worst.
MOST_AMPLIFICATION = 1e7
# Further from 0 than this many standard deviations, an estimator's own rounding decides the ninth digit.
_MOST_OFFSET = 1e5
_CELLS_AT_ONCE, _CENTRE_ROWS = 2**18, 101

Server = Callable[[Sequence[int]], Batch]


class SummedShortcut(Shortcut):
    """For a last step alone, or after `StandardScaler` or, where that is the same thing, `Prepare`."""

    def family(self, chain: Chain, table: Table) -> Hashable | None:
        *before, last = chain
        if len(before) > 1 or (own := self._own_family(last, table)) is None:
            return None
        if before and not (_is_scaler(before[0]) or before[0].known_as == "Prepare"):
            return None
        return None if matrix_of(table) is None else (own, is_scaled(chain))

    def run(
        self,
        chains: Sequence[Chain],
        table: Table,
        splits: Splits,
        numbers: Sequence[int],
        reads: Set[Output],
    ) -> Batch:
        # Tasks for one set of splits share its total.
        servers = table.derived(self, lambda: lru_cache(maxsize=2)(lambda *key: self._server(table, *key)))
        serve, at_once = (
            servers(tuple(chains), splits, reads),
            max(8, _CELLS_AT_ONCE // self._cells(chains, table)),
        )
        batches = [serve(numbers[start : start + at_once]) for start in range(0, len(numbers), at_once)]
        return batches[0] if len(batches) == 1 else _joined(batches)

    @abstractmethod
    def _own_family(self, last: Step, table: Table) -> Hashable | None: ...

    @abstractmethod
    def _cells(self, chains: Sequence[Chain], table: Table) -> int:
        """About how many numbers are held for each split."""

    @abstractmethod
    def _server(
        self, table: Table, chains: Sequence[Chain], splits: Splits, reads: Set[Output]
    ) -> Server: ...


def _joined(batches: Sequence[Batch]) -> Batch:
    outputs = {
        name: np.concatenate([each.outputs[name] for each in batches], axis=1) for name in batches[0].outputs
    }
    return Batch(outputs, np.concatenate([each.served for each in batches], axis=1))


def _is_scaler(step: Step) -> bool:
    return step.known_as == "StandardScaler" and step.is_valid


def is_scaled(chain: Chain) -> bool:
    return len(chain) > 1 and bool(chain[0].parameters.get("with_std", True))


def matrix_of(table: Table) -> Array | None:
    return table.derived("matrix", lambda: as_matrix(table.X))


def as_matrix(X: Features) -> Array | None:
    """The features, if scikit-learn would compute with them as finite 64-bit floats."""
    X = X.to_numpy() if is_frame_of_numbers(X) else X
    if not (type(X) is np.ndarray and X.ndim == 2 and X.dtype in (np.float64, np.int64)):
        return None
    with np.errstate(all="ignore"):
        return X if np.isfinite(X.sum()) else None


def centre_of(values: Array, rows: Array) -> Array:
    """One of each column's own values, near its middle, so that a constant column becomes exactly 0."""
    sample = np.sort(values[rows[:: max(1, len(rows) // _CENTRE_ROWS)]], axis=0)
    return np.asarray(sample[len(sample) // 2], dtype=float)


def lost_digits(gross_squares: Array, scatter: Array, means: Array, count: Array) -> Array:
    """The factor by which cancellation has magnified rounding, at worst over the last axis.

    It is infinite where a column is constant only in these rows, or lies too far from 0.
    """
    is_sound = (scatter > 0) & (np.square(means) * count <= _MOST_OFFSET**2 * scatter)
    factors = np.where(gross_squares == 0, 1.0, np.where(is_sound, gross_squares / scatter, np.inf))
    return np.asarray(factors.max(axis=-1))


def by_split(flags: Array, sets: Sequence[Array]) -> Array:
    """Whether any entry of each set is flagged: [..., entries] to [..., sets]."""
    return np.logical_or.reduceat(flags, np.cumsum([0, *map(len, sets[:-1])]), axis=-1)


def set_of_entry(sets: Sequence[Array]) -> Array:
    return np.repeat(np.arange(len(sets)), list(map(len, sets)))
