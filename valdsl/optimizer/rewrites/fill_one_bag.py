"""Bagging sizes.

Before: `BaggingClassifier(n_estimators={10, 20, 40})` fits 70 members.
After: it fits 40, and each smaller bag is its first members.
"""

import copy
from collections.abc import Hashable, Iterator, Sequence, Set

from valdsl.fitting.answers import Answer, ask
from valdsl.fitting.fold import Fold
from valdsl.fitting.steps import fit_predictor
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Sweep, sized_family, sizes_of


class FillOneBag(Sweep):
    name = "fill one bag"

    def family(self, step: Step) -> Hashable | None:
        is_bag = step.known_as in ("BaggingClassifier", "BaggingRegressor")
        return sized_family(step, "n_estimators") if is_bag else None

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Answer]:
        sizes, largest = sizes_of(steps, "n_estimators")
        whole = fit_predictor(largest, fold)
        for size in sizes:
            bag = copy.copy(whole)
            bag.n_estimators, bag.estimators_ = size, whole.estimators_[:size]
            bag.estimators_features_ = whole.estimators_features_[:size]
            yield ask(bag, fold, reads)
