"""Finds the splits that a model makes of its own training rows, which know nothing of groups or time."""

from numbers import Integral

from valdsl.arrays import Estimator
from valdsl.models.parameters import is_a, parameters_of, walk

_AUTO_STOPPING_ROWS = 10_000


def hidden_split(estimator: Estimator, rows: int) -> str | None:
    """A clause that says which step splits `rows` training rows, and what for."""
    for each in walk(estimator):
        if not is_a(each, "FrozenEstimator") and (reason := _reason(each, rows)):
            return f"`{type(each).__name__}` {reason}"
    return None


def _reason(estimator: Estimator, rows: int) -> str | None:
    parameters = parameters_of(estimator)
    if is_a(estimator, "TargetEncoder") and _is_blind(parameters["cv"]):
        return "encodes its training rows on folds of its own"
    if "cv" in parameters and _is_blind(parameters["cv"]) and not _wraps_frozen(estimator):
        # A chain cross-validates only when asked to.
        chain = is_a(estimator, "ClassifierChain", "RegressorChain") and parameters["cv"] is None
        return None if chain else "cross-validates on folds of its own (`cv`)"
    if parameters.get("probability") is True and is_a(estimator, "SVC", "NuSVC"):
        return "calibrates on folds of its own (`probability=true`)"
    if parameters.get("validation_fraction") is None:
        return None
    stopping = parameters.get("early_stopping", parameters.get("n_iter_no_change") is not None)
    if stopping == "auto":
        reason = f"holds out random rows to stop early above {_AUTO_STOPPING_ROWS:,} rows (`early_stopping`)"
        return reason if rows > _AUTO_STOPPING_ROWS else None
    switch = "early_stopping" if "early_stopping" in parameters else "n_iter_no_change"
    return f"holds out random rows to stop early (`{switch}`)" if stopping else None


def _is_blind(cv: object) -> bool:
    """Given splits, and splitters made for groups or time, are the user's own answer to the problem."""
    if cv is None or isinstance(cv, Integral | float):
        return True
    blind = ("KFold", "StratifiedKFold", "RepeatedKFold", "RepeatedStratifiedKFold", "EncoderFolds")
    return type(cv).__name__ in (*blind, "ShuffleSplit", "StratifiedShuffleSplit", "LeaveOneOut", "LeavePOut")


def _wraps_frozen(estimator: Estimator) -> bool:
    return is_a(getattr(estimator, "estimator", None), "FrozenEstimator")
