"""Checks that each model can be fitted to this table."""

from collections.abc import Callable, Iterator, Sequence

from valdsl.arrays import Estimator
from valdsl.binding.experiment import Experiment
from valdsl.diagnostics import Collector, Diagnostic
from valdsl.models import traits
from valdsl.models.candidates import Candidate, Model
from valdsl.models.parameters import parameters_of, walk

Finding = tuple[str, str] | None  # a message and its hint


def distinct_chains(model: Model) -> list[list[Estimator]]:
    """One candidate for all that differ only in numbers, which change nothing that is checked here."""
    chains: dict[object, Candidate] = {}
    for candidate in model.candidates:
        kinds = tuple(step.kind for step in candidate.steps)
        words = tuple(str(value) for value in candidate.setting.values() if type(value) not in (int, float))
        chains.setdefault((kinds, words), candidate)
    return [[step.estimator for step in candidate.steps] for candidate in chains.values()]


def for_each_model(
    models: Sequence[Model], code: str, find: Callable[[str, Sequence[Estimator]], Finding]
) -> Iterator[Diagnostic]:
    """At most one diagnostic for each model."""
    problems = Collector()
    for model in models:
        with problems.catching(model.span):
            findings = (find(model.name, steps) for steps in distinct_chains(model))
            if found := next(filter(None, findings), None):
                problems.add([Diagnostic(code, *found)], model.span)
    yield from problems.found


def _name(estimator: Estimator) -> str:
    return f"`{type(estimator).__name__}`"


def steps_fit_together(experiment: Experiment) -> Iterator[Diagnostic]:
    return for_each_model(experiment.models, "bad-argument", find_misfit)


def find_misfit(model: str, steps: Sequence[Estimator]) -> Finding:
    if not (steps and traits.can_predict(steps[-1])):
        ending = f"ends with {_name(steps[-1])}, which does not predict" if steps else "has no steps"
        return f"`{model}` {ending}", "end it with a classifier or regressor, as in `... | Ridge`"
    for step in steps[:-1]:
        if not (traits.is_transformer(step) or traits.is_sampler(step)):
            hint = "only the last step of a pipeline predicts; to try either of two, write `{A, B}`"
            return f"{_name(step)} in `{model}` cannot transform new rows for the next step", hint
    return None


def models_take_weights(experiment: Experiment) -> Iterator[Diagnostic]:
    def find(model: str, steps: Sequence[Estimator]) -> Finding:
        if experiment.target.weights is None or not steps:
            return None
        if sampler := next((step for step in steps[:-1] if traits.is_sampler(step)), None):
            hint = "use `class_weight=balanced` instead of the sampler, or leave out the weights"
            return f"the rows have weights, which {_name(sampler)} in `{model}` would not carry over", hint
        if not traits.takes_weights(steps[-1]):
            hint = "use a model whose `fit` has `sample_weight`, or leave out the weights"
            return f"the rows have weights, but {_name(steps[-1])} in `{model}` takes none", hint
        return None

    return for_each_model(experiment.models, "bad-argument", find)


def positive_class_is_the_one_weighted(experiment: Experiment) -> Iterator[Diagnostic]:
    """The boosters' `scale_pos_weight` weights the label that sorts last, whichever is called positive."""
    target = experiment.target
    if target.classes is None or target.class_count != 2 or target.positive != 0:
        return
    positive, last = target.classes
    for model in experiment.models:
        steps = {step for candidate in model.candidates for step in candidate.steps}
        weights = [
            parameters_of(part).get("scale_pos_weight") for step in steps for part in walk(step.estimator)
        ]
        if (weight := max((each for each in weights if isinstance(each, int | float)), default=1)) > 1:
            yield Diagnostic(
                "bad-argument",
                f"`scale_pos_weight={weight:g}` in `{model.name}` would favour `{last}`, the label that "
                f"sorts last, and not the positive class `{positive}`",
                f"write `scale_pos_weight={1 / weight:.4g}`, or recode the target as 0 and 1",
                model.span,
            )


def models_split_nothing_themselves(experiment: Experiment) -> Iterator[Diagnostic]:
    target, rows = experiment.target, experiment.scheme.rows
    ignored = ["groups"] * (target.groups is not None) + ["time"] * experiment.plan.design.cuts_by_time(rows)

    def find(model: str, steps: Sequence[Estimator]) -> Finding:
        if clause := next(filter(None, (traits.hidden_split(step, len(rows)) for step in steps)), None):
            hint = "turn that off, or list its settings as choices and tune them with `nested`"
            return f"in `{model}`, {clause}, ignoring the {' and '.join(ignored)}", hint
        return None

    return for_each_model(experiment.models, "hidden-split", find) if ignored else iter(())
