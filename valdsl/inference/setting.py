"""What is known about a run before any fit."""

from attrs import frozen

from valdsl.designs import Shape
from valdsl.metrics import Metric, Task


@frozen(kw_only=True)
class Setting:
    """Without data, as in `valdsl.compile`, whatever the text does not say is None."""

    shape: Shape
    metric: Metric | None = None
    task: Task | None = None
    # The result's rows: the models or, outside `nested`, their candidates.
    names: tuple[str, ...] | None = None
    rows: int | None = None
    classes: int | None = None
    groups: int | None = None  # None also where there are no groups
    timed: bool = False
    weighted: bool = False
    data_sets: int = 1
