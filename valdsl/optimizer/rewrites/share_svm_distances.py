"""RBF support-vector machines.

Before: `SVC(C={...}, gamma={...})` computes its kernel anew for every pair of values.
After: one matrix of distances gives a kernel for each gamma, and that serves every C.
"""

import math
from collections.abc import Hashable, Iterator, Sequence, Set

import numpy as np
from scipy.linalg.blas import ddot

from valdsl.arrays import Array, Estimator
from valdsl.fitting.answers import Answer, classes, numbers
from valdsl.fitting.fold import Fold
from valdsl.fitting.steps import fit_predictor
from valdsl.metrics import Output
from valdsl.models.step import Step, with_parameters
from valdsl.optimizer.predict_once import ask_once
from valdsl.optimizer.rewrite import Sweep
from valdsl.optimizer.summed import as_matrix
from valdsl.optimizer.ties import has_close_rival

_MOST_CELLS = 30_000_000
_MOST_RECOMPUTED = 2000
_BLOCK_ROWS = 32
# libsvm computes only the rows of the kernel that it needs, which is cheaper for a few narrow fits.
_LEAST_WORK_PER_KERNEL = 150
_LEAST_MARGIN = 1e-9
_EPSILON = np.finfo(float).eps


class ShareSvmDistances(Sweep):
    name = "share SVM distances"

    def family(self, step: Step) -> Hashable | None:
        is_rbf = step.known_as in ("SVC", "SVR") and step.is_valid and step.parameters["kernel"] == "rbf"
        return step.kind if is_rbf and "probability" not in step.changed else None

    def fits(self, steps: Sequence[Step]) -> int:
        return len(steps)

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Answer | None]:
        X, asked = as_matrix(fold.train), as_matrix(fold.asked)
        if X is None or asked is None or len(X) * (len(X) + len(asked)) > _MOST_CELLS:
            return
        if fold.weights is not None and not fold.weights.all():
            return  # libsvm drops such rows, and then misreads a precomputed kernel
        X, asked = (np.ascontiguousarray(side, dtype=float) for side in (X, asked))
        gammas = [_gamma(step, X) for step in steps]
        if len(steps) / len(set(gammas)) * (X.shape[1] + 60) < _LEAST_WORK_PER_KERNEL:
            return
        norms = np.einsum("ij,ij->i", X, X)
        # Equal rows must get equal scores, which a product of matrices does not promise.
        distinct, copies = np.unique(asked, axis=0, return_inverse=True)
        within, across = _distances(X, X, norms), _distances(distinct, X, norms)
        np.fill_diagonal(within, 0)
        answers: dict[int, Answer] = {}
        kernel = np.empty_like(within)
        for gamma in dict.fromkeys(gammas):
            if _fill_kernel(kernel, within, gamma, X, norms):
                nearness = np.exp(-gamma * across)
                given = fold.transformed(kernel, nearness[copies.ravel()])
                for place in (place for place, own in enumerate(gammas) if own == gamma):
                    step = Step(with_parameters(steps[place].estimator, {"kernel": "precomputed"}))
                    model = fit_predictor(step, given, is_finite=True)
                    found = _one_margin(model, nearness, copies.ravel(), given, reads)
                    answers[place] = found or ask_once(step, model, given, reads)
        yield from map(answers.get, range(len(steps)))


def _one_margin(
    model: Estimator, nearness: Array, copies: Array, fold: Fold, reads: Set[Output]
) -> Answer | None:
    """For numbers or two classes, predicting is one product."""
    target = fold.table.target
    if target.classes is not None and (target.class_count != 2 or "proba" in reads):
        return None
    weights = np.zeros(nearness.shape[1])
    weights[model.support_] = model.dual_coef_[0]
    margins = (nearness @ weights + model.intercept_[0])[copies]
    if target.classes is None:
        return numbers(margins)
    # Far from all training rows, margins differ only by rounding, and then the order of the sum matters.
    if np.abs(margins).min() < _LEAST_MARGIN or ("ranking" in reads and has_close_rival(margins).any()):
        return None
    return classes(
        target, reads, model.classes_, model.classes_[(margins > 0).astype(np.intp)], None, margins
    )


def _gamma(step: Step, X: Array) -> float:
    gamma = step.parameters["gamma"]
    if gamma == "scale":
        return 1 / (X.shape[1] * X.var()) if X.var() else 1.0
    return float(1 / X.shape[1] if gamma == "auto" else gamma)


def _distances(rows: Array, X: Array, norms: Array) -> Array:
    squared: Array = rows @ X.T
    squared *= -2
    squared += norms
    squared += np.einsum("ij,ij->i", rows, rows)[:, None]
    return squared


def _fill_kernel(kernel: Array, distances: Array, gamma: float, X: Array, norms: Array) -> bool:
    """Exactly the kernel that libsvm would train on, or False.

    libsvm rounds each entry to 32 bits. The few that lie so near a boundary that our own rounding could
    send them the other way are computed again by its formula.
    """
    margin = _EPSILON * (4 + 4 * gamma * norms.max() * math.sqrt(X.shape[1]))
    if margin * kernel.size * 2**24 > _MOST_RECOMPUTED:
        return False
    for start in range(0, len(X), _BLOCK_ROWS):
        rows = slice(start, start + _BLOCK_ROWS)
        block = np.exp(-gamma * distances[rows, start:])
        low, high = ((block * factor).astype(np.float32) for factor in (1 - margin, 1 + margin))
        for row, column in np.argwhere(low != high) if (low != high).any() else ():
            first, second = X[start + row], X[start + column]
            block[row, column] = math.exp(
                -gamma * (ddot(first, first) + ddot(second, second) - 2 * ddot(first, second))
            )
        kernel[rows, start:], kernel[start:, rows] = block, block.T
    return True
