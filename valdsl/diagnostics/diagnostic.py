"""A diagnostic, the exception that carries several, and a way to gather them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from attrs import define, evolve, field, frozen

from valdsl.diagnostics.codes import CODES, Severity
from valdsl.diagnostics.render import render
from valdsl.diagnostics.source import Span

# Nobody reads more, and each hint costs a search for the nearest spelling.
_MOST_AT_ONCE = 50


@frozen
class Diagnostic:
    """What is wrong (`message`, with the numbers involved), where, and what to write instead (`hint`)."""

    code: str
    message: str
    hint: str | None = None
    span: Span | None = None
    severity: Severity = field(kw_only=True)

    @severity.default
    def _usual_severity(self) -> Severity:
        return CODES[self.code].severity

    def to_dict(self) -> dict[str, Any]:
        span = self.span
        return {
            "code": self.code,
            "severity": self.severity,
            "message": self.message,
            "hint": self.hint,
            "file": span.source.name if span and span.source.path else None,
            "line": span.line if span else None,
            "column": span.column if span else None,
        }

    def __str__(self) -> str:
        return render(f"{self.severity}[{self.code}]", self.message, self.span, self.hint)


class ValdslError(Exception):
    """A spec, its data or its models cannot be run. `diagnostics` says why."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


def error(code: str, message: str, hint: str | None = None, span: Span | None = None) -> ValdslError:
    return ValdslError(Diagnostic(code, message, hint, span))


@define
class Collector:
    """Gathers diagnostics, so that one pass reports every mistake."""

    found: list[Diagnostic] = field(factory=list)

    def add(self, diagnostics: Iterable[Diagnostic], span: Span | None = None) -> None:
        """Keep each diagnostic once, giving `span` to those that have no place yet."""
        for diagnostic in diagnostics:
            placed = diagnostic if diagnostic.span else evolve(diagnostic, span=span)
            if placed not in self.found:
                self.found.append(placed)

    @contextmanager
    def catching(self, span: Span | None = None) -> Iterator[None]:
        try:
            yield
        except ValdslError as problem:
            self.add(problem.diagnostics, span)
            if len(self.found) >= _MOST_AT_ONCE:
                self.stop_on_errors()

    def stop_on_errors(self) -> None:
        if any(diagnostic.severity == "error" for diagnostic in self.found):
            raise ValdslError(*self.found)
