"""The published tests that the defaults are set beside. Each gives the p-value of two candidates' scores."""

import math

import numpy as np

from valdsl import stats
from valdsl.inference.estimate import is_pooled
from valdsl.metrics import RowMetric
from valdsl.stats.counts import agreement


def _corrected_t(scores):
    evidence = scores.evidence
    return stats.corrected_t(*scores.per_split, evidence.train_sizes.sum(), len(evidence.tested.rows))


def _terms(scores):
    return scores.metric.terms(scores.evidence.tested)


def _diebold_mariano(scores):
    """On losses averaged per time, with the root of the number of times as the least lag."""
    tested = scores.evidence.tested
    times = np.unique(tested.target.time[tested.rows], return_inverse=True)[1]
    losses = [np.bincount(times, terms) / np.bincount(times) for terms in _terms(scores)]
    lag = max(scores.shape.lag, math.isqrt(len(losses[0])))
    return stats.diebold_mariano(*losses, min(lag + 1, len(losses[0]) - 1))


def _delong(scores):
    tested = scores.evidence.tested
    return stats.delong(tested.truth, *tested.ranking[..., 0])


TESTS = {
    "corrected_t": _corrected_t,
    "paired_t": lambda scores: stats.Student.of_mean(np.subtract(*scores.per_split)).outcome(),
    "wilcoxon": lambda scores: stats.wilcoxon(*scores.per_split),
    "t_5x2cv": lambda scores: stats.t_5x2cv(*scores.per_split.reshape(2, 5, 2)),
    "f_5x2cv": lambda scores: stats.f_5x2cv(*scores.per_split.reshape(2, 5, 2)),
    "mcnemar": lambda scores: stats.mcnemar(agreement(*_terms(scores))),
    "permutation": lambda scores: stats.permutation(*_terms(scores), draws=399),
    "delong": _delong,
    "diebold_mariano": _diebold_mariano,
}


def rivals(setting):
    """The names of the tests that people would use here."""
    shape, metric = setting.shape, setting.metric
    by_rows = isinstance(metric, RowMetric) and metric.unit == "row"
    if setting.timed:
        return ["diebold_mariano"] if by_rows else ["paired_t"] * (shape.splits > 1)
    if shape.kind == "holdout":
        if by_rows:
            return ["mcnemar" if metric.is_proportion else "permutation"]
        return ["delong"] * (metric.name == "roc_auc" and setting.classes == 2 and metric.unit == "row")
    if is_pooled(metric, shape) and not by_rows:
        return []
    if (shape.splits, shape.repeats) == (10, 5):
        return ["corrected_t", "t_5x2cv", "f_5x2cv"]
    return ["corrected_t", "wilcoxon" if shape.repeats > 1 else "paired_t"]
