"""The checks that need the models, but no table."""

from collections.abc import Mapping

from valdsl.binding.checks.models import find_misfit, for_each_model
from valdsl.binding.checks.stages import complex_first
from valdsl.binding.roster import roster
from valdsl.compiler import Plan
from valdsl.compiler.checks import check_plan
from valdsl.compiler.steps import find_registered
from valdsl.diagnostics import Collector, Diagnostic


def check_without_data(plan: Plan, passed: Mapping[str, object]) -> tuple[Diagnostic, ...]:
    """A protocol may leave its models to the caller. If one is still to come, the text is all there is."""
    borrowed = [model.borrows for model in plan.models if model.borrows]
    is_complete = all(name in passed or find_registered(name) for name in borrowed)
    if not (models := roster(plan, passed) if is_complete else ()):
        return plan.diagnostics
    names = [name for model in models for name in ([model.name] if plan.nested else model.candidate_names)]
    problems = Collector()
    problems.add(for_each_model(models, "bad-argument", find_misfit))
    problems.add(check_plan(plan, tuple(names)))
    problems.add(complex_first(plan, models))
    problems.stop_on_errors()
    return tuple(problems.found)
