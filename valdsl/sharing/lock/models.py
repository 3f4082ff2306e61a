"""What a lock says of the models, in terms that hold across versions of Python and its libraries."""

import inspect
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from types import FunctionType

from valdsl.binding import Bound
from valdsl.metrics.custom import CustomMetric
from valdsl.models.candidates import Model, label
from valdsl.models.registry import REGISTERED
from valdsl.models.step import Step
from valdsl.sharing.exchange.imported import read_imports
from valdsl.sharing.lock.parts import SHORT
from valdsl.sharing.naming.code import Identity, is_installed
from valdsl.sharing.naming.values import column_digest, digest
from valdsl.terms import spell

# Libraries move their classes between modules, and the caller's file may be imported under any name.
_MODULES = re.compile(r"""('[^']*'|"[^"]*")|\b(?:[^\W\d]\w*\.)+(?=[^\W\d])""")
_LONG_NUMBER = re.compile(r"\d+\.\d{11,}(e[-+]\d+)?")
_SCALARS = (bool, int, float, str)


def models_part(bound: Bound) -> dict[str, dict[str, str]]:
    first = bound.experiments[0]
    declared = {each.name: each for each in bound.plan.models if not each.borrows}
    imports = [read_imports(experiment) for experiment in bound.experiments]
    part: dict[str, dict[str, str]] = {}
    for place, (model, members) in enumerate(first.members.items()):
        declaration = declared.get(model.name)
        entry = part.setdefault(model.name, {"place": str(place)})
        if declaration and declaration.elsewhere:
            arrays = (array.ravel() for each in imports for array in each[members[0]].values())
            entry |= {
                "steps": str(declaration.elsewhere),
                "predictions": digest(*map(column_digest, arrays))[:SHORT],
            }
            continue
        steps = list(dict.fromkeys(step for candidate in model.candidates for step in candidate.steps))
        entry["steps"] = str(declaration.space) if declaration else _outline(model)
        # A spec's text says all, unless it names steps of the caller's or draws its candidates.
        if not declaration or any(spell(name) in entry["steps"] for name in REGISTERED):
            entry["parameters"] = _digest(" | ".join(map(_text, each.steps)) for each in model.candidates)
        elif model.sampled:
            entry["candidates"] = _digest(model.candidate_names)
        entry |= _code([step.estimator for step in steps if _may_have_code(step)])
    for metric in first.metrics:
        if isinstance(metric, CustomMetric) and part:
            part[f"metric {metric}"] = _code(metric.function)
    return part


def _outline(model: Model) -> str:
    chains = (" | ".join(step.kind.__name__ for step in each.steps) for each in model.candidates)
    return " or ".join(dict.fromkeys(chains))


def _digest(texts: Iterable[str]) -> str:
    """The last digits of a drawn or computed number vary between machines."""
    return digest(*(_LONG_NUMBER.sub(lambda found: f"{float(found[0]):.10g}", text) for text in texts))[
        :SHORT
    ]


def _text(step: Step) -> str:
    if step.description:
        return _MODULES.sub(lambda found: found[1] or "", step.description)
    return f"{step.kind.__name__}({label(dict(sorted(step.changed.items())))})"


def _may_have_code(step: Step) -> bool:
    return not (step.known_as and all(isinstance(value, _SCALARS) for value in step.changed.values()))


def _code(value: object) -> dict[str, str]:
    functions = [each for each in Identity(value).own if isinstance(each, FunctionType)]
    texts = sorted(text for each in functions if not is_installed(each) for text in _source(each))
    return {"code": digest(*texts)[:SHORT]} if texts else {}


def _source(function: FunctionType) -> Iterator[str]:
    """Its words, and the plain constants that it reads. Generated code has no source."""
    with suppress(OSError, TypeError, ValueError):
        yield " ".join(inspect.getsource(function.__code__).split())
        seen = inspect.getclosurevars(function)
        for name, value in {**seen.globals, **seen.nonlocals}.items():
            if type(value) in _SCALARS and not name.startswith("__"):
                yield f"{name} = {value!r}"
