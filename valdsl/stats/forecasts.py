"""The Diebold-Mariano test of losses that follow one another in time."""

import math

import numpy as np
from numpy.typing import ArrayLike

from valdsl.arrays import Array
from valdsl.stats.inputs import paired, whole
from valdsl.stats.outcome import Outcome
from valdsl.stats.rounding import centred, differences
from valdsl.stats.student import Student


def diebold_mariano(
    loss_x: ArrayLike, loss_y: ArrayLike, horizon: int = 1, *, alternative: str = "two-sided"
) -> Outcome:
    """With Bartlett's weights up to the lag `horizon - 1`, and Harvey, Leybourne and Newbold's correction."""
    found = differences(*paired(loss_x, loss_y, 2))
    return serial_mean(found, whole(horizon, "horizon", 1, len(found) - 1)).outcome(alternative)


def serial_mean(values: Array, horizon: int) -> Student:
    """The mean of a series whose values may covary up to `horizon - 1` steps apart."""
    count = len(values)
    # Squared sums over a sliding window weight each lag as Bartlett does, in linear time.
    running = np.cumsum(np.pad(centred(values), (horizon, horizon - 1)))
    windows = running[horizon:] - running[:-horizon]
    long_run = float(windows @ windows) / (horizon * count)
    effective = count + 1 - 2 * horizon + horizon * (horizon - 1) / count
    return Student(float(values.mean()), math.sqrt(long_run / effective), count - 1)
