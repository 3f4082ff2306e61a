"""The facts of a run that a reader needs in order to judge or repeat it."""

import platform
import sys
from typing import Any

import numpy as np

from valdsl.binding import Experiment
from valdsl.compiler import Plan
from valdsl.designs import Design
from valdsl.execution import Assessment
from valdsl.inference.estimate import is_pooled
from valdsl.metrics import Metric
from valdsl.models.candidates import label
from valdsl.models.parameters import library_of, walk
from valdsl.results.record import FORMAT
from valdsl.terms import arguments_of
from valdsl.version import VERSION

_PACKAGES = {"sklearn": "scikit-learn", "imblearn": "imbalanced-learn"}


def plan_facts(plan: Plan) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "plan": plan.text,
        "fingerprint": plan.fingerprint,
        "spec": plan.canonical,
        "seed": plan.seed,
        "tests": [
            {"name": test.name, "baseline": test.baseline, "reference": test.reference} for test in plan.tests
        ],
    }


def experiment_facts(experiment: Experiment, assessment: Assessment) -> dict[str, Any]:
    dataset, target, plan = experiment.dataset, experiment.target, experiment.plan
    shape, evidence, nested = experiment.scheme.outer.shape, assessment.evidence, plan.nested
    labels = None if target.classes is None else label(target.classes.tolist())
    return {
        "rows": len(dataset),
        "data": {
            "target": dataset.target_name,
            "task": target.task,
            "features": dataset.X.shape[1] if dataset.X.ndim > 1 else 1,
            "classes": labels,
            "positive": None if labels is None or target.positive is None else labels[target.positive],
            "groups": None if dataset.group_names is None else len(dataset.group_names),
            "timed": plan.design.cuts_by_time(experiment.scheme.rows),
            "weighted": target.weights is not None,
            "prefilter": str(plan.prefilter) if plan.prefilter else None,
        },
        "design": {
            "outer": str(plan.design),
            "inner": str(nested.inner) if nested else None,
            "select": str(nested.select) if nested else None,
            "sample": nested.sample if nested else None,
            "outer_arguments": _arguments(plan.design),
            "inner_arguments": _arguments(nested.inner) if nested else None,
            "kind": shape.kind,
            "splits": shape.splits,
            "repeats": shape.repeats,
            "train_rows": float(evidence.train_sizes.mean()) if evidence else None,
            "test_rows": float(np.diff(evidence.tested.bounds).mean()) if evidence else None,
        },
        "metrics": {str(metric): _metric_facts(experiment, metric) for metric in experiment.metrics},
        "versions": versions(experiment),
    }


def _arguments(design: Design) -> dict[str, Any]:
    """With the defaults filled in. Sizes such as `25%` and `30d` are text."""
    values = {each.name: getattr(design, each.name) for each in arguments_of(type(design))}
    plain = (type(None), bool, int)
    return {"name": design.name} | {k: v if type(v) in plain else str(v) for k, v in values.items()}


def _metric_facts(experiment: Experiment, metric: Metric) -> dict[str, Any]:
    method = experiment.method(metric)
    return {
        "maximise": metric.maximise,
        "pooled": is_pooled(metric, experiment.scheme.outer.shape),
        "method": {
            "test": method.name,
            "interval": method.interval_name,
            "description": method.description,
            "covers": method.covers,
            "published": method.published,
            "reference": method.reference,
            "withheld": method.withheld,
        },
    }


def versions(experiment: Experiment) -> dict[str, str]:
    """Of Python, of the numerical libraries, and of every package that a step comes from."""
    steps = {step.kind: step for candidate in experiment.candidates for step in candidate.steps}.values()
    used = {library_of(type(part)) for step in steps for part in walk(step.estimator)}
    found = {"python": platform.python_version(), "valdsl": VERSION}
    for module in ["numpy", "scipy", "pandas", "sklearn", *sorted(used - {"valdsl"})]:
        if isinstance(version := getattr(sys.modules.get(module), "__version__", None), str):
            found[_PACKAGES.get(module, module)] = version
    return found
