"""Whether the task is classification or regression, and the target as metrics see it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from valdsl.arrays import Array
from valdsl.data import Builtin, Dataset, DataSource, find_label
from valdsl.diagnostics import Span, error
from valdsl.metrics import Metric, Target, Task
from valdsl.models.candidates import Model
from valdsl.models.traits import task_of

_FEW_CLASSES = 20


def decide_task(
    dataset: Dataset, source: DataSource | None, models: Sequence[Model], metrics: Sequence[Metric]
) -> Task:
    said: dict[str, tuple[str, Span | None]] = {}
    if source and source.task:
        said[source.task] = "`task=`", source.at("task")
    for model in models:
        for last in {candidate.steps[-1] for candidate in model.candidates if candidate.steps}:
            if task := task_of(last.estimator):
                said.setdefault(task, (f"`{last.kind.__name__}` in `{model.name}`", model.span))
    if len(said) > 1:
        (first, (who, _)), (second, (other, span)) = said.items()
        hint = "use only classifiers, or only regressors"
        raise error("bad-argument", f"{who} is for {first}, but {other} is for {second}", hint, span)
    if known := [*said, *filter(None, (metric.task for metric in metrics))]:
        return "classification" if known[0] == "classification" else "regression"
    if isinstance(source, Builtin) and source.target is None:
        return "regression" if source.which == "diabetes" else "classification"
    if not is_numeric(dataset.y):
        return "classification"
    if has_fractions(dataset.y):
        return "regression"
    if not models:  # nothing is fitted, so the answer only says how to stratify
        return "classification" if len(np.unique(dataset.y)) <= _FEW_CLASSES else "regression"
    raise error(
        "bad-argument",
        f"`{dataset.target_name}` holds whole numbers, and nothing says whether they are classes or amounts",
        "name a metric, such as `accuracy` or `rmse`, or give the data a `task=`",
        source.at("target") if source else None,
    )


def is_numeric(values: Array) -> bool:
    return values.dtype.kind in "iuf"


def has_fractions(values: Array) -> bool:
    return values.dtype.kind == "f" and bool((values != np.rint(values)).any())


def class_codes(labels: Array) -> tuple[Array, Array]:
    """Each row's index into the sorted labels, and those labels."""
    if labels.dtype == object:
        codes, classes = pd.factorize(labels, sort=True)
        return codes, np.asarray(classes, dtype=object)
    classes, codes = np.unique(labels, return_inverse=True)
    return codes, classes


def target_of(dataset: Dataset, task: Task, span: Span | None) -> Target:
    y, name = dataset.y, dataset.target_name
    roles = {"weights": dataset.weights, "groups": dataset.groups, "time": dataset.time}
    if task == "regression":
        if y.dtype.kind not in "biuf":
            message = f"the models predict numbers, but `{name}` holds text such as `{y[0]}`"
            raise error("bad-data", message, "use classifiers, or another target", span)
        return Target(values=y.astype(float, copy=False), **roles)  # type: ignore[arg-type]
    if has_fractions(y):
        message = (
            f"the models predict classes, but `{name}` holds fractions such as {y[y != np.rint(y)][0]:g}"
        )
        raise error("bad-data", message, "use regressors, or another target", span)
    codes, classes = class_codes(y)
    if len(classes) < 2:
        raise error(
            "bad-data", f"every row's `{name}` is `{classes[0]}`", "it takes two classes or more", span
        )
    return Target(values=codes, classes=classes, positive=_positive(dataset, classes.tolist()), **roles)


def _positive(dataset: Dataset, labels: list[object]) -> int | None:
    if dataset.positive is not None:
        return labels.index(dataset.positive)
    yes = find_label(1, labels)
    if len(labels) == 2 and yes is not None and any(find_label(no, labels) is not None for no in (0, -1)):
        return labels.index(yes)
    return None
