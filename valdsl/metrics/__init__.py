"""Scores, as pure functions of predictions. A new metric is one class and one entry in `METRICS`."""

from valdsl.metrics import labels, probabilities, ranking, regression
from valdsl.metrics.metric import Metric, RowMetric
from valdsl.metrics.predictions import Output, Predictions, Target, Task
from valdsl.metrics.subsets import Resamples, Segments, Subsets
from valdsl.terms import registry

METRICS: dict[str, type[Metric]] = registry(
    labels.Accuracy,
    labels.ErrorRate,
    labels.BalancedAccuracy,
    labels.Precision,
    labels.Recall,
    labels.F1,
    labels.F1Macro,
    labels.F1Weighted,
    labels.Mcc,
    labels.Kappa,
    ranking.RocAuc,
    ranking.AveragePrecision,
    probabilities.LogLoss,
    probabilities.Brier,
    regression.Mse,
    regression.Rmse,
    regression.Mae,
    regression.Mape,
    regression.R2,
)

__all__ = [
    "METRICS",
    "Metric",
    "Output",
    "Predictions",
    "Resamples",
    "RowMetric",
    "Segments",
    "Subsets",
    "Target",
    "Task",
]
