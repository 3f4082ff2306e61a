"""The two kinds of rewrite.

Each applies only to classes that it knows exactly, checks its preconditions on every split, and
leaves whatever it declines to the estimators themselves.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence, Set
from numbers import Integral
from typing import ClassVar, NamedTuple

from valdsl.arrays import Array
from valdsl.designs import Splits
from valdsl.fitting.answers import Answer
from valdsl.fitting.fold import Fold, Table
from valdsl.metrics import Output
from valdsl.models.step import Step

Chain = tuple[Step, ...]


class Sweep(ABC):
    """Serves, from one fit on one split, several steps that get the same input."""

    name: ClassVar[str]
    # Whether its steps end a pipeline, and so give answers instead of folds.
    predicts: ClassVar[bool] = True
    # The fewest steps for which it pays.
    least: ClassVar[int] = 2
    # Whether the features that it hands on may differ from the step's own in their last digit.
    rounds_differently: ClassVar[bool] = False

    def suits(self, table: Table | None) -> bool:
        """`table` is None where a fitted step comes before."""
        return True

    @abstractmethod
    def family(self, step: Step) -> Hashable | None:
        """Equal for steps that can be served together; None for one that it does not know."""

    @abstractmethod
    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterable[Fold | Answer | None]:
        """A result for each step in order. None, an early end or an exception declines.

        An answer may hold more than is read.
        """

    def fits(self, steps: Sequence[Step]) -> int:
        return 1


class Batch(NamedTuple):
    outputs: Answer  # each [chains, entries, ...], for the splits' test rows one after another
    served: Array  # [chains, splits]; False where it declines


class Shortcut(ABC):
    """Serves whole pipelines on many splits at once, without fitting them one by one."""

    name: ClassVar[str]

    @abstractmethod
    def family(self, chain: Chain, table: Table) -> Hashable | None: ...

    @abstractmethod
    def run(
        self,
        chains: Sequence[Chain],
        table: Table,
        splits: Splits,
        numbers: Sequence[int],
        reads: Set[Output],
    ) -> Batch: ...


def sized_family(step: Step, size: str) -> Hashable | None:
    """The family of a seeded ensemble, whose smaller forms are its first members."""
    given = step.parameters
    is_sized = isinstance(given[size], Integral) and not isinstance(given[size], bool) and given[size] > 0
    is_seeded = isinstance(given["random_state"], Integral)
    return step.apart_from(size) if is_sized and is_seeded and not given.get("oob_score") else None


def sizes_of(steps: Sequence[Step], size: str) -> tuple[list[int], Step]:
    """Each step's size, and the largest step."""
    sizes = [int(step.parameters[size]) for step in steps]
    return sizes, steps[sizes.index(max(sizes))]
