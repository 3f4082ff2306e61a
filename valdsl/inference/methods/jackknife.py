"""Effects for the caller's own metrics, which have no formula and may be slow to call."""

import math

import numpy as np

from valdsl.arrays import Array
from valdsl.diagnostics import ValdslError
from valdsl.metrics import Metric, Predictions, Segments

_BLOCKS, _MOST_SEGMENTS = 15, 5


def jackknife(metric: Metric, view: Predictions, bounds: Array, unit_of_entry: Array) -> Array:
    """[candidates, blocks]: a few segments are scored again without each block of neighbouring units."""
    segments = min(len(bounds) - 1, _MOST_SEGMENTS)
    effects = []
    for entries in map(np.arange, bounds[:segments], bounds[1 : segments + 1]):
        units, codes = np.unique(unit_of_entry[entries], return_inverse=True)
        blocks = min(len(units), _BLOCKS // segments)
        if blocks < 2:
            return np.zeros((view.candidates, int(unit_of_entry.max()) + 1))
        of_entry = codes * blocks // len(units)
        left = np.array([_score(metric, view.at(entries[of_entry != block])) for block in range(blocks)]).T
        # From the variance of one segment's score to that of a score on all units.
        share = len(units) / (int(unit_of_entry.max()) + 1) / segments
        effects.append((left.mean(axis=1, keepdims=True) - left) * math.sqrt(share * (1 - 1 / blocks)))
    return np.concatenate(effects, axis=1)


def _score(metric: Metric, view: Predictions) -> Array:
    try:
        return metric.over(view, Segments(view.bounds, view.weights))[:, 0]
    except ValdslError:  # such as a block that held a whole class; the real scores stand
        return np.full(view.candidates, np.nan)
