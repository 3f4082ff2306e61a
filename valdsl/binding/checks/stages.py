"""Checks of what the plan will conclude."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from valdsl.binding.experiment import Experiment
from valdsl.compiler import Plan
from valdsl.compiler.checks import optimistic_designs
from valdsl.diagnostics import Diagnostic
from valdsl.models.candidates import Model, base_name
from valdsl.models.traits import complexity_direction
from valdsl.terms import spell


def tests_and_gates_suit_the_design(experiment: Experiment) -> Iterator[Diagnostic]:
    plan, first = experiment.plan, experiment.metrics[0]
    for test in plan.tests:
        yield from test.check(experiment.setting(test.metric_for(first)))
    lead = next(iter(plan.tests), None)
    for gate in plan.gates:
        metric = gate.metric or (lead.metric_for(first) if lead else first)
        yield from gate.check(experiment.setting(metric), lead)


def estimates_are_not_optimistic(experiment: Experiment) -> Iterator[Diagnostic]:
    plan, rows = experiment.plan, len(experiment.row_names)
    yield from optimistic_designs(plan)
    if (rule := experiment.rule) and rows > 1 and not (plan.nested or plan.design.shape.reserve):
        yield Diagnostic(
            "optimistic-estimate",
            f"one of {rows:,} candidates is selected on these scores, so its own score is too good",
            "report the selection's corrected estimate, or choose inside `nested`",
            rule.at() or plan.scheme.at(),
        )


def simplest_is_listed_first(experiment: Experiment) -> Iterator[Diagnostic]:
    return complex_first(experiment.plan, experiment.models)


def complex_first(plan: Plan, models: Sequence[Model]) -> Iterator[Diagnostic]:
    rule = plan.nested.select if plan.nested else plan.rule
    for model in models if rule and rule.prefers_simple else ():
        for axis in model.axes:
            direction = axis.owner and complexity_direction(axis.owner, base_name(axis.parameter))
            sizes = [math.inf if value is None else value for value in axis.values]
            if direction and all((later - earlier) * direction < 0 for earlier, later in pairwise(sizes)):
                first, last = spell(axis.values[0]), spell(axis.values[-1])
                yield Diagnostic(
                    "complex-first",
                    f"`{rule}` takes the first good candidate as the simplest, but in `{model.name}` "
                    f"`{axis.parameter}={first}` is more complex than `{axis.parameter}={last}`",
                    f"list the values from {last} to {first}",
                    model.span,
                )
