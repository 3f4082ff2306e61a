"""Everything that can be found wrong before a fit. A new check is one function and one entry here."""

from collections.abc import Callable, Iterable

from valdsl.binding.checks import cells, duplicates, metrics, models, roles, splits, stages, suspects
from valdsl.binding.checks.size import check_size
from valdsl.binding.experiment import Experiment
from valdsl.diagnostics import Diagnostic

Check = Callable[[Experiment], Iterable[Diagnostic]]

# Each check, and whether it needs splits that can be drawn.
CHECKS: tuple[tuple[Check, bool], ...] = (
    (roles.lets_hide_no_column, False),
    (roles.groups_have_several_rows, False),
    (models.steps_fit_together, False),
    (cells.models_take_the_table, False),
    (models.models_take_weights, False),
    (models.positive_class_is_the_one_weighted, False),
    (models.models_split_nothing_themselves, False),
    (metrics.metrics_suit_the_task, False),
    (metrics.models_give_probabilities, False),
    (splits.every_split_is_sound, True),
    (splits.lone_test_set_is_large, True),
    (stages.tests_and_gates_suit_the_design, True),
    (stages.estimates_are_not_optimistic, False),
    (stages.simplest_is_listed_first, False),
    (suspects.no_column_gives_the_target_away, False),
    (duplicates.no_copies_on_both_sides, True),
)

__all__ = ["CHECKS", "check_size"]
