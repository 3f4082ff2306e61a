"""Finds copies of rows that the splits would separate."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd
from scipy import sparse

from valdsl.arrays import Array
from valdsl.binding.checks.columns import columns_of
from valdsl.binding.experiment import Experiment
from valdsl.diagnostics import Diagnostic

# Fewer copies cannot move a score by much, and a few coarse columns repeat by chance alone.
_LEAST_SHARE, _TIMES_CHANCE = 0.01, 10
_SPLITS_TRIED = 200


def no_copies_on_both_sides(experiment: Experiment) -> Iterator[Diagnostic]:
    splits, kinds = experiment.scheme.outer, _kinds_of_rows(experiment)
    if kinds is None or splits.shape.kind == "resubstitution":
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
                "remove the copies, or keep them together with `group=`",
                experiment.data_span or experiment.plan.design.at(),
            )
            return


def _kinds_of_rows(experiment: Experiment) -> Array | None:
    """A code that equal rows share; None as soon as too few can be equal."""
    X, size = experiment.dataset.X, len(experiment.dataset)
    if sparse.issparse(X):
        columns: Iterator[Array] = iter([X @ np.random.default_rng(0).random(X.shape[1])])
    elif X.ndim > 2:
        return None
    else:
        columns = (values for values, _ in columns_of(X))
    # A sum over a sparse row, or a whole document, stands for many columns.
    kinds, chance = np.zeros(size, dtype=np.int64), 0.0 if sparse.issparse(X) or X.ndim == 1 else 1.0
    for values in chain([experiment.target.values], columns):
        codes, levels = pd.factorize(values, use_na_sentinel=False)
        kinds, distinct = pd.factorize(kinds * len(levels) + codes)
        if size - len(distinct) < _LEAST_SHARE * size:
            return None
        chance *= _share_of_equal_pairs(codes)
    return kinds if _share_of_equal_pairs(kinds) > _TIMES_CHANCE * chance else None


def _share_of_equal_pairs(codes: Array) -> float:
    counts = np.bincount(codes).astype(float)
    return float(counts @ (counts - 1) / (len(codes) * (len(codes) - 1)))
