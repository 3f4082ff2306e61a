"""Follows text and missing cells down a pipeline, to the step that would fail on them."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Literal, NamedTuple

from attrs import evolve

from valdsl.arrays import Estimator
from valdsl.models.parameters import estimators_in, is_a, is_library_class, parameters_of, steps_of
from valdsl.models.traits.contents import Contents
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
_FINITE_ONLY = (
    *("Prepare", "StandardScaler", "MinMaxScaler", "MaxAbsScaler", "RobustScaler", "SimpleImputer"),
    *("KNNImputer", "BaseDecisionTree", "BaseForest", "VarianceThreshold"),
)


class Refusal(NamedTuple):
    step: Estimator
    problem: Literal["text", "missing", "infinite"]
    column: Hashable


def refusal(steps: Sequence[Estimator], contents: Contents) -> Refusal | None:
    """The first step that is sure to fail on text, gaps or infinities, with a column that has them.

    Raises `ValdslError` where a `Keep` does not find its columns.
    """
    for step, given in _arrivals(steps, contents):
        text = given.text - given.categories if is_a(step, *_TAKING_CATEGORIES) else given.text
        if text and _takes_text(step, categories=False) is False:
            return Refusal(step, "text", next(name for name in given.columns if name in text))
        if given.missing and _takes_missing(step) is False:
            return Refusal(step, "missing", next(name for name in given.columns if name in given.missing))
        if given.infinite and _refuses_infinity(step):
            return Refusal(step, "infinite", next(name for name in given.columns if name in given.infinite))
    return None


def prepared_columns(steps: Sequence[Estimator], contents: Contents) -> set[Hashable]:
    """The table's columns that reach a dense one-hot, and so fall under the limit on levels."""
    return {name for step, given in _arrivals(steps, contents) if _is_one_hot(step) for name in given.columns}


def _is_one_hot(step: Estimator) -> bool:
    if is_a(step, "OneHotEncoder"):
        return not (step.sparse_output or step.max_categories or step.min_frequency)
    return is_a(step, "Prepare")


def _arrivals(steps: Sequence[Estimator], contents: Contents) -> Iterator[tuple[Estimator, Contents]]:
    """Each step that is sure to see the table's own columns and gaps, with those that it sees."""
    for step in (inner for each in steps for inner in steps_of(each)):
        if is_a(step, "Keep"):
            kept = [contents.columns[position] for position in step.positions_in(contents.columns)]
            missing = frozenset() if step.documents else contents.missing.intersection(kept)
            text, infinite = contents.text.intersection(kept), contents.infinite.intersection(kept)
            contents = evolve(contents, columns=kept, text=text, missing=missing, infinite=infinite)
            continue
        yield step, contents
        for inner in _receivers(step):
            yield from _arrivals([inner], contents)
        if not (is_a(step, *_KEEPING_GAPS) and _is_understood(step)):
            return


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


def _refuses_infinity(step: Estimator) -> bool:
    """No tag tells, so this is only what is known to fail."""
    if is_a(step, *_FINITE_ONLY):
        return True
    return _takes_missing(step) is False and _takes_text(step, categories=True) is False


def _takes_missing(step: Estimator) -> bool | None:
    if is_a(step, *_INDIFFERENT):
        return True
    if is_vectoriser(step) or is_a(step, "SMOTENC"):
        return None  # it depends on which column has the gaps
    tags = tags_of(step) if _is_understood(step) else None
    return bool(tags.input_tags.allow_nan) if tags else None
