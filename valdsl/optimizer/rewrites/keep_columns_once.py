"""`Keep` at the start of a pipeline.

Before: every split slices all columns, then keeps some.
After: they are kept once, so that later steps still get rows of a whole table.
"""

from collections.abc import Hashable, Iterator, Sequence, Set

from valdsl.fitting.fold import Fold, RawFold, Table
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Sweep


class KeepColumnsOnce(Sweep):
    name = "keep columns once"
    predicts = False
    least = 1

    def suits(self, table: Table | None) -> bool:
        return table is not None

    def family(self, step: Step) -> Hashable | None:
        return step.key if step.known_as == "Keep" else None

    def fits(self, steps: Sequence[Step]) -> int:
        return 0

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Fold]:
        if isinstance(fold, RawFold):
            yield fold.recoded(steps[0].key, steps[0].fresh().fit_transform)
