"""DeLong's test of two areas under the ROC curve, in one sort per model."""

import math

import numpy as np
from numpy.typing import ArrayLike

from valdsl.arrays import Array
from valdsl.diagnostics import counted, error
from valdsl.stats.inputs import paired
from valdsl.stats.outcome import Outcome
from valdsl.stats.rounding import differences
from valdsl.stats.student import Student


def delong(labels: ArrayLike, x: ArrayLike, y: ArrayLike, *, alternative: str = "two-sided") -> Outcome:
    """`x` and `y` score the same rows. The greater of the two labels is the positive class."""
    first, second = paired(x, y)
    positive = _positives(labels, len(first))
    gaps = differences(placements(positive, first), placements(positive, second))
    return area(positive, gaps).outcome(alternative)


def placements(positive: Array, scores: Array) -> Array:
    """For each row, the share of the other class that it is ordered rightly against; ties count half."""
    distinct, level = np.unique(scores, return_inverse=True)
    ups, downs = (np.bincount(level[members], minlength=len(distinct)) for members in (positive, ~positive))
    beaten = (np.cumsum(downs) - downs / 2) / downs.sum()
    beaten_by = (np.cumsum(ups[::-1])[::-1] - ups / 2) / ups.sum()
    return np.asarray(np.where(positive, beaten[level], beaten_by[level]))


def area(positive: Array, placed: Array) -> Student:
    """The AUC from placements, or the difference of two AUCs from the differences of theirs."""
    ups, downs = Student.of_mean(placed[positive]), Student.of_mean(placed[~positive])
    return Student(ups.estimate, math.hypot(ups.standard_error, downs.standard_error))


def _positives(labels: ArrayLike, rows: int) -> Array:
    try:
        values = np.asarray(labels)
        classes, counts = np.unique(values, return_counts=True)
    except (TypeError, ValueError) as problem:
        raise error("bad-argument", f"`labels` must be a list of one kind of value: {problem}") from None
    if values.shape != (rows,):
        raise error("bad-argument", f"`labels` has the shape {values.shape}, but there are {rows:,} scores")
    if (classes != classes).any():
        raise error("bad-data", "`labels` has a missing value", "leave that row out")
    if len(classes) != 2 or counts.min() < 2:
        raise error(
            "bad-data",
            f"`labels` has {counted(len(classes), 'class', 'classes')}, "
            f"the smallest of {counted(int(counts.min()), 'row')}",
            "the test needs two classes, with at least two rows of each",
        )
    return np.asarray(values == classes[1])
