"""What may be resampled or swapped as one: rows, groups, or stretches of time."""

import math

import numpy as np

from valdsl.arrays import Array
from valdsl.designs import Shape
from valdsl.metrics import Predictions


def times(view: Predictions) -> Array:
    """Each entry's place among the tested times, which are the rows where no time is declared."""
    time = view.target.time
    return np.asarray(np.unique(view.rows if time is None else time[view.rows], return_inverse=True)[1])


def independent_units(view: Predictions, shape: Shape) -> Array:
    """A code from 0 for each entry. All of a row's predictions share one."""
    if shape.kind == "rolling" or (shape.kind == "holdout" and view.target.time is not None):
        time = times(view)
        count = int(time.max()) + 1
        blocks = max(1, count // max(shape.lag + 1, math.isqrt(count)))
        return np.asarray(time * blocks // count)
    codes = view.rows if view.target.groups is None else view.target.groups[view.rows]
    return np.asarray((np.cumsum(np.bincount(codes) > 0) - 1)[codes])
