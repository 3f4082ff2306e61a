"""Lasso and elastic-net penalties.

Before: `Lasso(alpha={a, b, c})` runs coordinate descent over all rows three times.
After: each runs on one shared Gram matrix. Each still starts from zero: warm starts would stop elsewhere.
"""

from collections.abc import Hashable, Iterator, Sequence, Set

import numpy as np

from valdsl.fitting.answers import Answer, numbers
from valdsl.fitting.fold import Fold
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Sweep
from valdsl.optimizer.summed import MOST_AMPLIFICATION, as_matrix

_HARMLESS = {"alpha", "l1_ratio", "max_iter", "tol", "positive", "random_state"}
_ROWS_PER_FEATURE, _LEAST_TOLERANCE = 2, 1e-8


class ShareElasticNetGram(Sweep):
    name = "share the elastic net's Gram matrix"

    def family(self, step: Step) -> Hashable | None:
        if (
            step.known_as not in ("Lasso", "ElasticNet")
            or step.changed.keys() - _HARMLESS
            or not step.is_valid
        ):
            return None
        given = step.parameters
        # Without an L1 part, or with a tolerance near rounding, the two forms stop at different places.
        return (
            True
            if given["alpha"] * given.get("l1_ratio", 1) > 0 and given["tol"] >= _LEAST_TOLERANCE
            else None
        )

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Answer | None]:
        from sklearn.linear_model import enet_path

        X, asked = as_matrix(fold.train), as_matrix(fold.asked)
        if X is None or asked is None or len(X) < _ROWS_PER_FEATURE * X.shape[1]:
            return
        y = fold.y.astype(float)
        means, level = np.average(X, axis=0, weights=fold.weights), np.average(y, weights=fold.weights)
        X, y = X - means, y - level
        if fold.weights is not None:
            roots = np.sqrt(fold.weights / fold.weights.mean())
            X, y = X * roots[:, None], y * roots
        gram, cross = X.T @ X, X.T @ y
        if (np.square(means) * len(X) > MOST_AMPLIFICATION * np.diag(gram))[np.diag(gram) > 0].any():
            return
        for step in steps:
            given = {name: step.parameters[name] for name in ("max_iter", "tol", "positive")}
            given |= {"alphas": [step.parameters["alpha"]], "l1_ratio": step.parameters.get("l1_ratio", 1.0)}
            slopes = enet_path(X, y, precompute=gram, Xy=cross, check_input=False, **given)[1][:, 0]
            yield numbers(asked @ slopes + (level - means @ slopes))
