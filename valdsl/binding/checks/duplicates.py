"""Finds copies of rows that the splits would separate."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd
from scipy import sparse

from valdsl.arrays import Array, Features
from valdsl.binding.checks.columns import columns_of
from valdsl.binding.experiment import Experiment
from valdsl.data import take_rows
from valdsl.diagnostics import Diagnostic

# Fewer copies cannot move a score by much, and a few coarse columns repeat by chance alone.
_LEAST_SHARE, _TIMES_CHANCE = 0.01, 10
_SPLITS_TRIED = 200


def no_copies_on_both_sides(experiment: Experiment) -> Iterator[Diagnostic]:
    splits, X, y = experiment.scheme.outer, experiment.dataset.X, experiment.target.values
    if splits.shape.kind == "resubstitution" or X.ndim > 2 or _sample_has_no_copies(X, y):
        return
    kinds, chance = _kinds_of_rows(X, y, _LEAST_SHARE * len(y))
    if kinds is None or _share_of_equal_pairs(kinds) <= _TIMES_CHANCE * chance:
        return
    for number in np.unique(np.linspace(0, splits.size - 1, _SPLITS_TRIED).astype(int)):
        train, test, _ = splits[int(number)]
        if (repeated := np.isin(kinds[test], kinds[train])).any():
            row = test[repeated.argmax()]
            pair = experiment.dataset.row_names[sorted([row, train[np.argmax(kinds[train] == kinds[row])]])]
            yield Diagnostic(
                "duplicate-rows",
                f"{len(kinds) - kinds.max() - 1:,} of {len(kinds):,} rows repeat another, and copies stand "
                f"on both sides of a split, such as the rows {pair[0]} and {pair[1]}",
                "if they record the same case, remove the copies, or keep them together with `group=`",
                experiment.data_span or experiment.plan.design.at(),
            )
            return


def _sample_has_no_copies(X: Features, y: Array) -> bool:
    """Spares a large table a full pass. If there are enough copies, the sample expects 20 pairs."""
    size = int(np.sqrt(20 * len(y) / _LEAST_SHARE))
    if size > len(y) / 4:
        return False
    rows = np.sort(np.random.default_rng(0).choice(len(y), size, replace=False))
    return _kinds_of_rows(take_rows(X, rows), y[rows], 1)[0] is None


def _kinds_of_rows(X: Features, y: Array, least: float) -> tuple[Array | None, float]:
    """A code that equal rows share, or None if too few repeat; and the chance that two rows are equal."""
    if sparse.issparse(X):
        columns: Iterator[Array] = iter([X @ np.random.default_rng(0).random(X.shape[1])])
    else:
        columns = (values for values, _ in columns_of(X))
    # A sum over a sparse row, or a whole document, stands for many columns.
    kinds, chance = np.zeros(len(y), dtype=np.int64), 0.0 if sparse.issparse(X) or X.ndim == 1 else 1.0
    for values in chain([y], columns):
        codes, levels = pd.factorize(values, use_na_sentinel=False)
        kinds, distinct = pd.factorize(kinds * len(levels) + codes)
        if len(y) - len(distinct) < least:
            return None, chance
        chance *= _share_of_equal_pairs(codes)
    return kinds, chance


def _share_of_equal_pairs(codes: Array) -> float:
    counts = np.bincount(codes).astype(float)
    return float(counts @ (counts - 1) / (len(codes) * (len(codes) - 1)))
