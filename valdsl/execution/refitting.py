"""`refit`: the selected model, tuned and fitted on all rows."""

from typing import NamedTuple

from sklearn import config_context

from valdsl.arrays import Estimator
from valdsl.binding.scheme import ALL_ROWS
from valdsl.diagnostics import error
from valdsl.execution.choosing import choose
from valdsl.execution.runner import Runner
from valdsl.execution.surroundings import global_seed, heard, summary
from valdsl.fitting.fold import Fold, RawFold
from valdsl.fitting.steps import fit_predictor, fit_transformer
from valdsl.models.candidates import Candidate
from valdsl.models.parameters import steps_of
from valdsl.models.traits import is_sampler


class Refit(NamedTuple):
    model: Estimator
    candidate: Candidate


def refit(runner: Runner, row: int) -> Refit:
    experiment = runner.experiment
    name, number = experiment.row_names[row], row
    if experiment.plan.nested:
        model = experiment.models[row]
        winner = (
            choose(runner, [model], [ALL_ROWS])[model, ALL_ROWS].winner if len(model.candidates) > 1 else 0
        )
        if winner is None:
            raise error(
                "model-failed", f"no candidate of `{name}` can be tuned on all rows", None, model.span
            )
        number = experiment.members[model][winner]
    candidate, rows = experiment.candidates[number], experiment.scheme.rows.positions
    # One asked row keeps the steps' contract with `Fold` at no cost.
    fold: Fold = RawFold(runner.job.table, rows, rows[:1])
    fitted = steps_of(experiment.prefilter)
    try:
        with config_context(**runner.job.config), global_seed(experiment.plan.seed):
            for step in candidate.steps[:-1]:
                transformer, fold = fit_transformer(step, fold)
                fitted += [] if is_sampler(transformer) else [transformer]
            fitted.append(fit_predictor(candidate.steps[-1], fold))
    except Exception as problem:
        raise error("model-failed", f"`{name}` failed on all rows: {summary(problem)}") from problem
    runner.warnings.update((number, text) for text in heard.warnings)
    heard.warnings.clear()
    from sklearn.pipeline import make_pipeline

    return Refit(fitted[0] if len(fitted) == 1 else make_pipeline(*fitted), candidate)
