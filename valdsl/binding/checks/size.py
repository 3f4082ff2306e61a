"""The limits that depend on the data, checked by arithmetic."""

from attrs import evolve

from valdsl.binding.experiment import Experiment
from valdsl.binding.scheme import ALL_ROWS
from valdsl.designs import Splits
from valdsl.diagnostics import ValdslError


def check_size(experiment: Experiment) -> None:
    """Also raises where the design cannot split these rows at all."""
    plan, outer, target = experiment.plan, experiment.scheme.outer, experiment.target
    check, rows, at = plan.limits.check, len(experiment.row_names), plan.scheme.at()
    check("splits", outer.size, "the plan has {} splits", at)
    if plan.nested:
        check("splits", outer.size * inner_splits(experiment, 0).size, "the plan has {} inner splits", at)
    check("fits", experiment.fits, "the plan needs {} fits", at)
    for test in plan.tests:
        check("pairs", test.pair_count(rows), "the plan compares {} pairs of models", test.at())
    widths = {"value": 1, "proba": target.class_count, "ranking": len(target.ranked_classes)}
    per_entry = 8 * sum(widths[output] for output in experiment.reads)
    check("prediction_bytes", outer.entries * per_entry * rows, "the predictions would take {} bytes", at)


def inner_splits(experiment: Experiment, level: int) -> Splits:
    """Where the rows are too few, the error says which rows are meant."""
    try:
        return experiment.scheme.at(level)
    except ValdslError as problem:
        if level == ALL_ROWS or problem.diagnostics[0].code != "impossible-split":
            raise
        where = f"in the training rows of split {level}, "
        raise ValdslError(
            *(evolve(each, message=where + each.message) for each in problem.diagnostics)
        ) from None
