"""The features as the models get them."""

import pandas as pd
from attrs import evolve

from valdsl.arrays import Estimator
from valdsl.compiler import Plan
from valdsl.data import Dataset
from valdsl.diagnostics import error
from valdsl.models.candidates import Model
from valdsl.models.parameters import steps_of
from valdsl.models.seeding import copy_of
from valdsl.models.traits import picks_columns


def with_column_names(dataset: Dataset, plan: Plan, models: tuple[Model, ...]) -> Dataset:
    """A built-in set is an array, which is faster, unless a step needs its columns' names."""
    steps = {step for model in models for candidate in model.candidates for step in candidate.steps}
    if dataset.feature_names and (plan.prefilter or any(picks_columns(step.estimator) for step in steps)):
        return evolve(dataset, X=pd.DataFrame(dataset.X, columns=dataset.feature_names), feature_names=None)
    return dataset


def prefiltered(dataset: Dataset, plan: Plan) -> tuple[Dataset, Estimator]:
    """The table with only the columns that the prefilter keeps, and a fitted step that does the same."""
    if plan.prefilter is None:
        return dataset, None
    from sklearn.pipeline import make_pipeline

    X, fitted = dataset.X, []
    for step in map(copy_of, plan.prefilter.at(0).value):
        try:
            if isinstance(X, pd.DataFrame):
                step.set_output(transform="pandas")
            X = step.fit_transform(X)
        except (ValueError, TypeError) as problem:
            message = f"`{type(step).__name__}` cannot screen this table: {str(problem).splitlines()[0]}"
            hint = "a `prefilter` takes numbers, and must keep a column; leave text out with `drop=`"
            raise error("bad-data", message, hint, plan.prefilter_span) from problem
        fitted += steps_of(step)
    return evolve(dataset, X=X), make_pipeline(*fitted) if fitted else None
