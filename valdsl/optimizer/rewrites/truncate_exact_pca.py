"""Numbers of principal components.

Before: `PCA(n_components={2, 5, 10})` decomposes the rows three times.
After: once, if the solver is exact. The randomised solver's first components depend on how many follow.
"""

import copy
from collections.abc import Hashable, Iterator, Sequence, Set

import numpy as np

from valdsl.fitting.fold import Fold
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Sweep, sizes_of


class TruncateExactPca(Sweep):
    name = "truncate exact PCA"
    predicts = False

    def family(self, step: Step) -> Hashable | None:
        if step.known_as != "PCA" or not step.is_valid or type(step.parameters["n_components"]) is not int:
            return None
        is_exact = step.parameters["svd_solver"] in ("auto", "full", "covariance_eigh")
        return step.apart_from("n_components") if is_exact and step.parameters["n_components"] > 0 else None

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Fold | None]:
        fold = fold.as_arrays()
        if not isinstance(fold.train, np.ndarray):
            return
        solvers = {step: _solver(step, *fold.train.shape) for step in steps}
        if len(served := [step for step in steps if solvers[step]]) < 2:
            return
        whole = sizes_of(served, "n_components")[1].fresh()
        scores = whole.fit_transform(fold.train)
        for step in steps:
            if not solvers[step]:
                yield None
                continue
            size, part = step.parameters["n_components"], copy.copy(whole)
            part.components_ = whole.components_[:size].copy(order="K")
            part.explained_variance_ = whole.explained_variance_[:size]
            # Each solver's own way to the training scores, so that even their last digits agree.
            train = (
                scores[:, :size].copy(order="K") if solvers[step] == "full" else part.transform(fold.train)
            )
            yield fold.transformed(train, part.transform(fold.asked))


def _solver(step: Step, rows: int, features: int) -> str | None:
    """The exact solver that the step would use, by the documented rule for `auto`."""
    size, solver = step.parameters["n_components"], step.parameters["svd_solver"]
    if size > min(rows, features):
        return None
    if solver != "auto":
        return str(solver)
    if features <= 1000 and rows >= 10 * features:
        return "covariance_eigh"
    return "full" if max(rows, features) <= 500 or size >= 0.8 * min(rows, features) else None
