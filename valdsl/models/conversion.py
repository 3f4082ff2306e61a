"""From the values of a spec to those that estimators take."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

from valdsl.diagnostics import did_you_mean, error
from valdsl.models.catalog import estimator_names, find_estimator
from valdsl.models.parameters import is_estimator, library_of
from valdsl.terms import Duration, Word

Make = Callable[[type], Any]

SCORE_FUNCTIONS = (
    "chi2 f_classif f_regression mutual_info_classif mutual_info_regression r_regression".split()  # noqa: SIM905
)
_TUPLES = {"feature_range", "hidden_layer_sizes", "n_clusters", "ngram_range", "patch_size", "quantile_range"}
_MODELS = {"branches", "regressor", "transformer", "sampler", "smote", "enn", "tomek", "categorical_encoder"}
_NAMED_MODELS = {"estimators": "[a, SVC]", "transformer_list": "[a, PCA]", "transformers": "[a, PCA, [x, z]]"}


def convert(cls: type, name: str, value: Any, make: Make) -> Any:
    """`make` builds an estimator that was named by a bare word."""
    if name in _NAMED_MODELS:
        return _named_models(name, value, make)
    if name in _MODELS or name.endswith("estimator"):
        return tuple(_model(each, make) for each in value) if name == "branches" else _model(value, make)
    if name in ("init", "remainder") and isinstance(value, Word) and find_estimator(value):
        return _model(value, make)
    if name == "score_func" and isinstance(value, str):
        return _score_function(value)
    if name == "dtype" and isinstance(value, str):
        return np.dtype(value).type
    as_tuple = name in _TUPLES or (name == "monotone_constraints" and library_of(cls) == "xgboost")
    return tuple(plain(value)) if as_tuple and isinstance(value, list) else plain(value)


def plain(value: Any) -> Any:
    """The value without the marks of how it was written."""
    match value:
        case str():
            return str(value)
        case float():
            return float(value)
        case list():
            return [plain(item) for item in value]
        case dict():
            return {plain(key): plain(item) for key, item in value.items()}
        case Duration():
            raise error("bad-argument", f"a step takes no duration such as `{value}`", "write a number")
    return value


def _model(value: Any, make: Make) -> Any:
    if not isinstance(value, str) or value in ("passthrough", "drop"):
        return plain(value)
    if cls := find_estimator(value):
        return make(cls)
    raise error("unknown-name", f"there is no step `{value}`", did_you_mean(value, estimator_names()))


def _named_models(name: str, value: Any, make: Make) -> list[tuple[Any, ...]]:
    size = 3 if name == "transformers" else 2

    def fits(entry: Any) -> bool:
        if not isinstance(entry, list) or len(entry) != size:
            return False
        return isinstance(entry[0], str) and (isinstance(entry[1], str) or is_estimator(entry[1]))

    if not (isinstance(value, list) and value and all(map(fits, value))):
        hint = f"write it like `{name}=[{_NAMED_MODELS[name]}, ...]`"
        raise error("bad-argument", f"`{name}` must be a list of steps, each with a name", hint)
    return [(str(label), _model(model, make), *plain(rest)) for label, model, *rest in value]


def _score_function(name: str) -> Any:
    if name not in SCORE_FUNCTIONS:
        raise error(
            "unknown-name", f"there is no score function `{name}`", did_you_mean(name, SCORE_FUNCTIONS)
        )
    return getattr(import_module("sklearn.feature_selection"), name)
