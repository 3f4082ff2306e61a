"""Ridge penalties after any prefix.

Before: `... | Ridge(alpha={a, b, c})` forms and solves the normal equations three times.
After: they are formed once.
"""

from collections.abc import Hashable, Iterator, Sequence, Set

import numpy as np

from valdsl.arrays import Array
from valdsl.fitting.answers import Answer, codes_of
from valdsl.fitting.fold import Fold
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer import ridge
from valdsl.optimizer.rewrite import Sweep
from valdsl.optimizer.summed import as_matrix, centre_of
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
        everything, width = np.arange(len(X)), X.shape[1]
        centre = np.concatenate([centre_of(X, everything), centre_of(responses, everything)])

        def products(rows: Array) -> tuple[Array, Array]:
            centred = ridge.centred_rows(X[rows], responses[rows], centre)
            return centred if fold.weights is None else centred * fold.weights[rows][..., None], centred

        with np.errstate(all="ignore"):
            sums = sums_over(products, [everything])
            fitted = ridge.fit(Sums(sums, sums), centre, width, ridge.penalties_of(steps), False)
            outputs, is_doubtful = ridge.answers_of(
                fitted.predict(asked - centre[:width])[0], len(steps), target, reads
            )
        for place in range(len(steps)):
            is_sound = fitted.is_sound[place, 0] and not is_doubtful[place].any()
            yield {name: output[place] for name, output in outputs.items()} if is_sound else None
