"""Ridge penalties after any prefix.

Before: `... | Ridge(alpha={a, b, c})` forms and solves the normal equations three times.
After: they are formed once.
"""

from collections.abc import Hashable, Iterator, Sequence, Set

import numpy as np

from valdsl.fitting.answers import Answer, codes_of
from valdsl.fitting.fold import Fold
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer import ridge
from valdsl.optimizer.rewrite import Sweep
from valdsl.optimizer.summed import as_matrix
from valdsl.optimizer.sums import Sums, sums_over


class SolveAllRidgePenalties(Sweep):
    name = "solve all ridge penalties"

    def family(self, step: Step) -> Hashable | None:
        return ridge.family_of(step)

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Answer | None]:
        X, asked, target = as_matrix(fold.train), as_matrix(fold.asked), fold.table.target
        if X is None or asked is None or X.shape[1] >= min(len(X), ridge.MOST_FEATURES):
            return
        responses = ridge.responses_of(fold.y if target.classes is None else codes_of(fold.y, target), target)
        everything = np.arange(len(X))
        centred = ridge.Centred(X, responses, fold.weights, everything)
        with np.errstate(all="ignore"):
            sums = sums_over(centred.products, [everything])
            fitted = ridge.fit(Sums(sums, sums), centred, ridge.penalties_of(steps), False)
            predicted = fitted.predict(asked[None] - centred.centre[: centred.width])[0]
            outputs, is_doubtful = ridge.answers_of(predicted, len(steps), target, reads)
        for place in range(len(steps)):
            is_sound = fitted.is_sound[place, 0] and not is_doubtful[place].any()
            yield {name: output[place] for name, output in outputs.items()} if is_sound else None
