"""`StandardScaler` on finite floats.

Before: the scaler checks the same rows three times, which takes ten times as long as its arithmetic.
After: the same arithmetic in the same order, and so the same digits.
"""

from collections.abc import Hashable, Iterator, Sequence, Set

import numpy as np

from valdsl.arrays import Array
from valdsl.fitting.fold import Fold, RawFold
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Sweep
from valdsl.optimizer.summed import as_matrix

_EPSILON = np.finfo(float).eps


class StandardiseDirectly(Sweep):
    name = "standardise directly"
    predicts = False
    least = 1

    def family(self, step: Step) -> Hashable | None:
        return True if step.known_as == "StandardScaler" and not step.changed else None

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Fold]:
        # Working in place on copies of its own, it never holds the training rows twice.
        work = _own_floats(fold, "train")
        if work is None:
            return
        rows = len(work)
        means = work.sum(axis=0) / rows
        work -= means
        drift = work.sum(axis=0)
        variances = (np.square(work, out=work).sum(axis=0) - drift**2 / rows) / rows
        del work
        is_constant = variances <= rows * _EPSILON * variances + (rows * means * _EPSILON) ** 2
        scales = np.sqrt(np.where(is_constant, 1.0, variances))
        sides = [side for name in ("train", "asked") if (side := _own_floats(fold, name)) is not None]
        for side in sides:
            side -= means
            side /= scales
        if len(sides) == 2:
            yield fold.transformed(*sides)


def _own_floats(fold: Fold, side: str) -> Array | None:
    is_raw = isinstance(fold, RawFold) and isinstance(fold.table.X, np.ndarray)
    X = as_matrix(getattr(fold.copy() if is_raw else fold, side))
    return None if X is None else X.astype(float, copy=not is_raw)
