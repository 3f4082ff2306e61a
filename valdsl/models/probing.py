"""Asks an estimator whether it takes a value, without fitting it.

scikit-learn checks parameters first thing in `fit`. So `fit` is given data that stops it at the
first touch. An estimator that checks later is simply not caught here, and fails in its fit.
"""

import math
import re
import warnings
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NoReturn

from sklearn import config_context

from valdsl.models.parameters import REQUIRED, defaults_of, is_estimator, is_library_class

_COMPLAINT = re.compile(r"The '(\w+)' parameter of \w+ must be (.*?)\. Got ", re.DOTALL)


class _Touched(BaseException):
    """Not an `Exception`, so that no handler inside `fit` swallows it."""


class _Tripwire:
    def _trip(self, *_: object) -> NoReturn:
        raise _Touched

    __getattribute__ = __iter__ = __len__ = __getitem__ = _trip


def expectation(cls: type, name: str, arguments: Mapping[str, Any]) -> str | None:
    """What the named argument must be, in the estimator's words, if it is not that."""
    if not is_library_class(cls):
        return None  # the caller's own `fit` is never called for a check
    value = arguments[name]
    required = {key: arguments.get(key) for key, default in defaults_of(cls).items() if default is REQUIRED}
    if is_estimator(value) and hasattr(type(value), "__len__"):
        # An ensemble has a length, so it would pass for an array.
        complaint = _probe(cls, name, {**required, name: object()}) or ""
        if "array-like" in complaint and not re.search("implementing|Estimator", complaint):
            return complaint
    if required or not isinstance(value, str | int | float | None):
        return _probe(cls, name, {**required, name: value})
    if type(value) in (int, float) and _in_valid_stretch(cls, name, value):
        return None
    return _probe_alone(cls, name, value)


def _in_valid_stretch(cls: type, name: str, value: Any) -> bool:
    """Valid positive numbers form an interval, so a long grid needs only a probe per power of two."""
    if not 0 < value < 2**62:
        return False
    low = type(value)(math.ldexp(0.5, math.frexp(value)[1]))
    return not (_probe_alone(cls, name, low) or _probe_alone(cls, name, low * 2))


@lru_cache(maxsize=4096, typed=True)
def _probe_alone(cls: type, name: str, value: object) -> str | None:
    return _probe(cls, name, {name: value})


def _probe(cls: type, name: str, arguments: Mapping[str, Any]) -> str | None:
    try:
        with warnings.catch_warnings(action="ignore"), config_context(skip_parameter_validation=False):
            cls(**arguments).fit(_Tripwire(), _Tripwire())
    except (_Touched, Exception) as stop:
        complaint = _COMPLAINT.match(str(stop))
        if complaint and complaint[1] == name:
            return complaint[2]
    return None
