"""What comparing models gives."""

import math
from collections.abc import Mapping
from typing import Any, Literal

from attrs import asdict, field, frozen

from valdsl.diagnostics import Diagnostic

Verdict = Literal["different", "equivalent", "inconclusive"]


def strict(value: Any) -> Any:
    """Plain JSON, with `null` for what is not a finite number."""
    if isinstance(value, Mapping):
        return {key: strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [strict(item) for item in value]
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    return value


@frozen
class Confirmation:
    """The answer of the test that suits the design."""

    test: str
    p_value: float | None
    p_adjusted: float | None


@frozen(kw_only=True)
class Comparison:
    """`difference` is first minus second. Its `interval` has the level 1 - alpha, for this pair alone."""

    test: str
    metric: str
    models: tuple[str, str]
    difference: float
    interval: tuple[float, float] | None
    statistic: float | None
    p_value: float | None
    p_adjusted: float | None
    significant: bool
    confirmation: Confirmation | None
    verdict: Verdict
    winner: str | None
    alpha: float
    alternative: str
    adjust: str
    details: Mapping[str, Any] = field(factory=dict)
    explanation: str = ""

    def to_dict(self) -> dict[str, Any]:
        return dict(strict(asdict(self)))


@frozen(kw_only=True)
class Omnibus:
    """One test of whether any of the models differ."""

    test: str
    metric: str
    statistic: float | None
    p_value: float | None
    significant: bool
    details: Mapping[str, Any] = field(factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return dict(strict(asdict(self)))


@frozen
class Comparisons:
    pairs: tuple[Comparison, ...] = ()
    omnibus: Omnibus | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def between(self, first: str, second: str) -> Comparison | None:
        return next((pair for pair in self.pairs if set(pair.models) == {first, second}), None)
