"""`StandardScaler` on finite floats.

Before: the scaler checks the same rows three times, which takes ten times as long as its arithmetic.
After: the same arithmetic in the same order, and so the same digits.
"""

from collections.abc import Hashable, Iterator, Sequence, Set

import numpy as np

from valdsl.fitting.fold import Fold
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
        X, asked = as_matrix(fold.train), as_matrix(fold.asked)
        if X is None or asked is None:
            return
        X, rows = X.astype(float, copy=False), len(X)
        means = X.sum(axis=0) / rows
        work = X - means
        drift = work.sum(axis=0)
        variances = (np.square(work, out=work).sum(axis=0) - drift**2 / rows) / rows
        is_constant = variances <= rows * _EPSILON * variances + (rows * means * _EPSILON) ** 2
        scales = np.sqrt(np.where(is_constant, 1.0, variances))
        np.divide(np.subtract(X, means, out=work), scales, out=work)
        scaled = fold.transformed(work, (asked - means) / scales)
        del X, asked, work  # the unscaled rows may now be released
        yield scaled
