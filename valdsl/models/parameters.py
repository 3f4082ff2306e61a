"""An estimator's parameters and the estimators inside them, read without `get_params`' cost."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from valdsl.arrays import Estimator

REQUIRED = inspect.Parameter.empty
_LIBRARIES = ("sklearn", "imblearn", "lightgbm", "xgboost", "valdsl")


@cache
def defaults_of(cls: type) -> Mapping[str, Any]:
    """The constructor's named parameters, each with its default or `REQUIRED`."""
    found = list(inspect.signature(cls.__init__).parameters.values())[1:]  # type: ignore[misc]
    return {p.name: p.default for p in found if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}


@cache
def inherits(cls: type, method: str) -> bool:
    """Whether a class takes this method from scikit-learn's `BaseEstimator` unchanged."""
    from sklearn.base import BaseEstimator

    return getattr(cls, method, None) is getattr(BaseEstimator, method)


def parameters_of(estimator: Estimator) -> dict[str, Any]:
    """What `get_params(deep=False)` gives; for a plain object, its attributes."""
    cls: type = type(estimator)
    if inherits(cls, "get_params"):
        return {name: getattr(estimator, name, None) for name in defaults_of(cls)}
    with suppress(AttributeError, TypeError):
        return dict(estimator.get_params(deep=False))
    return dict(getattr(estimator, "__dict__", {}))


def library_of(cls: type) -> str:
    return cls.__module__.partition(".")[0]


def is_library_class(cls: type) -> bool:
    """Whether it is one whose conventions can be relied on, rather than the caller's own."""
    return library_of(cls) in _LIBRARIES


def is_a(estimator: Estimator, *names: str) -> bool:
    """`isinstance` by the name of a library's class, so that the class need not be imported."""
    cls: type = type(estimator)
    return not _ancestry(cls).isdisjoint(names)


@cache
def _ancestry(cls: type) -> frozenset[str]:
    return frozenset(base.__name__ for base in cls.__mro__ if is_library_class(base))


def is_estimator(value: object) -> bool:
    return hasattr(type(value), "fit")


def estimators_in(value: object) -> Iterator[Estimator]:
    """The outermost estimators in a value, through lists, tuples and maps."""
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from estimators_in(item)
    elif is_estimator(value):
        yield value


def walk(estimator: Estimator) -> list[Estimator]:
    """An estimator and all that are fitted with it, each once, outermost first."""
    found, seen = [estimator], {id(estimator)}
    for each in found:
        if not is_a(each, "FrozenEstimator"):
            for inner in estimators_in(parameters_of(each)):
                if id(inner) not in seen:
                    seen.add(id(inner))
                    found.append(inner)
    return found


def steps_of(estimator: Estimator) -> list[Estimator]:
    """A pipeline's steps, flattened and without `passthrough`; anything else is one step."""
    if is_a(estimator, "Pipeline"):
        return [inner for _, step in estimator.steps for inner in steps_of(step)]
    return [] if estimator is None or isinstance(estimator, str) else [estimator]
