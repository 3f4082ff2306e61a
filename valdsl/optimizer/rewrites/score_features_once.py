"""Numbers of selected features.

Before: `SelectKBest(k={5, 10, 20})` scores every feature three times. After: once.
"""

import copy
from collections.abc import Hashable, Iterator, Sequence, Set

from valdsl.fitting.fold import Fold
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Sweep

_AMOUNT = {"SelectKBest": "k", "SelectPercentile": "percentile"}


class ScoreFeaturesOnce(Sweep):
    name = "score features once"
    predicts = False

    def family(self, step: Step) -> Hashable | None:
        return step.apart_from(_AMOUNT[step.known_as]) if step.known_as in _AMOUNT and step.is_valid else None

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Fold | None]:
        name, fold, scored = _AMOUNT[steps[0].kind.__name__], fold.as_arrays(), None
        for step in steps:
            amount = step.parameters[name]
            if name == "k" and amount != "all" and amount > fold.train.shape[1]:
                yield None  # its own fit says so
                continue
            scored = scored or step.fresh().fit(fold.train, fold.y)
            selector = copy.copy(scored)
            setattr(selector, name, amount)
            yield fold.transformed(selector.transform(fold.train), selector.transform(fold.asked))
