"""A small language for validating and comparing machine-learning models."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from valdsl.version import VERSION as __version__

if TYPE_CHECKING:
    from valdsl import plots, stats
    from valdsl.api.arguments import metric, register
    from valdsl.api.plan import Plan, compile, load, run
    from valdsl.api.result import Result
    from valdsl.api.splitter import splitter
    from valdsl.api.stored import load_result
    from valdsl.diagnostics import Diagnostic, ValdslError
    from valdsl.limits import Limits
    from valdsl.models.tuning import tune

__all__ = [
    "Diagnostic",
    "Limits",
    "Plan",
    "Result",
    "ValdslError",
    "__version__",
    "compile",
    "load",
    "load_result",
    "metric",
    "plots",
    "register",
    "run",
    "splitter",
    "stats",
    "tune",
]

# Each is imported on first use, so that `valdsl --help` need not wait for scikit-learn.
_HOMES = {
    "api.arguments": ("metric", "register"),
    "api.plan": ("Plan", "compile", "load", "run"),
    "api.result": ("Result",),
    "api.splitter": ("splitter",),
    "api.stored": ("load_result",),
    "diagnostics": ("Diagnostic", "ValdslError"),
    "limits": ("Limits",),
    "models.tuning": ("tune",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"valdsl.{module}"), name)
    if name in __all__:
        return import_module(f"valdsl.{name}")
    raise AttributeError(f"module 'valdsl' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
