"""Checks that each model can take the table's cells."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from valdsl.arrays import Estimator
from valdsl.binding.checks.models import Finding, for_each_model
from valdsl.binding.experiment import Experiment
from valdsl.data import Dataset
from valdsl.diagnostics import Diagnostic
from valdsl.models import traits
from valdsl.models.steps import levels_in

_PREPARE = "put `Prepare |` at the start of the model"
_DROP = "leave the column out with `drop=`"
_REMEDIES = {
    "text": f"{_PREPARE}, or {_DROP}",
    "dates": f"{_PREPARE}, or declare the column as `time`",
    "missing cells": f"{_PREPARE}, or set `missing=drop`",
    "infinite values": f"make them missing or finite, or {_DROP}",
}


def models_take_the_table(experiment: Experiment) -> Iterator[Diagnostic]:
    dataset, limits = experiment.dataset, experiment.plan.limits
    if not experiment.models:
        return iter(())
    contents = traits.contents_of(dataset.X, dataset.feature_names)
    levels = levels_in(dataset.X) if contents.text and len(dataset) > limits.levels else {}

    def find(model: str, steps: Sequence[Estimator]) -> Finding:
        if steps and traits.is_pairwise(steps[0]) and dataset.X.shape != (len(dataset),) * 2:
            message = f"`{model}` takes a precomputed kernel, but `X` has the shape {dataset.X.shape}"
            return message, "pass the square kernel between all rows as `X`, and use no `prefilter`"
        prepared = traits.prepared_columns(steps, contents) if levels else set()
        for column in filter(prepared.__contains__, levels):
            what = f"`{model}` would one-hot `{column}` into {{}} columns (leave it out with `drop=`)"
            limits.check("levels", levels[column], what)
        refused = traits.refusal(steps, contents)
        return _explained(refused, model, dataset, list(contents.columns)) if refused else None

    return for_each_model(experiment.models, "bad-data", find)


def _explained(refused: traits.Refusal, model: str, dataset: Dataset, columns: list[object]) -> Finding:
    X, position = dataset.X, columns.index(refused.column)
    subject = f"`{type(refused.step).__name__}` in `{model}` cannot take"
    if X.ndim == 1 and refused.problem == "text":
        return f"{subject} documents", "put a vectoriser at the start of the model, as in `TfidfVectorizer |`"
    frame = pd.DataFrame(X[:, [position]].toarray() if sparse.issparse(X) else X)
    cells = frame.iloc[:, 0 if sparse.issparse(X) else position]
    if refused.problem == "text":
        what = "dates" if cells.dtype.kind in "mM" else "text"
        marked = [isinstance(cell, str) for cell in cells] if cells.dtype == object else cells.notna()
    elif refused.problem == "missing":
        what, marked = "missing cells", cells.isna()
    else:
        what, marked = "infinite values", np.isinf(cells.to_numpy(float, na_value=np.nan))
    row = int(np.argmax(marked))
    example = f"row {dataset.row_names[row]}"
    if refused.problem != "missing":
        example += f": `{str(cells.iloc[row])[:40]}`"
    column = f"`{refused.column}`" if isinstance(refused.column, str) else f"column {refused.column}"
    return f"{subject} the {what} in {column} ({example})", _REMEDIES[what]
