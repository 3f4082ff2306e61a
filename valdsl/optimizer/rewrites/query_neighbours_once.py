"""Numbers of neighbours.

Before: `KNeighborsClassifier(n_neighbors=range(1, 31))` searches thirty times.
After: it searches once, for the most. Which of two equally distant rows counts depends on the search,
so rows with such a tie at the edge are left to the estimator.
"""

from collections.abc import Hashable, Iterator, Sequence, Set

import numpy as np

from valdsl.arrays import Array
from valdsl.data import take_rows
from valdsl.fitting.answers import Answer, ask, codes_of, numbers
from valdsl.fitting.fold import Fold
from valdsl.fitting.steps import fit_predictor
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Sweep, sizes_of
from valdsl.optimizer.ties import has_near_tie

_BEYOND = 4  # neighbours fetched past the last one needed, to see where a tie ends
_MOST_TREE_FEATURES = 15  # above this, `algorithm=auto` uses brute force


class QueryNeighboursOnce(Sweep):
    name = "query neighbours once"

    def family(self, step: Step) -> Hashable | None:
        if step.known_as not in ("KNeighborsClassifier", "KNeighborsRegressor") or not step.is_valid:
            return None
        given = step.parameters
        is_plain = (
            given["weights"] in ("uniform", "distance") and given["n_neighbors"] and not step.is_pairwise
        )
        return step.apart_from("n_neighbors", "weights") if is_plain else None

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Answer | None]:
        fold, target, rows = fold.as_arrays(), fold.table.target, len(fold.y)
        # From half the rows up, `algorithm=auto` changes its search, and so its rounding.
        served = [step for step in steps if step.parameters["n_neighbors"] < rows // 2]
        if len(served) < 2:
            return
        sizes, largest = sizes_of(served, "n_neighbors")
        distances, found = fit_predictor(largest, fold).kneighbors(
            fold.asked, min(rows, max(sizes) + _BEYOND)
        )
        values = (fold.y if target.classes is None else codes_of(fold.y, target))[found]
        ties = _ties_that_matter(distances, values)
        for step in steps:
            if step not in served:
                yield None
                continue
            k, by_distance = step.parameters["n_neighbors"], step.parameters["weights"] == "distance"
            weights = _inverse(distances[:, :k]) if by_distance else None
            answer, is_close = _vote(values[:, :k], weights, fold)
            doubtful = np.flatnonzero(ties[:, k - 1] | is_close)
            if len(doubtful) and not _rows_are_searched_alone(step, fold):
                yield None
                continue
            if len(doubtful):
                asked = fold.transformed(fold.train, take_rows(fold.asked, doubtful))
                for name, output in ask(fit_predictor(step, fold), asked, reads).items():
                    answer[name][doubtful] = output
            yield answer


def _ties_that_matter(distances: Array, values: Array) -> Array:
    """Whether the neighbour at each rank ties with the next, in a run whose targets may differ."""
    tied: Array = distances[:, 1:] == distances[:, :-1]
    if not tied.any():
        return tied
    runs = np.cumsum(np.column_stack([np.ones(len(tied), dtype=bool), ~tied])).reshape(distances.shape)
    is_mixed = np.zeros(runs.max() + 1, dtype=bool)
    is_mixed[runs[:, 1:][tied & (values[:, 1:] != values[:, :-1])]] = is_mixed[runs[:, -1]] = True
    return np.asarray(tied & is_mixed[runs[:, 1:]])


def _inverse(distances: Array) -> Array:
    """Neighbours at no distance take all the weight."""
    with np.errstate(divide="ignore"):
        weights = 1 / distances
    return np.where(np.isinf(weights[:, :1]), np.isinf(weights), weights)


def _vote(values: Array, weights: Array | None, fold: Fold) -> tuple[Answer, Array]:
    """The answer, and the rows whose class rounding may decide."""
    target, none = fold.table.target, np.zeros(len(values), dtype=bool)
    if target.classes is None:
        means = (
            values.mean(axis=1) if weights is None else (values * weights).sum(axis=1) / weights.sum(axis=1)
        )
        return numbers(means), none
    cells = values + np.arange(len(values))[:, None] * target.class_count
    votes = np.bincount(
        cells.ravel(), None if weights is None else weights.ravel(), len(values) * target.class_count
    )
    proba = (votes := votes.reshape(len(values), -1)) / votes.sum(axis=1, keepdims=True)
    found: Answer = {
        "value": proba.argmax(axis=1),
        "proba": proba,
        "ranking": proba[:, list(target.ranked_classes)],
    }
    return found, none if weights is None else has_near_tie(proba)


def _rows_are_searched_alone(step: Step, fold: Fold) -> bool:
    """Brute force multiplies blocks, so a row's last digits depend on its company unless all are whole."""
    X = fold.train
    if not isinstance(X, np.ndarray):
        return False
    uses_tree = step.changed.keys() <= {"n_neighbors", "weights", "p"} and X.shape[1] <= _MOST_TREE_FEATURES
    return uses_tree or all(
        ((side == np.rint(side)) & (np.abs(side) < 2**20)).all() for side in (X, fold.asked)
    )
