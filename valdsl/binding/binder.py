"""Binds a plan to its data and models, and finds every mistake that needs no fit."""

from collections.abc import Iterator

import numpy as np
from attrs import evolve, frozen

from valdsl.binding.checks import CHECKS, check_size
from valdsl.binding.experiment import Experiment
from valdsl.binding.features import prefiltered, with_column_names
from valdsl.binding.inputs import Inputs, loaders
from valdsl.binding.roster import roster
from valdsl.binding.scheme import Scheme
from valdsl.binding.targets import decide_task, target_of
from valdsl.compiler import Plan
from valdsl.data import Dataset
from valdsl.designs import FromFile, Rows
from valdsl.diagnostics import Collector, Diagnostic, error
from valdsl.metrics import METRICS, Metric, Target
from valdsl.metrics.custom import CustomMetric
from valdsl.models.candidates import Model
from valdsl.models.traits import is_pairwise


@frozen
class Bound:
    """One experiment for each data set, and all their warnings and notes."""

    plan: Plan
    experiments: tuple[Experiment, ...]
    diagnostics: tuple[Diagnostic, ...]


def bind(plan: Plan, inputs: Inputs, need_models: bool = True) -> Bound:
    models = () if inputs.models is None else roster(plan, inputs.models)
    if need_models and not models:
        hint = "write `model NAME = ...`, pass `models=`, or register some in a file given as `--models`"
        raise error("bad-argument", "there is no model to run", hint, plan.scheme.at())
    firsts = {candidate.steps[0] for model in models for candidate in model.candidates if candidate.steps}
    sets = loaders(plan, inputs, pairwise=any(is_pairwise(step.estimator) for step in firsts))
    everything, experiments = Collector(), []
    for name, load in sets.items():
        problems = Collector()
        with problems.catching():
            experiment = _checked(_experiment(plan, name, load(), models, several=len(sets) > 1), problems)
            experiments.append(evolve(experiment, diagnostics=tuple(problems.found)))
        everything.add(about(name, found) if len(sets) > 1 else found for found in problems.found)
    if len(experiments) > 1:
        everything.add(_check_across(plan, experiments))
    everything.stop_on_errors()
    return Bound(plan, tuple(experiments), tuple(everything.found))


def about(data_set: str, diagnostic: Diagnostic) -> Diagnostic:
    return evolve(diagnostic, message=f"on `{data_set}`, {diagnostic.message}")


def _experiment(
    plan: Plan, name: str, dataset: Dataset, models: tuple[Model, ...], several: bool
) -> Experiment:
    source = plan.data.get(name) or next(iter(plan.data.values()), None)
    if several:
        plan = evolve(plan, tests=tuple(dict.fromkeys(test.within_data_set() for test in plan.tests)))
    task = decide_task(dataset, source, models, plan.metrics)
    target = target_of(dataset, task, source.at("target") if source else None)
    dataset, prefilter = prefiltered(with_column_names(dataset, plan, models), plan)
    rows = Rows(
        positions=np.arange(len(dataset)),
        target=target.values,
        numeric_target=task == "regression",
        groups=dataset.groups,
        time=dataset.time,
        utc_offsets=dataset.utc_offsets,
        columns=dataset.design_columns,
        names=dataset.row_names,
    )
    outer, *inner = (
        evolve(each, data_set=name) if isinstance(each, FromFile) else each for each in plan.designs
    )
    return Experiment(
        plan=plan,
        name=name,
        dataset=dataset,
        target=target,
        models=models,
        metrics=_metrics(plan, target),
        scheme=Scheme(outer, inner[0] if inner else None, rows, plan.seed),
        prefilter=prefilter,
    )


def _metrics(plan: Plan, target: Target) -> tuple[Metric, ...]:
    asked = plan.metrics or (METRICS["rmse" if target.classes is None else "accuracy"](),)
    implied = [test.metric_for(asked[0]) for test in plan.tests] + [gate.metric for gate in plan.gates]
    metrics = dict.fromkeys([*asked, *filter(None, implied)])
    return tuple(each.tried_on(target) if isinstance(each, CustomMetric) else each for each in metrics)


def _checked(experiment: Experiment, problems: Collector) -> Experiment:
    problems.add(experiment.dataset.notes)
    can_draw = Collector()
    with can_draw.catching():
        check_size(experiment)
    problems.add(can_draw.found)
    for check, needs_splits in CHECKS:
        if not (needs_splits and can_draw.found):
            with problems.catching():
                problems.add(check(experiment))
    return experiment


def _check_across(plan: Plan, experiments: list[Experiment]) -> Iterator[Diagnostic]:
    first = experiments[0]
    plan.limits.check("fits", sum(each.fits for each in experiments), "the plan needs {} fits")
    for test in plan.tests:
        setting = first.setting(test.metric_for(first.metrics[0]))
        yield from test.check(evolve(setting, data_sets=len(experiments)))
