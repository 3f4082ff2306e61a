"""Numbers of boosting rounds, in LightGBM and XGBoost.

Before: `LGBMClassifier(n_estimators={50, 100, 200})` runs 350 rounds.
After: it runs 200, and predicts with the first trees. Not for `dart`, which reweights earlier trees.
"""

from collections.abc import Hashable, Iterator, Sequence, Set
from functools import partial
from types import SimpleNamespace

from valdsl.fitting.answers import Answer, ask
from valdsl.fitting.fold import Fold
from valdsl.fitting.steps import fit_predictor
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Sweep, sized_family, sizes_of

# Further keywords may be other names for the number of rounds or the kind of booster.
_HARMLESS_KEYWORDS = {"verbose", "verbosity", "deterministic", "force_row_wise", "force_col_wise", "max_bin"}
_METHODS = ("predict", "predict_proba", "decision_function")


class TruncateBoosters(Sweep):
    name = "truncate boosters"

    def family(self, step: Step) -> Hashable | None:
        given = step.parameters
        if step.known_as in ("LGBMClassifier", "LGBMRegressor"):
            keywords = given.keys() - step.kind().get_params().keys()
            is_plain = given["boosting_type"] == "gbdt" and keywords <= _HARMLESS_KEYWORDS
        elif step.known_as in ("XGBClassifier", "XGBRegressor"):
            stops = (
                given["early_stopping_rounds"]
                or given["callbacks"]
                or getattr(step.estimator, "kwargs", None)
            )
            is_plain = given["booster"] in (None, "gbtree") and not stops
        else:
            return None
        return sized_family(step, "n_estimators") if is_plain else None

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Answer]:
        sizes, largest = sizes_of(steps, "n_estimators")
        booster, is_lightgbm = fit_predictor(largest, fold), largest.kind.__name__.startswith("LGBM")
        for size in sizes:
            first = {"num_iteration": size} if is_lightgbm else {"iteration_range": (0, size)}
            methods = {
                name: partial(getattr(booster, name), **first) for name in _METHODS if hasattr(booster, name)
            }
            yield ask(SimpleNamespace(classes_=getattr(booster, "classes_", None), **methods), fold, reads)
