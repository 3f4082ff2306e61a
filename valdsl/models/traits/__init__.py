"""What can be known about an estimator without fitting it."""

from valdsl.models.traits.complexity import complexity_direction
from valdsl.models.traits.contents import Contents, contents_of
from valdsl.models.traits.inner_splits import hidden_split
from valdsl.models.traits.intake import (
    Refusal,
    accepts_missing,
    accepts_text,
    prepared_columns,
    refusal,
)
from valdsl.models.traits.roles import (
    Task,
    can_predict,
    is_blind_selector,
    is_pairwise,
    is_sampler,
    is_transformer,
    needs_coded_labels,
    picks_columns,
    takes_weights,
    task_of,
)

__all__ = [
    "Contents",
    "Refusal",
    "Task",
    "accepts_missing",
    "accepts_text",
    "can_predict",
    "complexity_direction",
    "contents_of",
    "hidden_split",
    "is_blind_selector",
    "is_pairwise",
    "is_sampler",
    "is_transformer",
    "needs_coded_labels",
    "picks_columns",
    "prepared_columns",
    "refusal",
    "takes_weights",
    "task_of",
]
