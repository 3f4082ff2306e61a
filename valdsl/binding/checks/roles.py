"""Checks of the columns' roles."""

from collections.abc import Iterator

from valdsl.binding.experiment import Experiment
from valdsl.diagnostics import Diagnostic


def lets_hide_no_column(experiment: Experiment) -> Iterator[Diagnostic]:
    if not experiment.plan.lets:
        return
    columns = {name.strip().casefold(): name for name in experiment.dataset.column_names}
    for name, span in experiment.plan.lets.items():
        if column := columns.get(name.casefold()):
            message = f"`let {name}` would hide the column `{column}`"
            yield Diagnostic("bad-argument", message, f"give it another name, such as `my_{name}`", span)


def groups_have_several_rows(experiment: Experiment) -> Iterator[Diagnostic]:
    groups = experiment.target.groups
    if groups is not None and groups.max() + 1 == len(groups):
        yield Diagnostic(
            "singleton-groups",
            f"each of the {len(groups):,} groups is one row, so no rows are kept together",
            'name the column that related rows share, or derive it, as in `group=before_last(name, "_")`',
            experiment.data_span,
        )
