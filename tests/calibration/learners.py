"""Learners that fit every split at once, so that a thousand data sets take seconds.

Each takes the features, the answers (one column per class, or one of numbers) and `Fits`, and returns
a row of probabilities, or of one number, per entry.
"""

import zlib
from typing import NamedTuple

import numpy as np
import sklearn
from sklearn.tree import DecisionTreeRegressor

from valdsl.designs import Rows
from valdsl.designs.kfold import KFold


class Fits(NamedTuple):
    counts: np.ndarray  # [fits, rows] how often each row trains each fit; fresh rows lie beyond these
    fit: np.ndarray  # [entries] which fit predicts
    row: np.ndarray  # [entries] which row

    @classmethod
    def of(cls, trains, tests, rows):
        counts = np.array([np.bincount(train, minlength=rows) for train in trains], dtype=float)
        return cls(counts, np.repeat(np.arange(len(tests)), list(map(len, tests))), np.concatenate(tests))

    def sums(self, left, right):
        """Per fit, `left.T @ right` over its training rows."""
        rows = self.counts.shape[1]
        products = (left[:rows, :, None] * right[:rows, None, :]).reshape(rows, -1)
        return (self.counts @ products).reshape(-1, left.shape[1], right.shape[1])

    def predict(self, x, slopes, offsets):
        return np.einsum("ep,ekp->ek", x[self.row], slopes[self.fit]) + offsets[self.fit]


def _softmax(scores):
    odds = np.exp(scores.T - scores.T.max(axis=0), order="C")
    return (odds / odds.sum(axis=0)).T


def centroid(x, y, fits, keep=None, priors=False):
    """The nearest class mean, on all features or on the `keep` whose class means differ most."""
    sizes = np.maximum(fits.counts @ y[: fits.counts.shape[1]], 1)
    means = fits.sums(y, x) / sizes[..., None]
    if keep:
        gaps = np.ptp(means, axis=1, keepdims=True)
        means = means * (gaps >= np.sort(gaps)[..., -keep, None])
    return _softmax(fits.predict(x, means, priors * np.log(sizes) - np.square(means).sum(axis=2) / 2))


def ridge(x, y, fits, penalty=1.0):
    """On two classes, this has the direction of linear discriminant analysis."""
    x = np.column_stack([x, np.ones(len(x))])
    penalties = np.diag([penalty] * (x.shape[1] - 1) + [0])
    slopes = np.linalg.solve(fits.sums(x, x) + penalties, fits.sums(x, y)).swapaxes(1, 2)
    fitted = fits.predict(x, slopes, np.zeros(slopes.shape[:2]))
    return fitted if y.shape[1] == 1 else _softmax(3 * fitted)


def _distances(x, fits):
    x = x.astype(np.float32)
    known, squares = fits.counts.shape[1], np.square(x).sum(axis=1)
    return squares[:, None] - 2 * x @ x[:known].T + squares[:known]


def nearest(x, y, fits):
    distances = _distances(x, fits)[fits.row]
    distances += np.where(fits.counts > 0, 0, np.inf).astype(np.float32)[fits.fit]
    return y[distances.argmin(axis=1)]


def kernel(x, y, fits, width=1.0):
    """A mean of the answers nearby, weighted by a Gaussian kernel."""
    closeness = np.exp(-np.minimum(_distances(x, fits) / np.float32(2 * width**2), 60))[fits.row]
    closeness *= fits.counts.astype(np.float32)[fits.fit]
    return closeness @ y[: fits.counts.shape[1]].astype(np.float32) / closeness.sum(axis=1, keepdims=True)


def tree(x, y, fits, depth=None):
    """scikit-learn's tree. Squared error on class indicators is the Gini criterion."""
    x, known = np.ascontiguousarray(x, dtype=np.float32), fits.counts.shape[1]
    model = DecisionTreeRegressor(max_depth=depth, random_state=np.random.RandomState(0))
    found = np.empty((len(fits.row), y.shape[1]))
    with sklearn.config_context(skip_parameter_validation=True):
        for number, counts in enumerate(fits.counts):
            own = fits.fit == number
            model.fit(x[:known], y[:known], counts, check_input=False)
            found[own] = model.predict(x[fits.row[own]], check_input=False).reshape(-1, y.shape[1])
    return found


def erratic(x, y, fits):
    """Like a network that now and then fails to train: one fit in ten gives every row the same answer."""
    seed = zlib.crc32(np.ascontiguousarray(x[0]))
    failed = np.random.default_rng([seed, len(fits.row)]).random(len(fits.counts)) < 0.1
    return np.where(failed[fits.fit, None], y[: fits.counts.shape[1]].mean(axis=0), centroid(x, y, fits))


def tuned(x, y, fits, options):
    """What `nested` does: each fit takes the option with the least squared error in three inner folds."""
    splits = [
        split
        for counts in fits.counts
        for split in KFold(k=3).splits(Rows(positions=np.flatnonzero(counts)), 0)
    ]
    inner = Fits.of([split.train for split in splits], [split.test for split in splits], fits.counts.shape[1])
    known = slice(fits.counts.shape[1])
    losses = [
        np.bincount(inner.fit // 3, np.square(option(x[known], y, inner) - y[inner.row]).sum(axis=1))
        for option in options
    ]
    answers = np.array([option(x, y, fits) for option in options])
    return answers[np.argmin(losses, axis=0)[fits.fit], np.arange(len(fits.fit))]
