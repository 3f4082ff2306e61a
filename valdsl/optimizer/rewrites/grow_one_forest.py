"""Forest sizes.

Before: `RandomForestClassifier(n_estimators={50, 100, 200})` grows 350 trees.
After: it grows 200. With the same seed, a smaller forest is the first trees of a larger one.
"""

import copy
from collections.abc import Hashable, Iterator, Sequence, Set
from functools import cache
from typing import Any

import numpy as np

from valdsl.fitting.answers import Answer, classes, numbers
from valdsl.fitting.fold import Fold
from valdsl.metrics import Output
from valdsl.models.parameters import defaults_of
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Sweep, sized_family, sizes_of

_FORESTS = ("RandomForestClassifier", "RandomForestRegressor", "ExtraTreesClassifier", "ExtraTreesRegressor")


class GrowOneForest(Sweep):
    name = "grow one forest"
    least = 1

    def family(self, step: Step) -> Hashable | None:
        return sized_family(step, "n_estimators") if step.known_as in _FORESTS else None

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Answer]:
        sizes, largest = sizes_of(steps, "n_estimators")
        fold, target = fold.as_arrays(), fold.table.target
        forest, X = largest.fresh(), fold.asked
        tree_class: type = type(forest.estimator)
        forest.estimator = _quick_to_copy(tree_class)()
        forest.fit(fold.train, fold.y, sample_weight=fold.weights)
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


@cache
def _quick_to_copy(tree: type) -> type:
    """The same tree, whose parameters' names are not looked up five times for each one that is grown."""
    names = tuple(defaults_of(tree))

    def get_params(self: Any, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}

    return type(
        tree.__name__, (tree,), {"get_params": get_params, "__sklearn_clone__": lambda self: copy.copy(self)}
    )
