"""What `valdsl.run` returns."""

import pickle
from typing import Any

import pandas as pd
from attrs import frozen

from valdsl.arrays import Estimator
from valdsl.diagnostics import Diagnostic, error
from valdsl.results import Record


@frozen(eq=False, repr=False)
class Result:
    """Printing it gives the tables."""

    record: Record

    def to_dict(self) -> dict[str, Any]:
        """The result as strict JSON values. It is a copy, yours to change."""
        return dict(pickle.loads(pickle.dumps(self.record.summary)))  # many times faster than `deepcopy`

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return self.record.diagnostics

    @property
    def passed(self) -> bool:
        """Whether no model and no `require` failed."""
        return not (self.record.has_failed_model or self.record.has_failed_gate)

    @property
    def predictions(self) -> pd.DataFrame:
        """A line for each model, split and tested row."""
        return self.record.predictions()

    @property
    def model(self) -> Estimator:
        """What `refit` fitted on all rows; with several data sets, a map from their names."""
        models = self.record.models
        if not models:
            raise error("bad-argument", "this run has no refitted model", "end the plan with `then refit`")
        return dict(models) if "datasets" in self.record.summary else next(iter(models.values()))

    def __str__(self) -> str:
        from valdsl.output.terminal import as_text, result_view

        return "\n\n".join([*map(str, self.diagnostics), as_text(result_view(self.record))])

    __repr__ = __str__
