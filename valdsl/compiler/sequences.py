"""Choices that are computed rather than listed."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from attrs import evolve, field, frozen

from valdsl.diagnostics import error
from valdsl.terms import Term, argument, registry
from valdsl.terms.kinds import NUMBER, POSITIVE, Kind, is_whole, whole

_INTEGER = Kind("a whole number", lambda value: is_whole(value, -(2**62)) and value < 2**62)
_RANGE_END = evolve(_INTEGER, description="a whole number (for fractions, use `linspace`)")
_RATIO_END = evolve(POSITIVE, description="a number above 0 (the value itself, not its exponent)")


class Series(Term):
    """Values in order. `size` is known without making them."""

    @property
    def size(self) -> int:
        return len(self.values)

    @property
    def values(self) -> Sequence[Any]:
        raise NotImplementedError


@frozen(kw_only=True)
class Range(Series):
    """Whole numbers from start up to, but not including, end."""

    name = "range"
    start: int = field(metadata=argument(_RANGE_END, "The first value", positional=True))
    end: int = field(metadata=argument(_INTEGER, "Excluded", positional=True))
    step: int = field(default=1, metadata=argument(_RANGE_END, "May be negative", positional=True))

    def __attrs_post_init__(self) -> None:
        if not (self.step and self.values):
            hint = "the end is excluded; to count down, give a negative step, as in `range(30, 0, -1)`"
            raise error("bad-argument", f"`{self}` has no values", hint, self.at())

    @property
    def values(self) -> Sequence[int]:
        return range(self.start, self.end, self.step)


@frozen(kw_only=True)
class Linspace(Series):
    """Evenly spaced numbers, both ends included."""

    name = "linspace"
    start: float = field(metadata=argument(NUMBER, "The first value", positional=True))
    end: float = field(metadata=argument(NUMBER, "The last value", positional=True))
    count: int = field(metadata=argument(whole(2), "How many", positional=True))

    def __attrs_post_init__(self) -> None:
        if self.start == self.end:
            raise error("bad-argument", f"`{self}` repeats one value", "give two different ends", self.at())

    @property
    def size(self) -> int:
        return self.count

    @property
    def values(self) -> Sequence[float]:
        # 0.30000000000000004 would make a poor name, and its last digit varies between machines.
        return [float(f"{value:.14g}") for value in self._spaced()]

    def _spaced(self) -> Any:
        return np.linspace(self.start, self.end, self.count)


@frozen(kw_only=True)
class Logspace(Linspace):
    """Numbers in equal ratios. The ends are values, not exponents."""

    name = "logspace"
    start: float = field(metadata=argument(_RATIO_END, "The first value", positional=True))
    end: float = field(metadata=argument(_RATIO_END, "The last value", positional=True))
    count: int = field(metadata=argument(whole(2), "How many", positional=True))

    def _spaced(self) -> Any:
        return np.geomspace(self.start, self.end, self.count)


@frozen(kw_only=True)
class Uniform(Term):
    """Any number between low and high. Needs `search=random(N)`."""

    name = "uniform"
    low: float = field(metadata=argument(NUMBER, "The lower end", positional=True))
    high: float = field(metadata=argument(NUMBER, "The upper end", positional=True))

    def __attrs_post_init__(self) -> None:
        if not 0 < self.high - self.low < np.inf:
            raise error("bad-argument", f"`{self}` has no values", "give the lower end first", self.at())

    def draw(self, generator: np.random.RandomState) -> float:
        return float(generator.uniform(self.low, self.high))


@frozen(kw_only=True)
class LogUniform(Uniform):
    """Any number between low and high, every ratio as likely. Needs `search=random(N)`."""

    name = "loguniform"
    low: float = field(metadata=argument(POSITIVE, "The lower end", positional=True))
    high: float = field(metadata=argument(POSITIVE, "The upper end", positional=True))

    def draw(self, generator: np.random.RandomState) -> float:
        return float(np.exp(generator.uniform(np.log(self.low), np.log(self.high))))


@frozen(kw_only=True)
class RandInt(Uniform):
    """Any whole number from low up to, but not including, high. Needs `search=random(N)`."""

    name = "randint"
    low: int = field(metadata=argument(_INTEGER, "The lowest value", positional=True))
    high: int = field(metadata=argument(_INTEGER, "Excluded", positional=True))

    def draw(self, generator: np.random.RandomState) -> int:
        return int(generator.randint(self.low, self.high, dtype=np.int64))


SEQUENCES: dict[str, type[Term]] = registry(Range, Linspace, Logspace, Uniform, LogUniform, RandInt)
