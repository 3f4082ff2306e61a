"""Checks that each metric has a value for this target and these models."""

from collections.abc import Iterator, Sequence

import numpy as np

from valdsl.arrays import Estimator
from valdsl.binding.checks.models import Finding, for_each_model
from valdsl.binding.experiment import Experiment
from valdsl.compiler.checks import metrics_against_designs
from valdsl.diagnostics import Diagnostic, listed
from valdsl.metrics import Metric
from valdsl.terms import spell


def metrics_suit_the_task(experiment: Experiment) -> Iterator[Diagnostic]:
    for metric in experiment.metrics:
        if found := _for_target(metric, experiment):
            yield Diagnostic("metric-undefined", *found, metric.at())
    yield from metrics_against_designs(experiment.plan, experiment.metrics)


def _for_target(metric: Metric, experiment: Experiment) -> Finding:
    target, name = experiment.target, experiment.dataset.target_name
    if metric.task not in (None, target.task) or (target.classes is None and metric.output != "value"):
        usual = "`rmse`, `mae` or `r2`" if target.classes is None else "`accuracy`, `roc_auc` or `log_loss`"
        return f"`{metric}` does not score {target.task}, which is what the models do", f"use {usual}"
    if metric.name == "mape" and not target.values.all():
        return f"`mape` divides by the target, and `{name}` is 0 in some rows", "use `mae`"
    has_threshold = getattr(metric, "threshold", None) is not None
    if target.classes is not None and (metric.needs_positive or has_threshold):
        if target.class_count > 2 and metric.output != "ranking":
            hint = "use `f1_macro`, `f1_weighted` or `balanced_accuracy`"
            return f"`{metric}` is about one of two classes, but `{name}` has {target.class_count:,}", hint
        if target.class_count == 2 and target.positive is None:
            option = f"positive={spell(target.classes.tolist()[1])}"
            hint = f"add `{option}` to the data statement"
            if not experiment.plan.data:
                hint = f"add the line `data table({option})` to the plan; it works with arrays too"
            return f"`{metric}` needs to know which of {listed(target.classes)} is the positive class", hint
    if metric.unit == "group":
        if target.groups is None:
            return f"`{metric}` scores groups, and none are declared", "add `group=COLUMN` to the data"
        of_group = np.empty(target.groups.max() + 1, dtype=target.values.dtype)
        of_group[target.groups] = target.values
        if target.classes is not None and (mixed := of_group[target.groups] != target.values).any():
            assert experiment.dataset.group_names is not None
            group = experiment.dataset.group_names[target.groups[mixed.argmax()]]
            return (
                f"`{metric}` needs one class for each group, but `{group}` has several",
                "leave out `unit=group`",
            )
    return None


def models_give_probabilities(experiment: Experiment) -> Iterator[Diagnostic]:
    def find(model: str, steps: Sequence[Estimator]) -> Finding:
        for metric in experiment.metrics if steps and experiment.target.classes is not None else ():
            output = "proba" if getattr(metric, "threshold", None) else metric.output
            methods = {"proba": ["predict_proba"], "ranking": ["predict_proba", "decision_function"]}.get(
                output
            )
            # Whether a stack has them is known only once it is fitted.
            if methods and hasattr(steps[-1], "predict") and not any(hasattr(steps[-1], m) for m in methods):
                kind = type(steps[-1]).__name__
                return (
                    f"`{metric}` needs {listed(methods, 'or')}, which `{kind}` in `{model}` lacks",
                    f"use `CalibratedClassifierCV(estimator={kind})`, or a metric such as `accuracy`",
                )
        return None

    return for_each_model(experiment.models, "metric-undefined", find)
