"""A canonical text for an estimator, such that equal texts mean equal behaviour."""

import hashlib
import sys
from collections.abc import Mapping
from functools import partial, reduce
from typing import Any

import numpy as np

from valdsl.arrays import Estimator
from valdsl.models.parameters import (
    defaults_of,
    inherits,
    is_estimator,
    is_library_class,
    library_of,
    parameters_of,
)

_SCALARS = frozenset({int, float, bool, str, bytes, range, type(None)})
_ABSENT = object()
_made_by_constructor: dict[type, frozenset[str]] = {}


class _Opaque(Exception):
    """A value's behaviour cannot be told from its text."""


def describe(estimator: Estimator) -> str | None:
    """The class and its non-default parameters at any depth, or `None` where that may not say everything.

    Describe an estimator after seeding it. The caller's own classes and functions appear by name, so
    across runs the text does not vouch for their code.
    """
    try:
        return _text(estimator)
    except (_Opaque, RecursionError):
        return None


def _text(value: Any) -> str:
    cls: type = type(value)
    if cls in _SCALARS:
        return repr(value)
    if cls in (list, tuple):
        return f"{cls.__name__}({', '.join(map(_text, value))})"
    if cls in (set, frozenset):
        return f"{cls.__name__}({', '.join(sorted(map(_text, value)))})"
    if cls is dict:
        return "{" + ", ".join(f"{_text(key)}: {_text(item)}" for key, item in value.items()) + "}"
    if cls is slice:
        return f"slice{_text((value.start, value.stop, value.step))}"
    if cls is partial:
        return f"partial({_text(value.func)}, {_text(value.args)}, {_text(value.keywords)})"
    if cls is np.ndarray or isinstance(value, np.generic):
        return _array_text(value)
    if is_estimator(value):
        return _estimator_text(value)
    if is_library_class(cls) and not isinstance(value, type) and _is_record(cls):
        return f"{_name(cls)}({_text(dict(sorted(vars(value).items())))})"
    return _name(value)


def _is_record(cls: type) -> bool:
    """Splitters and Gaussian-process kernels keep all their state in attributes."""
    return hasattr(cls, "get_n_splits") or hasattr(cls, "is_stationary")


def _array_text(value: Any) -> str:
    if value.dtype.hasobject:
        content = _text(value.tolist()).encode(errors="backslashreplace")
    else:
        content = value.tobytes()
    return f"{type(value).__name__}({value.dtype}, {value.shape}, {hashlib.sha256(content).hexdigest()})"


def _estimator_text(estimator: Estimator) -> str:
    cls: type = type(estimator)
    if not inherits(cls, "__sklearn_clone__"):
        raise _Opaque
    parameters, defaults = parameters_of(estimator), defaults_of(cls)
    unset = None if library_of(cls) == "xgboost" else _ABSENT  # its constructors hide most parameters
    parts = []
    for name, value in sorted(parameters.items()):
        default = defaults.get(name, unset)
        if value is not default and (text := _text(value)) != _default_text(default):
            parts.append(f"{name}={text}")
    # Other attributes, such as the choice made with `set_output`, may matter too.
    for name in sorted(vars(estimator).keys() - parameters.keys() - _derived(cls, parameters)):
        if name.endswith("_"):
            raise _Opaque
        parts.append(f".{name}={_text(getattr(estimator, name))}")
    return f"{_name(cls)}({', '.join(parts)})"


def _default_text(default: object) -> str | None:
    return _text(default) if type(default) in _SCALARS or type(default) is tuple else None


def _derived(cls: type, parameters: Mapping[str, Any]) -> frozenset[str]:
    """The attributes that a library's constructor sets from its parameters, and so does for a clone."""
    if not is_library_class(cls):
        return frozenset()
    if cls not in _made_by_constructor:
        _made_by_constructor[cls] = frozenset(vars(cls(**parameters))) | {"kwargs"}
    return _made_by_constructor[cls]


def _name(value: Any) -> str:
    """The name under which a class or function can be imported. No other object has that name."""
    module = "numpy" if isinstance(value, np.ufunc) else getattr(value, "__module__", None)
    name = getattr(value, "__qualname__", None) or getattr(value, "__name__", None)
    if not (isinstance(module, str) and isinstance(name, str)):
        raise _Opaque
    if (
        reduce(lambda owner, part: getattr(owner, part, None), name.split("."), sys.modules.get(module))
        is value
    ):
        return f"{module}.{name}"
    raise _Opaque
