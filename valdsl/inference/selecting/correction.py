"""Bootstrap bias-corrected cross-validation (Tsamardinos, Greasidou and Borboudakis, 2018).

Draw units with replacement, select on those drawn, and score the choice on the rest.
"""

import math
from collections.abc import Iterator

import numpy as np

from valdsl.arrays import Array
from valdsl.inference.comparing.units import independent_units
from valdsl.inference.estimate import is_pooled
from valdsl.inference.scores import Scores
from valdsl.inference.selecting.rescoring import Rescoring
from valdsl.inference.selecting.rules import NOBODY, Rule, first_reaching, merits_of
from valdsl.metrics import RowMetric
from valdsl.metrics.custom import CustomMetric
from valdsl.metrics.ranking import RankingMetric

_FEWEST_DRAWS, _MOST_DRAWS, _FEWEST_SCORED = 50, 400, 10
# Entries x draws that are held at once, and entries x draws x candidates that are worth the time.
_CELLS, _WORK = 2_000_000, 150_000_000
# A mean is one matrix product for all candidates, which is that much cheaper.
_MEAN_DISCOUNT = 10
# Drawing costs about as much as scoring this many candidates.
_LEAST_CANDIDATES = 20


def bias_corrected(rule: Rule, scores: Scores, winner: int, allowance: float) -> float:
    """NaN where too few draws leave something to score."""
    assert scores.evidence is not None
    metric, shape = scores.metric, scores.shape
    defined = np.flatnonzero(np.isfinite(scores.estimates)).tolist()
    if len(defined) < len(scores.estimates):
        return bias_corrected(rule, scores.of_candidates(defined), defined.index(winner), allowance)
    view = metric.view(scores.evidence.tested)
    rescoring = Rescoring(metric, view, isinstance(metric, RankingMetric) and not is_pooled(metric, shape))
    # Estimators that blend in the training rows' score can be chosen on, but are no fair outcome.
    fair = scores.per_split.mean(axis=1) if shape.needs_full_fit else scores.estimates
    outcomes, controls = [], []
    for drawn in _draws(independent_units(view, shape), _draw_count(scores, len(view.rows)), rescoring.cells):
        merits = merits_of(scores.estimates[:, None] + rescoring.shifts(drawn), metric.sign)
        chosen = first_reaching(merits, rule.bar(merits.max(axis=0), metric.sign, allowance))
        left_out = drawn == 0
        control = rescoring.shifts(left_out, [winner])[0]
        for candidate in np.unique(chosen[chosen != NOBODY]).tolist():
            where = chosen == candidate
            own = control[where] if candidate == winner else rescoring.shifts(left_out[where], [candidate])[0]
            outcomes.append(fair[candidate] + own)
        controls.append(control)
    # The winner's shifts average 0 but for the metric's bias on small samples, so taking off their mean
    # removes that bias and most of the noise of drawing. A clear winner then keeps its score exactly.
    return float(np.clip(_mean(outcomes) - _mean(controls), *metric.limits))


def _mean(batches: list[Array]) -> float:
    values = np.concatenate([[], *batches])
    values = values[np.isfinite(values)]
    return float(values.mean()) if len(values) >= _FEWEST_SCORED else math.nan


def _draw_count(scores: Scores, entries: int) -> int:
    if isinstance(scores.metric, CustomMetric):
        return _FEWEST_DRAWS
    work = _WORK * (_MEAN_DISCOUNT if isinstance(scores.metric, RowMetric) else 1)
    affordable = work // (entries * max(len(scores.estimates), _LEAST_CANDIDATES))
    return int(np.clip(affordable, _FEWEST_DRAWS, _MOST_DRAWS))


def _draws(units: Array, draws: int, cells: int) -> Iterator[Array]:
    """Batches of how often each entry is drawn: [draws, entries]."""
    count, generator, at_once = int(units.max()) + 1, np.random.default_rng(0), max(1, _CELLS // cells)
    for start in range(0, draws, at_once):
        size = min(at_once, draws - start)
        picks = generator.integers(0, count, (size, count)) + count * np.arange(size)[:, None]
        yield np.bincount(picks.ravel(), minlength=size * count).reshape(size, count)[:, units]
