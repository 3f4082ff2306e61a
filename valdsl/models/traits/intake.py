"""Follows text and missing cells down a pipeline, to the step that would fail on them."""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from attrs import evolve, frozen
from scipy import sparse

from valdsl.arrays import Estimator, Features
from valdsl.models.parameters import estimators_in, is_a, is_library_class, parameters_of, steps_of
from valdsl.models.traits.roles import is_vectoriser, tags_of

_INDIFFERENT = ("DummyClassifier", "DummyRegressor", "FunctionTransformer", "FunctionSampler")
_TAKING_TEXT = (
    *("Prepare", "OneHotEncoder", "OrdinalEncoder", "TargetEncoder", "DictVectorizer", "FeatureHasher"),
    *("RandomOverSampler", "RandomUnderSampler", "SMOTEN", "SMOTENC", "MissingIndicator"),
)
_TAKING_CATEGORIES = (
    "HistGradientBoostingClassifier",
    "HistGradientBoostingRegressor",
    "LGBMModel",
    "XGBModel",
)
_HANDING_ON = (
    *(
        "Union",
        "FeatureUnion",
        "VotingClassifier",
        "VotingRegressor",
        "StackingClassifier",
        "StackingRegressor",
    ),
    *("BaggingClassifier", "BaggingRegressor", "AdaBoostClassifier", "AdaBoostRegressor"),
    *("OneVsRestClassifier", "OneVsOneClassifier", "CalibratedClassifierCV", "TransformedTargetRegressor"),
    *("RFE", "SelectFromModel"),
)
_KEEPING_GAPS = (
    *("StandardScaler", "MinMaxScaler", "MaxAbsScaler", "RobustScaler", "PowerTransformer"),
    *("QuantileTransformer", "RandomOverSampler"),
)


@frozen
class Contents:
    """A table's columns, by name or else position, and those with text or gaps. `categories` are text too."""

    columns: Sequence[Hashable]
    text: frozenset[Hashable] = frozenset()
    missing: frozenset[Hashable] = frozenset()
    categories: frozenset[Hashable] = frozenset()


class Refusal(NamedTuple):
    step: Estimator
    problem: Literal["text", "missing"]
    column: Hashable


def contents_of(X: Features, names: Sequence[str] | None = None) -> Contents:
    """One pass over a table, to serve every candidate. `names` are those of an array's columns."""
    if not hasattr(X, "iloc") and X.dtype.kind in "biuf":
        columns = names or range(X.shape[1])
        gaps = X.indices[np.isnan(X.data)] if sparse.issparse(X) else np.flatnonzero(np.isnan(X).any(axis=0))
        return Contents(
            columns, missing=frozenset(columns[position] for position in np.unique(gaps).tolist())
        )
    import pandas as pd

    frame = pd.DataFrame(X, columns=None if hasattr(X, "iloc") else names)
    worded = [(name, column) for name, column in frame.items() if _is_text(column)]
    return Contents(
        frame.columns.tolist(),
        text=frozenset(name for name, _ in worded),
        missing=frozenset(frame.columns[frame.isna().any()]),
        categories=frozenset(name for name, column in worded if column.dtype.name == "category"),
    )


def _is_text(column: Features) -> bool:
    from pandas.api.types import infer_dtype

    values = column.cat.categories if column.dtype.name == "category" else column
    return infer_dtype(values, skipna=True) in ("string", "mixed", "mixed-integer")


def refusal(steps: Sequence[Estimator], contents: Contents) -> Refusal | None:
    """The first step that is sure to fail on text or missing cells, with a column that has them.

    Raises `ValdslError` where a `Keep` does not find its columns.
    """
    for step in (inner for each in steps for inner in steps_of(each)):
        if is_a(step, "Keep"):
            kept = [contents.columns[position] for position in step.positions_in(contents.columns)]
            missing = frozenset() if step.documents else contents.missing.intersection(kept)
            contents = evolve(contents, columns=kept, text=contents.text.intersection(kept), missing=missing)
            continue
        if receivers := _receivers(step):
            return next(filter(None, [refusal([inner], contents) for inner in receivers]), None)
        text = contents.text - contents.categories if is_a(step, *_TAKING_CATEGORIES) else contents.text
        if text and _takes_text(step, categories=False) is False:
            return Refusal(step, "text", next(name for name in contents.columns if name in text))
        if contents.missing and _takes_missing(step) is False:
            return Refusal(
                step, "missing", next(name for name in contents.columns if name in contents.missing)
            )
        if not (is_a(step, *_KEEPING_GAPS) and _is_understood(step)):
            return None
    return None


def _receivers(step: Estimator) -> list[Estimator]:
    """The estimators inside a step that are fitted on all of its columns, unchanged."""
    if not (is_library_class(type(step)) and is_a(step, *_HANDING_ON)):
        return []
    if is_a(step, "BaggingClassifier", "BaggingRegressor") and (
        step.bootstrap_features or repr(step.max_features) != "1.0"
    ):
        return []
    parameters = parameters_of(step)
    names = ("branches", "estimator", "estimators", "regressor", "transformer_list")
    return list(estimators_in([parameters.get(name) for name in names]))


def accepts_text(estimator: Estimator) -> bool | None:
    """Whether the first step takes text. `None` is unknown; `False` means that its fit would fail."""
    steps = steps_of(estimator)
    return _takes_text(steps[0], categories=True) if steps else True


def accepts_missing(estimator: Estimator) -> bool | None:
    """Whether the first step takes gaps. `None` is unknown; `False` means that its fit would fail."""
    steps = steps_of(estimator)
    return _takes_missing(steps[0]) if steps else True


def _is_understood(step: Estimator) -> bool:
    """The tags of a user's class, or of one that wraps others, may be mere defaults."""
    if not is_library_class(type(step)):
        return False
    parameters = parameters_of(step)
    custom = any(callable(parameters.get(name)) for name in ("kernel", "metric"))
    return not custom and not any(True for _ in estimators_in(parameters))


def _takes_text(step: Estimator, categories: bool) -> bool | None:
    if is_a(step, "Keep", *_INDIFFERENT, *_TAKING_TEXT) or is_vectoriser(step):
        return True
    if not _is_understood(step) or (categories and is_a(step, *_TAKING_CATEGORIES)):
        return None
    if is_a(step, "SimpleImputer"):
        return step.strategy not in ("mean", "median")
    return None if getattr(step, "categorical_features", "from_dtype") not in ("from_dtype", None) else False


def _takes_missing(step: Estimator) -> bool | None:
    if is_a(step, *_INDIFFERENT):
        return True
    if is_vectoriser(step) or is_a(step, "SMOTENC"):
        return None  # it depends on which column has the gaps
    tags = tags_of(step) if _is_understood(step) else None
    return bool(tags.input_tags.allow_nan) if tags else None
