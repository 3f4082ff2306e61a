"""Gaussian naive Bayes on every split, from updated sums.

Before: `StandardScaler | GaussianNB` is fitted on each split.
After: each class's counts, sums and squares are updated from split to split.
"""

from collections.abc import Hashable, Sequence, Set

import numpy as np
from scipy.special import logsumexp

from valdsl.arrays import Array
from valdsl.designs import Splits
from valdsl.fitting.answers import Answer
from valdsl.fitting.fold import Table
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Batch, Chain
from valdsl.optimizer.summed import (
    Server,
    SummedShortcut,
    by_split,
    centre_of,
    is_scaled,
    lost_digits,
    matrix_of,
    set_of_entry,
)
from valdsl.optimizer.sums import TrainingSums, tiles
from valdsl.optimizer.ties import has_close_rival, has_near_tie

# A variance's error is multiplied by a squared distance, so less cancellation is allowed than elsewhere.
_MOST_LOSS = 1e4
_FAR = 1e4


class UpdateGaussianSums(SummedShortcut):
    name = "update Gaussian sums"

    def _own_family(self, last: Step, table: Table) -> Hashable | None:
        return (
            True if last.known_as == "GaussianNB" and last.is_valid and "priors" not in last.changed else None
        )

    def _cells(self, chains: Sequence[Chain], table: Table) -> int:
        return int(4 * table.X.shape[1] * table.target.class_count)

    def _server(self, table: Table, chains: Sequence[Chain], splits: Splits, reads: Set[Output]) -> Server:
        X, target = matrix_of(table), table.target
        assert X is not None
        width, centre, classes = X.shape[1], centre_of(X, splits[0].train), np.arange(target.class_count)

        def powers(rows: Array) -> tuple[Array, Array]:
            """By class with weights, and last for all rows without."""
            centred, ones = X[rows] - centre, np.ones((*rows.shape, 1))
            shares = (target.values[rows][..., None] == classes) * (
                ones if target.weights is None else target.weights[rows][..., None]
            )
            return np.concatenate([shares, ones], -1), np.concatenate([centred, np.square(centred), ones], -1)

        sums = TrainingSums(powers, splits)

        def serve(numbers: Sequence[int]) -> Batch:
            values, gross = sums(numbers)
            counts = values[..., -1:]
            means = values[..., :width] / counts
            variances = values[..., width:-1] / counts - np.square(means)
            overall, squares = variances[:, -1:], gross[..., width:-1]
            is_sound = lost_digits(
                squares[:, -1], (overall * counts[:, -1:])[:, 0], means[:, -1] + centre, counts[:, -1]
            )
            is_sound = (is_sound < _MOST_LOSS) & (gross[..., -1:] < _MOST_LOSS * counts).all(axis=(1, 2))
            # Distances do not depend on the scaler, so only the smoothing and the densities' units do.
            units = np.where(overall > 0, overall, 1) if is_scaled(chains[0]) else np.ones_like(overall)
            priors = np.log(counts[:, :-1, 0] / counts[:, :-1, 0].sum(axis=1, keepdims=True))
            tests, joints, served = [splits.test(number) for number in numbers], [], []
            for chain in chains:
                smoothing = chain[-1].parameters["var_smoothing"] * (overall / units).max(
                    axis=2, keepdims=True
                )
                spreads = variances[:, :-1] + smoothing * units
                served.append(
                    is_sound & (squares[:, :-1] < _MOST_LOSS * spreads * counts[:, :-1]).all(axis=(1, 2))
                )
                levels = priors - 0.5 * np.log(2 * np.pi * spreads / units).sum(axis=2)
                joints.append(_joint(X, centre, tests, means[:, :-1], spreads, levels))
            joint = np.array(joints)
            found: Answer = {"value": joint.argmax(axis=2)}
            is_doubtful = has_near_tie(joint) | ~np.isfinite(joint).all(axis=2)
            if reads != {"value"}:
                # Far from every class, the estimator's own rounding shows in its probabilities.
                is_doubtful |= joint.max(axis=2) < -_FAR
                found["proba"] = np.exp(joint - logsumexp(joint, axis=2, keepdims=True))
                found["ranking"] = found["proba"][..., list(target.ranked_classes)]
            if "ranking" in reads:
                is_doubtful |= has_close_rival(joint[..., -1] - joint[..., 0], set_of_entry(tests))
            return Batch(found, np.array(served) & ~by_split(is_doubtful, tests))

        return serve


def _joint(
    X: Array, centre: Array, tests: Sequence[Array], means: Array, spreads: Array, levels: Array
) -> Array:
    """The log of each class's joint density with each test row: [entries, classes]."""
    parts = []
    for tile in tiles(tests):
        centred = X[tile.rows] - centre
        distances = [
            np.square(centred - mean[:, None]) @ (1 / spread[..., None])
            for mean, spread in zip(
                means[tile.sets].swapaxes(0, 1), spreads[tile.sets].swapaxes(0, 1), strict=True
            )
        ]
        joint = levels[tile.sets, None] - 0.5 * np.concatenate(distances, axis=2)
        parts.append(tile.entries(joint.swapaxes(1, 2)))
    return np.concatenate(parts, axis=1).T
