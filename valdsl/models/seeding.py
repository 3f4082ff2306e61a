"""Copies of the caller's estimators, with every source of chance tied to the plan's seed."""

import copy
import inspect
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from types import FunctionType
from typing import Any

import numpy as np
from attrs import frozen
from sklearn.base import clone

from valdsl.arrays import Array, Estimator, Features
from valdsl.models.parameters import (
    defaults_of,
    inherits,
    is_a,
    is_estimator,
    is_library_class,
    parameters_of,
)

_IMMUTABLE = frozenset({int, float, bool, str, type(None), np.float64, np.int64})
_COPYING = ("copy", "copy_X", "copy_x")


def copy_of(estimator: Estimator) -> Estimator:
    """An unfitted clone, or else a deep copy. A `FrozenEstimator` stays as it stands."""
    cls: type = type(estimator)
    if inherits(cls, "__sklearn_clone__") and inherits(cls, "get_params"):
        state = vars(estimator)
        # An SVM's constructor also sets, to constants, the parameters of its sibling classes.
        is_svm = is_library_class(cls) and cls.__name__ in ("SVC", "SVR")
        if (is_svm or state.keys() == defaults_of(cls).keys()) and all(
            type(v) in _IMMUTABLE for v in state.values()
        ):
            twin: Estimator = object.__new__(cls)
            twin.__dict__ = dict(state)
            return twin
    try:
        return clone(estimator, safe=False)
    except (AttributeError, RuntimeError, TypeError):  # it has `get_params`, but not its conventions
        return copy.deepcopy(estimator)


def seeded(estimator: Estimator, seed: int) -> Estimator:
    """A copy in which every `random_state` that is `None` is `seed`, at any depth.

    The copy is also fit to run beside others: see `_for_sharing`.
    """
    twin = copy_of(estimator)
    _seed(twin, seed, {})
    return twin


def _seed(value: Any, seed: int, seen: dict[int, object]) -> None:
    if type(value) in _IMMUTABLE or id(value) in seen:
        return
    seen[id(value)] = value  # held, so that its id is not reused
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            _seed(item, seed, seen)
    elif (is_estimator(value) or hasattr(type(value), "get_n_splits")) and not _is_own_clone(value):
        parameters = parameters_of(value)
        for inner in parameters.values():
            _seed(inner, seed, seen)
        changes = _changes(value, parameters, seed) | _for_sharing(value, parameters)
        cls: type = type(value)
        if changes and hasattr(cls, "set_params") and not inherits(cls, "set_params"):
            value.set_params(**changes)
        else:
            for name, changed in changes.items():
                object.__setattr__(value, name, changed)


def _is_own_clone(value: Any) -> bool:
    """Such an object, like a `FrozenEstimator`, is still the caller's."""
    cls: type = type(value)
    return (
        hasattr(cls, "__sklearn_clone__") and not inherits(cls, "__sklearn_clone__") and clone(value) is value
    )


def _changes(owner: Any, parameters: dict[str, Any], seed: int) -> dict[str, Any]:
    changes: dict[str, Any] = {
        name: partial(value, random_state=seed)
        for name, value in parameters.items()
        if isinstance(value, FunctionType | partial) and _is_unseeded(value)
    }
    state, shuffle = parameters.get("random_state", "absent"), parameters.get("shuffle")
    encoder = is_a(owner, "TargetEncoder")
    if shuffle is False and (encoder or not is_estimator(owner)):
        return changes  # folds in order refuse a seed
    aliased = is_a(owner, "LGBMModel", "XGBModel") and parameters.get("seed") is not None
    if state is None and not aliased:
        changes["random_state"] = seed
    elif encoder and isinstance(state, str) and isinstance(parameters["cv"], int):
        # From scikit-learn 1.9, its `random_state` is deprecated in favour of a splitter.
        changes["cv"] = EncoderFolds(parameters["cv"], seed, parameters["target_type"] != "continuous")
    return changes


def _for_sharing(owner: Any, parameters: dict[str, Any]) -> dict[str, Any]:
    """Fits share rows and cores, so none may overwrite its input or ignore the limit on threads."""
    if not is_library_class(type(owner)):
        return {}
    changes: dict[str, Any] = {name: True for name in _COPYING if parameters.get(name) is False}
    if is_a(owner, "LGBMModel") and parameters["n_jobs"] is None:
        changes["n_jobs"] = 0  # OpenMP's setting; `None` takes every core whatever that says
    return changes


@lru_cache(maxsize=256)
def _is_unseeded(function: Callable[..., Any]) -> bool:
    try:
        parameter = inspect.signature(function).parameters.get("random_state")
    except ValueError:  # a partial of a built-in
        return False
    return parameter is not None and parameter.default is None


@frozen(slots=False)
class EncoderFolds:
    """The folds of `TargetEncoder(cv=folds, random_state=seed)`: stratified where the target has classes."""

    folds: int
    seed: int
    may_stratify: bool

    def get_n_splits(self, X: Features = None, y: object = None, groups: object = None) -> int:
        return self.folds

    def split(self, X: Features, y: Array, groups: object = None) -> Iterator[tuple[Array, Array]]:
        from sklearn.model_selection import check_cv

        scheme = type(check_cv(self.folds, y, classifier=self.may_stratify))
        yield from scheme(self.folds, shuffle=True, random_state=self.seed).split(X, y)
