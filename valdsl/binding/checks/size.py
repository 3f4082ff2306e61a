"""The limits that depend on the data, checked by arithmetic."""

from valdsl.binding.experiment import Experiment


def check_size(experiment: Experiment) -> None:
    """Also raises where the design cannot split these rows at all."""
    plan, outer, target = experiment.plan, experiment.scheme.outer, experiment.target
    check, rows, at = plan.limits.check, len(experiment.row_names), plan.scheme.at()
    check("splits", outer.size, "the plan has {} splits", at)
    if plan.nested:
        check("splits", outer.size * experiment.scheme.at(0).size, "the plan has {} inner splits", at)
    check("fits", experiment.fits, "the plan needs {} fits", at)
    for test in plan.tests:
        check("pairs", test.pair_count(rows), "the plan compares {} pairs of models", test.at())
    widths = {"value": 1, "proba": target.class_count, "ranking": len(target.ranked_classes)}
    per_entry = 8 * sum(widths[output] for output in experiment.reads)
    check("prediction_bytes", outer.entries * per_entry * rows, "the predictions would take {} bytes", at)
