"""Where rounding could decide a class or a rank, only the estimator's own arithmetic will do."""

import numpy as np

from valdsl.arrays import Array

_CLEAR = 1e-9
_APART = 1e-12


def has_near_tie(scores: Array) -> Array:
    """Whether rounding could change which of a row's scores is the largest."""
    best = scores.max(axis=-1, keepdims=True)
    return np.asarray((scores >= best - _CLEAR * np.maximum(1, np.abs(best))).sum(axis=-1) != 1)


def has_close_rival(scores: Array, sets: Array | None = None) -> Array:
    """Whether rounding could change a row's rank within its set: [..., rows] to the same."""
    sets = np.zeros(scores.shape[-1], dtype=np.intp) if sets is None else sets
    order = np.lexsort((scores, np.broadcast_to(sets, scores.shape)))
    rising = np.take_along_axis(scores, order, axis=-1)
    is_close = (np.diff(rising) <= _APART * np.maximum(1, np.abs(rising[..., 1:]))) & (np.diff(sets) == 0)
    found = np.zeros(scores.shape, dtype=bool)
    np.put_along_axis(found, order[..., 1:], is_close, axis=-1)
    return found
