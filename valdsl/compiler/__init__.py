"""From a syntax tree to a checked, immutable plan."""

from valdsl.compiler.compiling import compile_spec
from valdsl.compiler.plan import Plan

__all__ = ["Plan", "compile_spec"]
