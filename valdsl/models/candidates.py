"""A model is a list of candidates, and a candidate is a chain of steps."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from attrs import field, frozen

from valdsl.diagnostics import Span
from valdsl.models.parameters import is_estimator
from valdsl.models.step import Step
from valdsl.terms import spell


@frozen(eq=False)
class Candidate:
    steps: tuple[Step, ...]
    # What was chosen to make it, by parameter name, in values that JSON can hold.
    setting: Mapping[str, Any] = field(factory=dict)


@frozen(eq=False)
class Axis:
    """One parameter's values, in the order listed, and the class that takes it."""

    parameter: str
    values: tuple[Any, ...]
    owner: type | None = None


@frozen(eq=False)
class Model:
    name: str
    candidates: tuple[Candidate, ...]
    span: Span | None = None
    # Whether the candidates are a random sample, whose ends are not those of a grid.
    sampled: bool = False

    @property
    def candidate_names(self) -> list[str]:
        """Like `ridge[alpha=0.1]`, and never the same twice."""
        seen: Counter[str] = Counter()
        names = []
        for candidate in self.candidates:
            inside = ", ".join(f"{key}={_shown(value)}" for key, value in candidate.setting.items())
            name = f"{self.name}[{inside}]" if inside else self.name
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name}#{seen[name]}")
        return names

    @property
    def axes(self) -> list[Axis]:
        """The parameters that take several numbers."""
        values: dict[str, dict[Any, None]] = {}
        owners: dict[str, type | None] = {}
        for candidate in self.candidates:
            for key, value in candidate.setting.items():
                if value is None or type(value) in (int, float):
                    values.setdefault(key, {})[value] = None
                    if key not in owners:
                        owners[key] = _owner(candidate.steps, base_name(key), value)
        return [Axis(key, tuple(found), owners[key]) for key, found in values.items() if len(found) > 1]


def base_name(key: str) -> str:
    """`C` from `svc__C` or `SVC.C`."""
    return key.rpartition("__")[2].rpartition(".")[2]


def _owner(steps: Iterable[Step], parameter: str, value: object) -> type | None:
    fitting = [
        step.kind for step in steps if parameter in step.parameters and step.parameters[parameter] is value
    ]
    return fitting[-1] if fitting else None


def label(value: Any) -> Any:
    """A parameter's value as JSON can hold it."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [label(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): label(item) for key, item in value.items()}
    if isinstance(value, float):
        return float(value) if np.isfinite(value) else str(value)
    if isinstance(value, str):
        return str(value)
    if value is None or isinstance(value, int):
        return value
    if is_estimator(value) and hasattr(value, "get_params"):
        return " ".join(repr(value).split())
    return getattr(value, "__name__", type(value).__name__)


def _shown(value: object) -> str:
    return value if isinstance(value, str) else spell(value)
