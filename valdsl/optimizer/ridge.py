"""Ridge regression, for many penalties and splits at once, from sums of products."""

from collections.abc import Hashable, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from valdsl.arrays import Array
from valdsl.fitting.answers import Answer
from valdsl.metrics import Output, Target
from valdsl.models.step import Step
from valdsl.optimizer.summed import MOST_AMPLIFICATION, centre_of, lost_digits
from valdsl.optimizer.sums import Sums
from valdsl.optimizer.ties import has_close_rival, has_near_tie

MOST_FEATURES = 1000
_MOST_KEPT_CELLS = 1_000_000
_HARMLESS = {"alpha", "copy_X", "n_jobs", "random_state", "solver"}
# One eigendecomposition costs about as much as this many solves, and is accurate only for even scales.
_SOLVES_PER_EIGH, _EVEN_SCALES = 6, 1e3
# `LinearRegression` drops directions whose singular value is a millionth of the largest.
_FULL_RANK = 1e10
# Errors this small against the target are rounding, and only the estimator can say what they are.
_PERFECT_FIT = 1e-10


def family_of(step: Step) -> Hashable | None:
    """The exact solvers, with an intercept and one penalty."""
    if (
        step.known_as not in ("Ridge", "RidgeClassifier", "LinearRegression")
        or step.changed.keys() - _HARMLESS
    ):
        return None
    solver, alpha = step.parameters.get("solver", "auto"), step.parameters.get("alpha", 0)
    if not (step.is_valid and solver in ("auto", "cholesky", "svd") and np.ndim(alpha) == 0):
        return None
    return step.known_as == "RidgeClassifier"


def penalties_of(steps: Sequence[Step]) -> Array:
    return np.array([step.parameters.get("alpha", 0.0) for step in steps], dtype=float)


def responses_of(values: Array, target: Target) -> Array:
    """What is regressed: the target, or +1 and -1 for each class that is ranked."""
    if target.classes is None:
        return values[..., None]
    return np.where(values[..., None] == np.array(target.ranked_classes), 1.0, -1.0)


class Centred:
    """Rows of features, responses and a 1, with the first two measured from a `centre` among `rows`."""

    def __init__(self, X: Array, responses: Array, weights: Array | None, rows: Array) -> None:
        self._X, self._responses, self._weights, self.width = X, responses, weights, X.shape[1]
        self.centre = np.concatenate([centre_of(X, rows), centre_of(responses, rows)])
        self._all = self._made(slice(None)) if X.size <= _MOST_KEPT_CELLS else None

    def __call__(self, rows: Array) -> Array:
        return self._made(rows) if self._all is None else self._all.take(rows, axis=0)

    def _made(self, rows: Array | slice) -> Array:
        X = self._X[rows]
        made = np.ones((*X.shape[:-1], len(self.centre) + 1))
        np.subtract(X, self.centre[: self.width], out=made[..., : self.width])
        np.subtract(self._responses[rows], self.centre[self.width :], out=made[..., self.width : -1])
        return made

    def products(self, rows: Array) -> tuple[Array, Array]:
        centred = self(rows)
        return centred if self._weights is None else centred * self._weights[rows][..., None], centred


class Fit(NamedTuple):
    slopes: Array  # [splits, penalties * responses, features]
    intercepts: Array  # [splits, penalties * responses, 1]
    is_sound: Array  # [penalties, splits]

    def predict(self, centred: Array, splits: slice = slice(None)) -> Array:
        """From [splits, rows, features or more] to [splits, penalties * responses, rows]."""
        predicted: Array = self.slopes[splits] @ centred[..., : self.slopes.shape[2]].swapaxes(1, 2)
        predicted += self.intercepts[splits]
        return predicted


def fit(sums: Sums, rows: Centred, alphas: Array, variances: Array | bool) -> Fit:
    """`sums` are of `rows.products`. A scaler has these `variances`; True means the sums' own."""
    centre, width = rows.centre, rows.width
    count, totals = sums.values[:, -1:, -1], sums.values[:, -1, :-1]
    means = totals / count
    scatter = np.einsum("si,sj->sij", means, totals)
    np.subtract(sums.values[:, :-1, :-1], scatter, out=scatter)
    squares, gross = (np.diagonal(each, axis1=1, axis2=2) for each in (scatter, sums.gross))
    loss = lost_digits(gross[:, :-1], squares, means + centre, count)
    is_varied = (gross[:, width:-1] > 0).all(axis=1) & (count[:, 0] > 0)
    loss = np.where(is_varied, np.maximum(loss, gross[:, -1] / count[:, 0]), np.inf)
    gram, cross, is_constant = scatter[:, :width, :width], scatter[:, :width, width:], gross[:, :width] == 0
    # Scaling a column is the same as scaling its penalty.
    weights = (
        squares[:, :width] / count if variances is True else variances if variances is not False else 1.0
    )
    weights = np.where(is_constant | ~np.isfinite(loss)[:, None], 1.0, weights)
    gram[~np.isfinite(loss)] = np.eye(width)
    _diagonal(gram)[...] += is_constant * count
    slopes, conditions = _solved(gram, cross, weights, alphas)
    scales = _diagonal(gram) / weights
    has_full_rank = (alphas[:, None] > 0) | (
        conditions * scales.max(axis=1) / scales.min(axis=1) < _FULL_RANK
    )
    explained = np.einsum("spct,spt->cst", slopes, cross)
    leaves_errors = (
        squares[:, width:] - explained > _PERFECT_FIT * (squares + count * (means + centre) ** 2)[:, width:]
    )
    is_sound = (conditions * loss < MOST_AMPLIFICATION) & has_full_rank & leaves_errors.all(axis=2)
    slopes = slopes.reshape(len(gram), width, -1)
    levels = np.tile((means + centre)[:, None, width:], len(alphas))
    return Fit(slopes.swapaxes(1, 2), (levels - means[:, None, :width] @ slopes).swapaxes(1, 2), is_sound)


def _diagonal(matrices: Array) -> Array:
    return np.einsum("sii->si", matrices)  # type: ignore[no-any-return]


def _solved(gram: Array, cross: Array, weights: Array, alphas: Array) -> tuple[Array, Array]:
    """Slopes [splits, features, penalties, responses], and condition numbers [penalties, splits]."""
    splits, width, responses = cross.shape
    scales = _diagonal(gram) / weights
    if len(alphas) >= _SOLVES_PER_EIGH and (scales.max(axis=1) < _EVEN_SCALES * scales.min(axis=1)).all():
        roots = np.sqrt(weights)[:, :, None]
        values, vectors = np.linalg.eigh(gram / roots / roots.swapaxes(1, 2))
        shrunk = (vectors.swapaxes(1, 2) @ (cross / roots))[:, :, None] / (values[:, :, None] + alphas)[
            ..., None
        ]
        slopes = vectors @ shrunk.reshape(splits, width, -1) / roots
        conditions = (values[:, -1] + alphas[:, None]) / np.maximum(values[:, 0] + alphas[:, None], 0)
        return slopes.reshape(shrunk.shape), conditions
    slopes, conditions = np.empty((splits, width, len(alphas), responses)), np.empty((len(alphas), splits))
    squares = _diagonal(gram).copy()
    for place, alpha in enumerate(alphas):
        _diagonal(gram)[...] = squares + alpha * weights
        # How far the solve stretches random vectors shows the condition of the evenly scaled system.
        roots = np.sqrt(_diagonal(gram))[:, :, None]
        try:
            solved = np.linalg.solve(gram, np.concatenate([cross, roots * _probes(width)], axis=2))
        except np.linalg.LinAlgError:
            solved = np.full((splits, width, responses + 2), np.nan)
        slopes[:, :, place] = solved[:, :, :responses]
        conditions[place] = np.sqrt(width * np.square(roots * solved[:, :, responses:]).sum(axis=(1, 2)))
    _diagonal(gram)[...] = squares
    return slopes, conditions


@lru_cache(maxsize=8)
def _probes(width: int) -> Array:
    return np.random.RandomState(0).standard_normal((width, 2))


def answers_of(
    predicted: Array, penalties: int, target: Target, reads: Set[Output], sets: Array | None = None
) -> tuple[Answer, Array]:
    """From [penalties * responses, entries]: the answers, and the entries that rounding may decide."""
    scores = predicted.reshape(penalties, -1, predicted.shape[1]).swapaxes(1, 2)
    if target.classes is None:
        return {"value": scores[..., 0]}, ~np.isfinite(scores[..., 0])
    by_class = scores
    if target.class_count == 2:
        by_class = scores * np.where(np.arange(2) == target.ranked_classes[0], 1, -1)
    is_doubtful = has_near_tie(by_class)
    if "ranking" in reads:
        is_doubtful |= has_close_rival(scores.swapaxes(1, 2), sets).any(axis=1)
    return {"value": by_class.argmax(axis=2), "ranking": scores}, is_doubtful
