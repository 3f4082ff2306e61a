"""The report's pictures. Each takes a result and returns its matplotlib axes.

Pass `ax=` to draw on axes of your own; otherwise `axes.figure` is a new figure that pyplot knows nothing of.
"""

from valdsl.output.plots.curves import calibration, roc
from valdsl.output.plots.errors import confusion, residuals
from valdsl.output.plots.scores import differences, estimates, ranks
from valdsl.output.plots.splits import splits
from valdsl.output.plots.tuning import tuning

__all__ = [
    "calibration",
    "confusion",
    "differences",
    "estimates",
    "ranks",
    "residuals",
    "roc",
    "splits",
    "tuning",
]
