"""Finds a column that alone predicts the target almost perfectly."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from valdsl.arrays import Array, Features
from valdsl.binding.checks.columns import columns_of, is_number_matrix
from valdsl.binding.experiment import Experiment
from valdsl.data import take_rows
from valdsl.diagnostics import Diagnostic

_ACCURACY, _R2 = 0.95, 0.99
_SHARE_OF_MAJORITY_ERRORS = 0.25
_FEWEST_ROWS, _SCREEN_ROWS, _TRIAL_ROWS, _MOST_CLASSES = 20, 200, 5000, 200
_FOLDS, _MOST_REPORTED, _SPARSE_COLUMNS = 5, 5, 500


def no_column_gives_the_target_away(experiment: Experiment) -> Iterator[Diagnostic]:
    dataset, target = experiment.dataset, experiment.target
    if len(dataset) < _FEWEST_ROWS or dataset.X.ndim != 2 or target.class_count > _MOST_CLASSES:
        return
    # Where nearly all rows are of one class, it takes more of them to see the others.
    rarity = 1.0 if target.classes is None else 0.1 / (1 - np.bincount(target.values).max() / len(dataset))
    screened, tried = (min(len(dataset), int(rows * max(1, rarity))) for rows in (_SCREEN_ROWS, _TRIAL_ROWS))
    sample = np.random.default_rng(0).choice(len(dataset), tried, replace=False)
    promising = _screen(experiment, sample[:screened])
    if not len(promising):
        return
    X, names = take_rows(dataset.X, sample), dataset.feature_names or getattr(dataset.X, "columns", None)
    units = np.arange(tried) if target.groups is None else target.groups[sample]
    reported = 0
    X = X.iloc[:, promising] if hasattr(X, "iloc") else X[:, promising]
    for position, (values, are_levels) in zip(
        promising, columns_of(X.toarray() if sparse.issparse(X) else X), strict=True
    ):
        if feat := _feat(values, are_levels, target.values[sample], target.class_count, units % _FOLDS):
            name = f"`{names[position]}`" if names is not None else f"column {position}"
            yield Diagnostic(
                "suspect-feature",
                f"{name} alone predicts `{dataset.target_name}` on unseen rows with {feat}",
                "if it is not known when the prediction is made, leave it out with `drop=`",
                experiment.data_span,
            )
            if (reported := reported + 1) == _MOST_REPORTED:
                return


def _screen(experiment: Experiment, rows: Array) -> Array:
    """The columns by which neighbouring rows differ in their target far less than any two do."""
    X, y = take_rows(experiment.dataset.X, rows), experiment.target.values[rows]
    if not sparse.issparse(X):
        return _screen_cells(X, y, experiment.target.classes is None)
    fullest = np.sort(
        np.argsort(-np.bincount(X.indices, minlength=X.shape[1]), kind="stable")[:_SPARSE_COLUMNS]
    )
    return np.asarray(fullest[_screen_cells(X[:, fullest].toarray(), y, experiment.target.classes is None)])


def _screen_cells(X: Features, y: Array, is_regression: bool) -> Array:
    cells = X.T if is_number_matrix(X) else np.array([values for values, _ in columns_of(X)])
    if not cells.size:
        return np.arange(0)
    steps = np.diff(y[np.argsort(cells, axis=1)], axis=1)
    if is_regression:
        return np.flatnonzero(np.square(steps).mean(axis=1) < 0.7 * y.var())
    return np.flatnonzero((steps != 0).mean(axis=1) < 0.3 * (1 - np.square(np.bincount(y) / len(y)).sum()))


def _feat(values: Array, are_levels: bool, y: Array, classes: int, folds: Array) -> str | None:
    answers = np.eye(classes)[y] if classes else (y - y.mean())[:, None]
    guesses = np.zeros_like(answers)
    for fold in np.unique(folds) if np.ptp(folds) else ():
        held = folds == fold
        guesses[held] = _neighbours_mean(values[~held], answers[~held], values[held], are_levels)
    if not classes:
        r2 = 1 - np.square(answers - guesses).sum() / np.square(answers).sum()
        if not are_levels and np.isfinite(values).all() and np.ptp(values):
            r2 = max(r2, np.corrcoef(values, y)[0, 1] ** 2)
        return f"an R² of {r2:.3f}" if r2 >= _R2 else None
    accuracy, majority = np.mean(guesses.argmax(axis=1) == y), np.bincount(y).max() / len(y)
    surely = accuracy - np.sqrt(accuracy * (1 - accuracy) / len(y))
    if surely >= _ACCURACY and 1 - accuracy <= _SHARE_OF_MAJORITY_ERRORS * (1 - majority):
        return f"{accuracy:.1%} accuracy, where the commonest class gives {majority:.1%}"
    return None


def _neighbours_mean(known: Array, answers: Array, asked: Array, are_levels: bool) -> Array:
    """The mean answer of the rows with the same value or, for a new number, of the nearest ones."""
    order = np.argsort(known)
    known, answers = known[order], answers[order]
    sums = np.cumsum(np.vstack([np.zeros_like(answers[:1]), answers]), axis=0)
    low, high = (np.searchsorted(known, asked, side) for side in ("left", "right"))
    is_new, reach = low == high, len(known) if are_levels else 2
    # The nearest counts twice, which settles a tie at the border between two classes.
    below, above = np.maximum(low - 1, 0), np.minimum(low, len(known) - 1)
    with np.errstate(invalid="ignore", over="ignore"):
        nearest = np.where(known[above] - asked < asked - known[below], above, below)
    extra = (is_new & (not are_levels))[:, None]
    low, high = np.maximum(low - is_new * reach, 0), np.minimum(high + is_new * reach, len(known))
    return np.asarray((sums[high] - sums[low] + extra * answers[nearest]) / ((high - low)[:, None] + extra))
