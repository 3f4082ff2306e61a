"""Linear models on every split, from updated sums.

Before: `StandardScaler | Ridge(alpha={...})` is fitted for each penalty on each split.
After: each split's sums of products are the total less its test rows, or the last window's plus the new
rows. They give that split's own scaler and every penalty's solution.
"""

from collections.abc import Hashable, Sequence, Set

import numpy as np

from valdsl.arrays import Array
from valdsl.designs.splits import Splits, Windows
from valdsl.fitting.fold import Table
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer import ridge
from valdsl.optimizer.rewrite import Batch, Chain
from valdsl.optimizer.summed import (
    MOST_AMPLIFICATION,
    Server,
    SummedShortcut,
    by_split,
    is_scaled,
    lost_digits,
    matrix_of,
    set_of_entry,
)
from valdsl.optimizer.sums import TrainingSums, tiles


class UpdateLinearSums(SummedShortcut):
    name = "update linear sums"

    def _own_family(self, last: Step, table: Table) -> Hashable | None:
        shape = table.X.shape
        return (
            ridge.family_of(last)
            if len(shape) == 2 and shape[1] < min(shape[0], ridge.MOST_FEATURES)
            else None
        )

    def _cells(self, chains: Sequence[Chain], table: Table) -> int:
        width: int = table.X.shape[1]
        return width * (width + len(chains) * len(table.target.ranked_classes or [0]))

    def _server(self, table: Table, chains: Sequence[Chain], splits: Splits, reads: Set[Output]) -> Server:
        X, target, alphas = matrix_of(table), table.target, ridge.penalties_of([each[-1] for each in chains])
        assert X is not None

        def centred_among(rows: Array) -> ridge.Centred:
            return ridge.Centred(X, ridge.responses_of(target.values, target), target.weights, rows)

        # A window of a series may lie far from the whole table's centre.
        if isinstance(splits, Windows):
            centred = centred_among(splits[0].train)
        else:
            centred = table.derived("centred", lambda: centred_among(np.arange(len(X))))
        width, centre = centred.width, centred.centre

        def powers(rows: Array) -> tuple[Array, Array]:
            features, ones = centred(rows)[..., :width], np.ones((*rows.shape, 1))
            return ones, np.concatenate([features, np.square(features), ones], axis=-1)

        sums, unweighted_sums = TrainingSums(centred.products, splits), TrainingSums(powers, splits)

        def serve(numbers: Sequence[int]) -> Batch:
            variances: Array | bool = is_scaled(chains[0])
            if variances and target.weights is not None:  # the scaler takes no weights
                values, gross = (each[:, 0] for each in unweighted_sums(numbers))
                count, means = values[:, -1:], values[:, :width] / values[:, -1:]
                scatter = values[:, width:-1] - count * np.square(means)
                loss = lost_digits(gross[:, width:-1], scatter, means + centre[:width], count)
                variances = np.where(loss[:, None] < MOST_AMPLIFICATION / 100, scatter / count, np.nan)
            fitted = ridge.fit(sums(numbers), centred, alphas, variances)
            tests = [splits.test(number) for number in numbers]
            parts = [tile.entries(fitted.predict(centred(tile.rows), tile.sets)) for tile in tiles(tests)]
            outputs, is_doubtful = ridge.answers_of(
                np.concatenate(parts, axis=1), len(alphas), target, reads, set_of_entry(tests)
            )
            return Batch(outputs, fitted.is_sound & ~by_split(is_doubtful, tests))

        return serve
