"""The kinds of value that an argument can take."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from attrs import field, frozen

from valdsl.terms.values import Duration, Percent


@frozen
class Kind:
    """`fits` tests a plain value and `convert` normalises it. A call is looked up in `terms`."""

    description: str
    fits: Callable[[Any], bool]
    convert: Callable[[Any], Any] = lambda value: value
    words: tuple[str, ...] = ()
    terms: Mapping[str, type] = field(factory=dict, eq=False)


def is_whole(value: object, minimum: float = -math.inf) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and minimum <= value < 2**63


def is_number(value: object) -> bool:
    return is_whole(value) or (isinstance(value, float) and math.isfinite(value))


def _is_share(value: Any) -> bool:
    return isinstance(value, float) and 0 < value < 1


def whole(minimum: int) -> Kind:
    return Kind(f"a whole number from {minimum}", lambda value: is_whole(value, minimum))


def extent(minimum: int) -> Kind:
    """So many time values, or a length of time."""
    return Kind(
        f"a whole number from {minimum}, or a duration such as 30d",
        lambda value: is_whole(value.count if isinstance(value, Duration) else value, minimum),
    )


def one_of(*words: str) -> Kind:
    description = " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))
    return Kind(description, lambda value: isinstance(value, str) and value in words, str, words)


def term_from(terms: Mapping[str, type], description: str) -> Kind:
    """An entry of a registry, such as a design inside `nested`."""
    return Kind(description, lambda value: False, terms=terms)


def _plain(value: object) -> object:
    return str(value) if isinstance(value, str) else value


def _is_names(value: object) -> bool:
    return isinstance(value, str) or (isinstance(value, list) and all(isinstance(v, str) for v in value))


def _as_names(value: Any) -> tuple[str, ...]:
    return (str(value),) if isinstance(value, str) else tuple(map(str, value))


BOOLEAN = Kind("true or false", lambda value: isinstance(value, bool))
NUMBER = Kind("a number", is_number, float)
POSITIVE = Kind("a number above 0", lambda value: is_number(value) and value > 0, float)
NON_NEGATIVE = Kind("a number from 0", lambda value: is_number(value) and value >= 0, float)
PROBABILITY = Kind("a number between 0 and 1", _is_share, float)
SIZE = Kind(
    "a percentage, a fraction between 0 and 1, or a row count",
    lambda value: _is_share(value) or is_whole(value, 1),
    lambda value: Percent(value) if isinstance(value, float) else value,
)
TEXT = Kind("text", lambda value: isinstance(value, str), str)
COLUMN = Kind("a column name", lambda value: isinstance(value, str), str)
COLUMNS = Kind("a column name or a list of them", _is_names, _as_names)
CELL = Kind("text, a number, true or false", lambda value: isinstance(value, str | int | float), _plain)
