"""What `valdsl.run` returns."""

import os
import pickle
from pathlib import Path
from typing import Any

import pandas as pd
from attrs import frozen

from valdsl.arrays import Estimator
from valdsl.diagnostics import Diagnostic, error
from valdsl.output.paper import frames, tables
from valdsl.output.paper.methods import methods_text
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
            hint = "the plan needs `then refit`, and a model that is selected and does not fail"
            raise error("bad-argument", "this run has no refitted model", hint)
        return dict(models) if "datasets" in self.record.summary else next(iter(models.values()))

    @property
    def estimates(self) -> pd.DataFrame:
        """A line for each model and metric, with the ends of its 95% interval."""
        return frames.estimates_frame(self.record.summary)

    @property
    def comparisons(self) -> pd.DataFrame:
        """A line for each tested pair."""
        return frames.comparisons_frame(self.record.summary)

    def to_csv(self, table: str = "estimates") -> str:
        """The `estimates` or the `comparisons`, with every digit."""
        return tables.as_csv(self.record.summary, table)

    def to_markdown(self, table: str = "estimates") -> str:
        """The `estimates` or the `comparisons`, rounded for reading."""
        return tables.as_markdown(self.record.summary, table)

    def to_latex(self, table: str = "estimates") -> str:
        """The `estimates` or the `comparisons`, rounded for reading, as a booktabs `tabular`."""
        return tables.as_latex(self.record.summary, table)

    def methods(self) -> str:
        """A paragraph for a paper's methods section, and its references."""
        return methods_text(self.record.summary)

    def report(self, path: str | os.PathLike[str] = "report.html") -> Path:
        """Write one HTML file that needs no network, and return its path. A folder gets `report.html`."""
        from valdsl.output.pages.report import write_report

        return write_report(self.record, Path(path))

    def _repr_html_(self) -> str:
        from valdsl.output.pages.notebook import result_html

        return result_html(self.record)

    def __str__(self) -> str:
        from valdsl.output.terminal import as_text, result_view

        return "\n\n".join([*map(str, self.diagnostics), as_text(result_view(self.record))])

    __repr__ = __str__
