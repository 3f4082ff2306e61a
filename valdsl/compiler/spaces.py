"""All the values that an expression with choices can take, counted without being made."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from numpy.random import RandomState

from valdsl.compiler.sequences import Series, Uniform
from valdsl.diagnostics import Collector
from valdsl.models.candidates import label
from valdsl.terms import spell

_MOST_SPELLED = 1000


class Pick(NamedTuple):
    """One choice that was made. `rank` is its place in the order written."""

    owner: str
    parameter: str
    value: Any
    rank: float


class Point(NamedTuple):
    value: Any
    picks: tuple[Pick, ...] = ()


class Space(ABC):
    # None where a distribution makes it endless.
    size: int | None

    @abstractmethod
    def at(self, index: int, by_name: bool = False) -> Point:
        """The last part varies fastest: as written, or `by_name`, which is scikit-learn's order."""

    def draw(self, generator: RandomState) -> Point:
        assert self.size is not None
        return self.at(int(generator.randint(self.size)) if self.size > 1 else 0)

    @abstractmethod
    def __str__(self) -> str:
        """The canonical text."""

    @property
    def title(self) -> Any:
        """What a result calls it when it is the option chosen."""
        return str(self)


class Fixed(Space):
    size = 1

    def __init__(self, value: Any, text: str | None = None) -> None:
        self.value, self._text = value, text

    def at(self, index: int, by_name: bool = False) -> Point:
        return Point(self.value)

    def __str__(self) -> str:
        return self._text or spell(float(self.value) if isinstance(self.value, float) else self.value)

    @property
    def title(self) -> Any:
        return self._text or label(self.value)


class Counted(Space):
    size: int

    def __init__(self, series: Series, owner: str, parameter: str) -> None:
        self._series, self._names = series, (owner, parameter)
        self.size = series.size

    @cached_property
    def _values(self) -> Sequence[Any]:
        return self._series.values

    def at(self, index: int, by_name: bool = False) -> Point:
        value = self._values[index]
        return Point(value, (Pick(*self._names, value, index),))

    def __str__(self) -> str:
        return (
            "{" + ", ".join(map(spell, self._values)) + "}"
            if self.size <= _MOST_SPELLED
            else str(self._series)
        )


class Distributed(Space):
    size = None

    def __init__(self, distribution: Uniform, owner: str, parameter: str) -> None:
        self._distribution, self._names = distribution, (owner, parameter)

    def at(self, index: int, by_name: bool = False) -> Point:
        raise AssertionError("a distribution can only be drawn from")

    def draw(self, generator: RandomState) -> Point:
        value = self._distribution.draw(generator)
        return Point(value, (Pick(*self._names, value, value),))

    def __str__(self) -> str:
        return str(self._distribution)


class OneOf(Space):
    def __init__(self, options: Sequence[Space], owner: str, parameter: str) -> None:
        self.options, self._names = options, (owner, parameter)
        sizes = [option.size for option in options]
        self.size = None if None in sizes else sum(size or 0 for size in sizes)

    def at(self, index: int, by_name: bool = False) -> Point:
        if self.size == len(self.options):
            return self._picked(index, self.options[index].at(0, by_name))
        for rank, option in enumerate(self.options):
            assert option.size is not None
            if index < option.size:
                return self._picked(rank, option.at(index, by_name))
            index -= option.size
        raise IndexError(index)

    def draw(self, generator: RandomState) -> Point:
        rank = int(generator.randint(len(self.options)))
        return self._picked(rank, self.options[rank].draw(generator))

    def _picked(self, rank: int, point: Point) -> Point:
        option = self.options[rank]
        if isinstance(option, Counted | Distributed | OneOf):  # as in `{none, range(1, 5)}`
            first, *rest = point.picks
            return Point(point.value, (first._replace(rank=rank + math.atan(first.rank) / 4), *rest))
        return Point(point.value, (Pick(*self._names, option.title, rank), *point.picks))

    def __str__(self) -> str:
        return "{" + ", ".join(map(str, self.options)) + "}"


class Product(Space):
    """A value made from parts, such as a step from its arguments. Each is made only once."""

    def __init__(
        self, parts: Sequence[tuple[str, Space]], make: Callable[[list[Any]], Any], text: str, title: str
    ) -> None:
        self._parts, self._make, self._text, self._title = [part for _, part in parts], make, text, title
        self._by_name = sorted(range(len(parts)), key=lambda position: parts[position][0])
        sizes = [part.size for part in self._parts]
        self.size = None if None in sizes else math.prod(size or 0 for size in sizes)
        self._made: dict[tuple[int, bool], Point] = {}

    def at(self, index: int, by_name: bool = False) -> Point:
        if (index, by_name) not in self._made:
            points, rest, problems = {}, index, Collector()
            for position in reversed(self._by_name if by_name else range(len(self._parts))):
                rest, own = divmod(rest, self._parts[position].size or 1)
                with problems.catching():
                    points[position] = self._parts[position].at(own, by_name)
            problems.stop_on_errors()
            self._made[index, by_name] = self._joined(points)
        return self._made[index, by_name]

    def draw(self, generator: RandomState) -> Point:
        if self.size == 1:
            return self.at(0)
        return self._joined({position: self._parts[position].draw(generator) for position in self._by_name})

    def _joined(self, by_position: dict[int, Point]) -> Point:
        points = [by_position[position] for position in range(len(by_position))]
        picks = tuple(pick for point in points for pick in point.picks)
        return Point(self._make([point.value for point in points]), picks)

    def __str__(self) -> str:
        return self._text

    @property
    def title(self) -> Any:
        return self._title
