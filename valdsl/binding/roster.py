"""The models of a run: those that the spec declares, then the caller's."""

from collections.abc import Mapping

from valdsl.compiler import Plan
from valdsl.compiler.declarations import Declaration, candidates_of
from valdsl.compiler.elsewhere import StandIn
from valdsl.compiler.steps import find_registered
from valdsl.diagnostics import Collector, did_you_mean, error
from valdsl.models.candidates import Candidate, Model
from valdsl.models.catalog import find_estimator
from valdsl.models.registry import REGISTERED, installed
from valdsl.models.step import Step
from valdsl.models.traits import can_predict
from valdsl.models.tuning import Tuned, as_tuned


def roster(plan: Plan, passed: Mapping[str, object]) -> tuple[Model, ...]:
    problems, models = Collector(), []
    for declaration in _declarations(plan, passed):
        with problems.catching(declaration.span):
            models.append(_model(declaration, plan, passed))
            total = sum(len(model.candidates) for model in models)
            plan.limits.check("candidates", total, "the plan has {} candidates")
    problems.stop_on_errors()
    return tuple(models)


def _declarations(plan: Plan, passed: Mapping[str, object]) -> list[Declaration]:
    taken = {name for model in plan.models for name in (model.name, model.borrows)}
    names = [name for name in passed if name not in taken]
    if not (plan.models or passed):
        names = [name for name, tuned in REGISTERED.items() if can_predict(tuned.estimator)]
    return [*plan.models, *(Declaration(name, borrows=name) for name in names)]


def _model(declaration: Declaration, plan: Plan, passed: Mapping[str, object]) -> Model:
    name, sample = declaration.name, plan.nested.sample if plan.nested else None
    if name in passed and declaration.borrows != name:
        hint = f"rename one, or write `model {name}` alone to use the caller's"
        raise error("bad-argument", f"the model `{name}` is both defined in the spec and passed", hint)
    if declaration.elsewhere:
        return Model(name, (Candidate((Step(StandIn()),)),), declaration.span)
    candidates: list[Candidate]
    if declaration.space:
        size, points = declaration.space.size, declaration.points(sample, plan.seed, plan.limits)
        if plan.nested and plan.nested.select.prefers_simple:
            points.sort(key=lambda point: [pick.rank for pick in point.picks])
        candidates = candidates_of(points, plan.seed)
    else:
        tuned = _borrowed(declaration.borrows or name, passed)
        size, candidates = tuned.size, tuned.candidates(sample, plan.seed, plan.limits)
    return Model(name, tuple(candidates), declaration.span, sampled=size != len(candidates))


def _borrowed(name: str, passed: Mapping[str, object]) -> Tuned:
    if name in passed:
        return as_tuned(passed[name])
    if registered := find_registered(name):
        return registered
    if find_estimator(name):
        hint = f"write `model my_model = {name}`"
    else:
        hint = did_you_mean(name, [*passed, *REGISTERED, *installed()]) or (
            f"define it with `model {name} = ...`, or register it in a file given as `--models`"
        )
    raise error("unknown-name", f"no model is registered or passed as `{name}`", hint)
