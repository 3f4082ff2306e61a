"""A piece of work, and what comes of it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from attrs import field, frozen

from valdsl.arrays import Array
from valdsl.binding.scheme import Level
from valdsl.metrics import Metric, Output


@frozen
class Task:
    """Fit these candidates on these splits of one level, and predict."""

    level: Level
    numbers: Sequence[int]
    candidates: tuple[int, ...]
    reads: frozenset[Output]
    # Where set, only this metric's score on each split is sent back.
    reduce_to: Metric | None = None


class Block(NamedTuple):
    """Predictions for some splits, one after another."""

    rows: Array  # [entries]
    sizes: Array  # [splits]
    outputs: Mapping[str, Array]  # each [candidates, entries, ...]


class Failure(NamedTuple):
    number: int  # of the first split on which it failed
    message: str


@frozen(kw_only=True, eq=False)
class Outcome:
    """Arrays follow the task's order of candidates and splits. A failed candidate's are filler."""

    task: Task
    train_sizes: Array
    tested: Block | None = None
    extra: Block | None = None
    scores: Array | None = None
    failures: Mapping[int, Failure] = field(factory=dict)
    # By candidate and text.
    warnings: Counter[tuple[int, str]] = field(factory=Counter)
    seconds: float = 0.0
