"""Numbers of boosting rounds, in scikit-learn.

Before: `GradientBoostingClassifier(n_estimators={50, 100, 200})` runs 350 rounds.
After: it runs 200, and predicts on the way. Sizes past an early stop get the last stage.
"""

from collections.abc import Hashable, Iterator, Sequence, Set
from functools import cache, partial
from types import SimpleNamespace

from valdsl.arrays import Array
from valdsl.fitting.answers import Answer, ask
from valdsl.fitting.fold import Fold
from valdsl.fitting.steps import fit_predictor
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Sweep, sized_family, sizes_of

_ROUNDS = {
    "GradientBoostingClassifier": "n_estimators",
    "GradientBoostingRegressor": "n_estimators",
    "HistGradientBoostingClassifier": "max_iter",
    "HistGradientBoostingRegressor": "max_iter",
}
_METHODS = ("predict", "predict_proba", "decision_function")


class ReadBoostingStages(Sweep):
    name = "read boosting stages"

    def family(self, step: Step) -> Hashable | None:
        return sized_family(step, _ROUNDS[step.known_as]) if step.known_as in _ROUNDS else None

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Answer]:
        sizes, largest = sizes_of(steps, _ROUNDS[steps[0].kind.__name__])
        booster = fit_predictor(largest, fold)

        @cache
        def stages(method: str) -> dict[int, Array]:
            found = {}
            for size, stage in enumerate(getattr(booster, f"staged_{method}")(fold.asked), start=1):
                if size in sizes:
                    found[size] = stage
            return dict.fromkeys(sizes, stage) | found

        for size in sizes:
            methods = {name: partial(lambda *key: stages(key[0])[key[1]], name, size) for name in _METHODS}
            at_size = {name: method for name, method in methods.items() if hasattr(booster, name)}
            yield ask(SimpleNamespace(classes_=getattr(booster, "classes_", None), **at_size), fold, reads)
