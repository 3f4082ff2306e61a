"""Each formula is checked against the metric itself, by nudging one row's weight at a time."""

import numpy as np
import pytest
from pytest import approx

from tests.methods.runs import guesses, scores_of
from valdsl.designs.kfold import KFold
from valdsl.inference.methods.influence import influence
from valdsl.metrics import METRICS, Segments

CASES = [
    (name, classes)
    for name, kind in METRICS.items()
    for classes in ([0] if kind.task == "regression" else [2] if kind.needs_positive else [2, 3])
]


@pytest.mark.parametrize(("name", "classes"), CASES)
def test_influence_is_the_slope_in_a_rows_weight(name, classes):
    truth, said = guesses(45, classes)
    metric, weights = METRICS[name](), np.linspace(0.5, 2, 45)
    view = scores_of(
        KFold(k=2), metric, truth, np.ceil(said * 2), weights=weights
    ).evidence.tested  # with ties

    def total(nudge):
        return metric.over(view, Segments(view.bounds, view.weights + nudge)).sum(axis=1)

    slopes = np.array([(total(nudge) - total(-nudge)) / 2e-6 for nudge in 1e-6 * np.eye(45)]).T
    with np.errstate(all="ignore"):
        assert influence(metric, view, Segments(view.bounds, view.weights)) == approx(slopes, abs=1e-7)
