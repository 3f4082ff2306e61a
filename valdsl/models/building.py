"""Makes the estimator for a step written in a spec, or says all that is wrong with it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from valdsl.arrays import Estimator
from valdsl.diagnostics import Collector, Diagnostic, ValdslError, did_you_mean, error, listed
from valdsl.models import safety
from valdsl.models.boosters import allowed_for
from valdsl.models.catalog import parameter_names
from valdsl.models.conversion import convert
from valdsl.models.parameters import REQUIRED, defaults_of, is_estimator, library_of
from valdsl.models.probing import expectation
from valdsl.terms import Place, spell

_POSITIONAL = {"Keep": "columns", "Union": "branches"}


def build(cls: type, positional: Sequence[Any], keywords: Mapping[str, Any], place: Place) -> Estimator:
    """An unfitted `cls`. Raises `ValdslError` for an unknown, unsafe, missing or invalid argument."""
    problems = Collector(list(safety.check_class(cls, place)))
    problems.stop_on_errors()
    arguments = {}
    for name, value in _by_keyword(cls, positional, keywords, place).items():
        try:
            arguments[name] = checked_argument(cls, name, value, place)
        except ValdslError as problem:
            problems.add(problem.diagnostics, place.arguments.get(name, place.span))
    if missing := _missing(cls, arguments):
        raise ValdslError(*problems.found or [_lacking(cls, missing, place)])
    for name in arguments:
        if invalid := _invalid(cls, name, arguments):
            problems.add([invalid], place.arguments.get(name, place.span))
    problems.stop_on_errors()
    # It changes no result, and how many processes start is the caller's choice, never a spec's.
    arguments.pop("n_jobs", None)
    return cls(**arguments)


def _by_keyword(
    cls: type, positional: Sequence[Any], keywords: Mapping[str, Any], place: Place
) -> Mapping[str, Any]:
    gathering = _POSITIONAL.get(cls.__name__) if library_of(cls) == "valdsl" else None
    if gathering and (positional or gathering in keywords):
        if positional and gathering in keywords:
            raise error("bad-argument", f"`{gathering}` is set twice", f"remove `{gathering}=`", place.span)
        given = positional or [keywords[gathering]]
        flat = [item for value in given for item in (value if isinstance(value, list) else [value])]
        return {**keywords, gathering: flat}
    if positional:
        name = _probably_meant(cls, positional[0], keywords)
        hint = f"did you mean `{name}={_shown(positional[0])}`?" if name else "remove the argument"
        raise error("bad-argument", f"the arguments of `{cls.__name__}` need names", hint, place.span)
    return keywords


def _probably_meant(cls: type, value: Any, keywords: Mapping[str, Any]) -> str | None:
    """The first parameter not yet set whose default is of the value's kind or says nothing of its kind."""
    free = {name: default for name, default in defaults_of(cls).items() if name not in keywords}
    for name, default in free.items():
        if default is None or default is REQUIRED:
            return name
        if isinstance(value, str):
            if (callable(default) and name == "score_func") or (
                isinstance(default, str) and not expectation(cls, name, {**defaults_of(cls), name: value})
            ):
                return name
        elif isinstance(default, int | float) and isinstance(default, bool) == isinstance(value, bool):
            return name
    return next(iter(free), None)


def checked_argument(cls: type, name: str, value: Any, place: Place) -> Any:
    if unsafe := safety.check_argument(cls, name, value, place):
        raise ValdslError(unsafe)
    if name not in (allowed_for(cls) or defaults_of(cls)):
        hint = did_you_mean(name, parameter_names(cls)) or "it takes no arguments"
        raise error("unknown-name", f"`{cls.__name__}` has no parameter `{name}`", hint)
    return convert(cls, name, value, lambda inner: build(inner, (), {}, Place()))


def _missing(cls: type, arguments: Mapping[str, Any]) -> list[str]:
    return [name for name, value in defaults_of(cls).items() if value is REQUIRED and name not in arguments]


def _lacking(cls: type, missing: list[str], place: Place) -> Diagnostic:
    written = "..." if cls.__name__ in _POSITIONAL else ", ".join(f"{name}=..." for name in missing)
    hint = f"write `{cls.__name__}({written})`"
    return Diagnostic("bad-argument", f"`{cls.__name__}` needs {listed(missing)}", hint, place.span)


def _invalid(cls: type, name: str, arguments: Mapping[str, Any]) -> Diagnostic | None:
    value = arguments[name]
    if allowed := allowed_for(cls):
        kind = allowed[name]
        may_be_none = defaults_of(cls).get(name) is None
        if kind.fits(list(value) if isinstance(value, tuple) else value) or (value is None and may_be_none):
            return None
        wanted, words = kind.description, list(kind.words)
    elif expected := expectation(cls, name, arguments):
        wanted, words = _reworded(expected)
    else:
        return None
    message = f"`{name}` of `{cls.__name__}` must be {wanted}, not `{_shown(value)}`"
    if isinstance(value, str) and words:
        hint = did_you_mean(value, words)
    elif isinstance(value, list) and name not in _POSITIONAL.values():
        hint = f"to try each value, write a choice: `{{{_shown(value)[1:].removesuffix(']')}}}`"
    else:
        hint = "give such a value" + (
            "" if name in _missing(cls, {}) else ", or leave it out for the default"
        )
    return Diagnostic("bad-argument", message, hint)


def _reworded(expected: str) -> tuple[str, list[str]]:
    """scikit-learn's description in a spec's terms, and the words that it offers, in a fixed order."""
    words: list[str] = []

    def among(found: re.Match[str]) -> str:
        options = sorted(re.findall(r"'([^']*)'", found[1]))
        words.extend(options)
        return listed(options, "or", most=12)

    text = re.sub(r"a str among \{(.*?)\}", among, expected)
    for python, spec in {
        r"an instance of 'bool'( or |, )an instance of 'numpy.bool_?'": "true or false",
        r"an instance of '(?:\w+\.)*(\w+)'": r"a `\1`",
        r"an object implementing": "a step with",
        r"'(\w+)'": r"`\1`",
        r", a callable| or a callable|a callable(, | or )": "",
        r"\ban int\b": "a whole number",
        r"\ba float\b": "a number",
        r"\bNone\b": "`none`",
    }.items():
        text = re.sub(python, spec, text)
    return text, words


def _shown(value: Any) -> str:
    text = type(value).__name__ if is_estimator(value) else spell(value)
    return text if len(text) <= 60 else text[:57] + "..."
