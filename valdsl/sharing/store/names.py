"""The names under which work is stored. Equal names mean equal answers; in doubt, there is no name."""

import platform
import uuid
from functools import cache, cached_property

import numpy as np
import pandas as pd
import scipy
import sklearn

from valdsl.arrays import Features
from valdsl.binding import Experiment
from valdsl.designs import Design, FromFile
from valdsl.execution.tasks import Task
from valdsl.metrics import Metric
from valdsl.metrics.custom import CustomMetric
from valdsl.sharing.naming.code import Identity
from valdsl.sharing.naming.values import column_digest, digest, roles_of, sparse_digest
from valdsl.version import VERSION

_LENGTH = 32


class Names:
    """Make it before the first fit, since fits may change what the caller's code refers to."""

    def __init__(self, experiment: Experiment, optimize: bool) -> None:
        self._experiment = experiment
        of_step = cache(lambda step: Identity(step.estimator).digest)
        self.candidates = [_joined(*map(of_step, each.steps)) for each in experiment.candidates]
        self._of_metric = cache(_metric_name)
        self._of_metric(experiment.metrics[0])
        libraries = (np, pd, scipy, sklearn)
        self._grounds = digest(
            repr((VERSION, platform.python_version(), [each.__version__ for each in libraries], optimize)),
            repr(sorted(sklearn.get_config().items())),
            repr((experiment.target.task, experiment.target.positive, experiment.scheme.seed)),
            _features_name(experiment.dataset.X),
            *(f"{role} {values.dtype} {column_digest(values)}" for role, values in roles_of(experiment)),
        )

    def round(self, task: Task) -> str | None:
        """Names all that a task's answers depend on, apart from its candidates and split numbers."""
        outer, inner = self._recipes
        splits = outer if task.level is None else f"{outer} {task.level} {inner}"
        kept = self._of_metric(task.reduce_to) if task.reduce_to else "predictions"
        return _joined(self._grounds, splits, " ".join(sorted(task.reads)), kept)

    def refit(self, row: int) -> str | None:
        """Names the model that `refit` would make of this row of the result."""
        experiment, nested = self._experiment, self._experiment.plan.nested
        prefilter = str(experiment.plan.prefilter), Identity(experiment.prefilter).digest
        if not nested:
            return _joined(self._grounds, *prefilter, experiment.row_names[row], self.candidates[row])
        model = experiment.models[row]
        tuning = self._recipes[1], str(nested.select), self._of_metric(experiment.metrics[0])
        candidates = (self.candidates[number] for number in experiment.members[model])
        return _joined(self._grounds, *prefilter, *tuning, *model.candidate_names, *candidates)

    @cached_property
    def _recipes(self) -> tuple[str, str]:
        scheme = self._experiment.scheme
        return self._recipe(scheme.outer_design), self._recipe(scheme.inner_design)

    def _recipe(self, design: Design | None) -> str:
        if isinstance(design, FromFile):
            return digest(design.listing.digest, column_digest(self._experiment.dataset.row_names))
        return str(design)


def _joined(*parts: str | None) -> str | None:
    return None if None in parts else digest(*map(str, parts))[:_LENGTH]


def _metric_name(metric: Metric) -> str | None:
    if not isinstance(metric, CustomMetric):
        return str(metric)
    return _joined(str(metric), metric.output, str(metric.maximise), Identity(metric.function).digest)


def _features_name(X: Features) -> str:
    """Unlike a lock's digests, it tells apart whatever a model can: types, names and categories."""
    if isinstance(X, pd.DataFrame):
        columns = (X.iloc[:, at] for at in range(X.shape[1]))
        return digest("frame", repr(X.columns.tolist()), *map(_features_name, columns))
    if isinstance(X, pd.Series):
        if isinstance(X.dtype, pd.CategoricalDtype):
            return digest(repr((X.cat.categories.tolist(), X.cat.ordered)), X.cat.codes.to_numpy())
        if isinstance(X.dtype, np.dtype):
            return _features_name(X.to_numpy())
        return digest(repr(X.dtype), column_digest(X))
    if not isinstance(X, np.ndarray):
        return digest(f"sparse {X.dtype} {X.nnz}", sparse_digest(X))
    if X.dtype.hasobject:
        return Identity(X).digest or uuid.uuid4().hex
    is_by_column = X.flags.f_contiguous and X.ndim > 1
    return digest(repr((X.dtype, X.shape, is_by_column)), X.T if is_by_column else X)
