"""Forest sizes.

Before: `RandomForestClassifier(n_estimators={50, 100, 200})` grows 350 trees.
After: it grows 200. With the same seed, a smaller forest is the first trees of a larger one.
"""

from collections.abc import Hashable, Iterator, Sequence, Set

import numpy as np

from valdsl.fitting.answers import Answer, classes, numbers
from valdsl.fitting.fold import Fold
from valdsl.fitting.steps import fit_predictor
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Sweep, sized_family, sizes_of

_FORESTS = ("RandomForestClassifier", "RandomForestRegressor", "ExtraTreesClassifier", "ExtraTreesRegressor")


class GrowOneForest(Sweep):
    name = "grow one forest"

    def family(self, step: Step) -> Hashable | None:
        return sized_family(step, "n_estimators") if step.known_as in _FORESTS else None

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Answer]:
        sizes, largest = sizes_of(steps, "n_estimators")
        fold, target = fold.as_arrays(), fold.table.target
        forest, X = fit_predictor(largest, fold), fold.asked
        X = X.to_numpy(dtype=np.float32) if hasattr(X, "iloc") else X.astype(np.float32)
        total, means = 0.0, {}
        for size, tree in enumerate(forest.estimators_, start=1):
            # The first tree checks the rows for all.
            predict = tree.predict if target.classes is None else tree.predict_proba
            total = total + predict(X, check_input=size == 1 or not isinstance(X, np.ndarray))
            if size in sizes:
                means[size] = np.divide(total, size)
        for mean in map(means.__getitem__, sizes):
            if target.classes is None:
                yield numbers(mean)
            else:
                yield classes(target, reads, forest.classes_, forest.classes_[mean.argmax(axis=1)], mean)
