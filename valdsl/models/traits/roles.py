"""What an estimator is for, and what it must be given."""

import inspect
from functools import cache
from typing import Any, Literal

from valdsl.arrays import Estimator
from valdsl.models.parameters import estimators_in, is_a, is_library_class, parameters_of, steps_of, walk

Task = Literal["classification", "regression"]
_TASKS: dict[object, Task] = {"classifier": "classification", "regressor": "regression"}
# These hand `sample_weight` to the estimators inside, and fail or drop it where those take none.
_PASSING_WEIGHTS_ON = (
    "CalibratedClassifierCV",
    "MultiOutputClassifier",
    "MultiOutputRegressor",
    "RANSACRegressor",
    "StackingClassifier",
    "StackingRegressor",
    "VotingClassifier",
    "VotingRegressor",
)


def tags_of(estimator: Estimator) -> Any:
    """scikit-learn's tags, or `None` for an object whose tags are absent or broken."""
    try:
        return estimator.__sklearn_tags__()
    except (AttributeError, TypeError, ValueError, IndexError):
        return None


def _last_step(estimator: Estimator) -> Estimator:
    return (steps_of(estimator) or [None])[-1]


def task_of(estimator: Estimator) -> Task | None:
    last = _last_step(estimator)
    if is_a(last, "ClassifierMixin", "RegressorMixin"):
        return "classification" if is_a(last, "ClassifierMixin") else "regression"
    return _TASKS.get(getattr(tags_of(last), "estimator_type", None))


def is_sampler(estimator: Estimator) -> bool:
    return hasattr(estimator, "fit_resample")


def is_transformer(estimator: Estimator) -> bool:
    """Whether it can transform rows that it was not fitted on, which `TSNE` cannot."""
    return all(hasattr(step, "transform") for step in steps_of(estimator))


def is_vectoriser(estimator: Estimator) -> bool:
    return is_a(estimator, "CountVectorizer", "HashingVectorizer")


def can_predict(estimator: Estimator) -> bool:
    last = _last_step(estimator)
    # A stack shows no `predict` until its default final estimator is fitted.
    return hasattr(last, "predict") or is_a(last, "StackingClassifier", "StackingRegressor")


def takes_weights(estimator: Estimator) -> bool:
    """Whether `fit(X, y, sample_weight=...)` weights the fit. A pipeline's `fit` takes no such keyword."""
    if is_a(estimator, "FrozenEstimator"):
        return True  # there is no fit to weight
    if is_a(estimator, "BaseSearchCV", "TransformedTargetRegressor", "RFE") and not is_a(estimator, "RFECV"):
        inner = parameters_of(estimator).get("estimator", getattr(estimator, "regressor", None))
        return inner is None or takes_weights(inner)
    if is_a(estimator, *_PASSING_WEIGHTS_ON):
        return all(map(takes_weights, estimators_in(parameters_of(estimator))))
    cls: type = type(estimator)
    return _names_weights(cls)


@cache
def _names_weights(cls: Any) -> bool:
    return hasattr(cls, "fit") and "sample_weight" in inspect.signature(cls.fit).parameters


def is_pairwise(estimator: Estimator) -> bool:
    """Whether its input is a kernel or distance matrix, whose columns are the training rows."""
    steps = steps_of(estimator)
    tags = tags_of(steps[0]) if steps else None
    return bool(tags and tags.input_tags.pairwise)


def is_blind_selector(estimator: Estimator) -> bool:
    """Whether it only picks columns, and never sees the target. A subclass might, so it does not count."""
    return all(
        type(step).__name__ in ("VarianceThreshold", "TopVariance", "Keep") and is_library_class(type(step))
        for step in steps_of(estimator)
    )


def needs_coded_labels(estimator: Estimator) -> bool:
    """Whether it holds XGBoost's classifier, which takes only the labels 0 to K-1."""
    return any(is_a(each, "XGBClassifier") for each in walk(estimator))


def picks_columns(estimator: Estimator) -> bool:
    """Whether some step may look columns up by name, and so needs a frame."""
    return any(is_a(each, "Keep", "ColumnTransformer") for each in walk(estimator))
