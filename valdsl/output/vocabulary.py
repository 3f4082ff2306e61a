"""Everything that a spec can name, read from the registries."""

import inspect
from collections.abc import Mapping
from typing import NamedTuple

import attrs

from valdsl.compiler.compiling import SCHEMES
from valdsl.compiler.elsewhere import Elsewhere
from valdsl.compiler.nested import SEARCHES
from valdsl.compiler.sequences import SEQUENCES
from valdsl.data import SOURCES
from valdsl.inference.comparing import TESTS
from valdsl.inference.gating import RELATIONS
from valdsl.inference.selecting import RULES
from valdsl.metrics import METRICS, Metric
from valdsl.models import steps
from valdsl.models.candidates import label
from valdsl.models.catalog import parameter_names
from valdsl.models.parameters import REQUIRED, defaults_of
from valdsl.terms import Term, arguments_of, spell
from valdsl.terms.term import Argument

REGISTRIES: Mapping[str, Mapping[str, type[Term]]] = {
    "designs": SCHEMES,
    "tests": TESTS,
    "rules": RULES,
    "gates": RELATIONS,
    "metrics": METRICS,
    "choices": SEQUENCES,
    "searches": SEARCHES,
    "sources": SOURCES,
    "imports": {Elsewhere.name: Elsewhere},
}


class Entry(NamedTuple):
    name: str
    signature: str
    summary: str


def entries(kind: str) -> list[Entry]:
    """Their signatures leave out what all of the kind take."""
    common = shared_arguments(kind)
    return [
        Entry(
            name, signature(name, [each for each in arguments_of(term) if each not in common]), summary(term)
        )
        for name, term in REGISTRIES[kind].items()
    ]


def shared_arguments(kind: str) -> list[Argument]:
    first, *others = map(arguments_of, REGISTRIES[kind].values())
    return [each for each in first if others and all(each in other for other in others)]


def signature(name: str, arguments: list[Argument]) -> str:
    inside = ", ".join(map(written, sorted(arguments, key=lambda each: (not each.positional, each.is_flag))))
    return f"{name}({inside})" if inside else name


def written(argument: Argument) -> str:
    """With its default; one that must be given has its name in capitals for a value."""
    if argument.is_flag:
        return argument.name
    if argument.default is attrs.NOTHING:
        return argument.name.upper() if argument.positional else f"{argument.name}={argument.name.upper()}"
    return f"{argument.name}={spell(argument.default)}"


def takes(argument: Argument) -> str:
    return "a flag" if argument.is_flag else argument.kind.description


def summary(described: type) -> str:
    text = " ".join((inspect.getdoc(described) or "").partition("\n\n")[0].split())
    if issubclass(described, Metric):
        return f"{text} {'Higher' if described.maximise else 'Lower'} is better."
    return text


def own_steps() -> list[Entry]:
    found = [
        step_entry(name, kind) for name in steps.__all__ if isinstance(kind := getattr(steps, name), type)
    ]
    return [*found, Entry("passthrough", "passthrough", "Does nothing; for use in a choice of steps.")]


def step_entry(name: str, kind: type) -> Entry:
    defaults = defaults_of(kind)
    parameters = ", ".join(_parameter(each, defaults.get(each)) for each in parameter_names(kind))
    return Entry(name, f"{name}({parameters})" if parameters else name, summary(kind))


def _parameter(name: str, default: object) -> str:
    if default is REQUIRED:
        return f"{name}={name.upper()}"
    return f"{name}={default.__name__ if hasattr(default, '__name__') else spell(label(default))}"
