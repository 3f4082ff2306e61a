"""Any one of a series of random draws, without keeping them all."""

from collections.abc import Callable
from threading import Lock
from typing import Any, Generic, TypeVar

from numpy.random import RandomState

T = TypeVar("T")
_DRAWS_PER_CHECKPOINT = 16


class Draws(Generic[T]):
    """`draws(i)` is the result of the i-th successive call of `draw` on one seeded generator."""

    def __init__(self, draw: Callable[[RandomState], T], seed: int) -> None:
        self._draw = draw
        self._generator = RandomState(seed)
        self._checkpoints: list[Any] = []
        self._next = 0
        self._latest: T
        self._lock = Lock()

    def __call__(self, number: int) -> T:
        with self._lock:
            if number != self._next - 1:
                self._seek(number)
            while self._next <= number:
                if self._next == len(self._checkpoints) * _DRAWS_PER_CHECKPOINT:
                    self._checkpoints.append(self._generator.get_state())
                self._latest = self._draw(self._generator)
                self._next += 1
            return self._latest

    def _seek(self, number: int) -> None:
        nearest = min(number // _DRAWS_PER_CHECKPOINT, len(self._checkpoints) - 1)
        if nearest >= 0 and not nearest * _DRAWS_PER_CHECKPOINT <= self._next <= number:
            self._generator.set_state(self._checkpoints[nearest])
            self._next = nearest * _DRAWS_PER_CHECKPOINT
