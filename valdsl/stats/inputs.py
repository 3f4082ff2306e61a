"""Callers' arguments, checked and turned into arrays."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from valdsl.arrays import Array
from valdsl.diagnostics import counted, did_you_mean, error

Word = TypeVar("Word", bound=str)
_FORMS = {1: "a list of numbers", 2: "a table of numbers"}


def numbers(values: ArrayLike, name: str, dimensions: int = 1) -> Array:
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as problem:
        raise error("bad-argument", f"`{name}` must be {_FORMS[dimensions]}: {problem}") from None
    if array.ndim != dimensions:
        raise error("bad-argument", f"`{name}` must be {_FORMS[dimensions]}, but has the shape {array.shape}")
    if not np.isfinite(array).all():
        at = np.argwhere(~np.isfinite(array))[0]
        raise error(
            "bad-data",
            f"`{name}` holds {array[tuple(at)]} at position {', '.join(map(str, at))}",
            "leave that position out for every model",
        )
    return array


def paired(x: ArrayLike, y: ArrayLike, least: int = 1) -> tuple[Array, Array]:
    first, second = numbers(x, "x"), numbers(y, "y")
    if len(first) != len(second):
        raise error(
            "bad-argument",
            f"`x` has {counted(len(first), 'value')} and `y` has {len(second):,}",
            "give both models' values for the same splits or rows, in the same order",
        )
    if len(first) < least:
        raise error("bad-argument", f"the test needs at least {counted(least, 'pair')}, not {len(first)}")
    return first, second


def by_model(values: ArrayLike, name: str, row: str) -> Array:
    table = numbers(values, name, 2)
    if min(table.shape) < 2:
        raise error(
            "bad-argument",
            f"`{name}` has {counted(len(table), 'row')} and {counted(table.shape[1], 'column')}",
            f"give one row per {row} and one column per model, and at least two of each",
        )
    return table


def between(value: object, name: str, low: float, high: float = math.inf, *, closed: bool = False) -> float:
    """A finite number between the ends, which count only if `closed`."""
    if isinstance(value, Real) and math.isfinite(number := float(value)):
        inside = low <= number <= high if closed else low < number < high
        if inside:
            return number
    start, end = ("from", "to") if closed else ("above", "and below")
    wanted = f"{start} {low:g}" + (f" {end} {high:g}" if math.isfinite(high) else "")
    raise error("bad-argument", f"`{name}` must be a number {wanted}, not {value!r}")


def whole(value: object, name: str, low: int, high: float = math.inf) -> int:
    number = between(value, name, low, high, closed=True)
    if not number.is_integer():
        raise error("bad-argument", f"`{name}` must be a whole number, not {value!r}")
    return int(number)


def choice(value: object, words: Sequence[Word], name: str) -> Word:
    for word in words:
        if word == value:
            return word
    raise error("bad-argument", f"`{name}` cannot be {value!r}", did_you_mean(str(value), words))
