"""Errors, warnings and notes as data."""

from valdsl.diagnostics.diagnostic import Collector, Diagnostic, ValdslError, error
from valdsl.diagnostics.source import Source, Span
from valdsl.diagnostics.wording import counted, did_you_mean, listed

__all__ = [
    "Collector",
    "Diagnostic",
    "Source",
    "Span",
    "ValdslError",
    "counted",
    "did_you_mean",
    "error",
    "listed",
]
