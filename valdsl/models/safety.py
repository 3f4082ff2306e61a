"""A spec is data: nothing in it may make an estimator run code or touch a file."""

import difflib
import re
from collections.abc import Iterator, Mapping
from typing import Any

from valdsl.diagnostics import Diagnostic, listed
from valdsl.models.boosters import allowed_for
from valdsl.models.parameters import defaults_of, is_library_class
from valdsl.models.reviewed import HARMLESS
from valdsl.terms import Place, spell

_IN_PYTHON = "build this model in Python and pass it to `valdsl.register`"
_CODE = "func inverse_func kw_args inv_kw_args callback preprocessor tokenizer is_data_valid is_model_valid"
_METHODS = ("auto", "predict", "predict_proba", "predict_log_proba", "decision_function")

# What each could be made to do, and the only values that a spec may give it.
RESTRICTED: Mapping[str, tuple[str, tuple[object, ...]]] = {
    "memory": ("write to a folder and unpickle from it", (None,)),
    "input": ("read the files that a column names", ("content",)),
    "encoding": ("import a codec", ("utf-8",)),
    "importance_getter": ("reach any Python object", ("auto", "coef_", "feature_importances_")),
    "verbose_feature_names_out": ("evaluate a format string", (True, False)),
    "solver_options": ("make the solver write files", (None,)),
    **dict.fromkeys(["chain_method", "response_method", "stack_method"], ("call any method", _METHODS)),
    "dtype": ("hold arbitrary objects", ("float64", "float32", "float", "int64", "int32", "int", "bool")),
    **dict.fromkeys([*_CODE.split(), "pooling_func"], ("run Python code", (None,))),
}


def check_class(cls: type, place: Place) -> Iterator[Diagnostic]:
    """Refuse the estimators that can set any parameter of another."""
    names = [base.__name__ for base in cls.__mro__]
    if "Pipeline" in names:
        yield Diagnostic("unsafe-spec", "a spec cannot use `Pipeline`", "join steps with `A | B`", place.span)
    elif any(name.endswith("SearchCV") for name in names):
        yield Diagnostic(
            "unsafe-spec",
            f"a spec cannot use `{cls.__name__}`, whose grid can set any parameter",
            "write choices, such as `SVC(C={0.1, 1, 10})`, and tune them with `nested`",
            place.span,
        )


def check_argument(cls: type, name: str, value: Any, place: Place) -> Diagnostic | None:
    """The refusal of one argument, if it is unsafe. A misspelt name is left for the caller to report."""
    problem = _booster_problem(cls, name, value) if allowed_for(cls) else _problem(cls, name, value)
    return Diagnostic("unsafe-spec", *problem, place.arguments.get(name, place.span)) if problem else None


def _booster_problem(cls: type, name: str, value: Any) -> tuple[str, str] | None:
    allowed = allowed_for(cls) or {}
    if name not in allowed:
        if difflib.get_close_matches(name[:100], allowed, n=1, cutoff=0.85):
            return None
        return f"`{name}` is not among the parameters of `{cls.__name__}` that a spec may set", _IN_PYTHON
    if not isinstance(value, dict) and any(re.search(r"[\s=]", text) for text in _texts(value)):
        return f"a space or `=` in `{name}` could set other parameters of `{cls.__name__}`", "write one word"
    return None


def _problem(cls: type, name: str, value: Any) -> tuple[str, str] | None:
    if name not in defaults_of(cls):
        return None
    subject = f"`{name}` of `{cls.__name__}`"
    if name in RESTRICTED:
        danger, values = RESTRICTED[name]
        if value in values:
            return None
        hint = f"leave it out, write {listed(map(spell, values), 'or', most=8)}, or {_IN_PYTHON}"
        return f"a spec cannot set {subject} freely: it could {danger}", hint
    if name in HARMLESS:
        # The entries of such a map are passed on as keywords to code that has not been reviewed.
        if isinstance(value, dict) and any(_texts(list(value.values()))):
            return f"the map for {subject} may hold numbers, but no text", _IN_PYTHON
        return None
    # The caller vouches for a class of their own, which may therefore take plain words.
    vouched = not is_library_class(cls)
    if any(not (vouched and re.fullmatch(r"[\w-]+", text)) for text in _texts(value)):
        return f"{subject} is not known to be safe with this text, which could name a file", _IN_PYTHON
    return None


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item)
