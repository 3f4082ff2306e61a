"""Choosing one row or candidate. A new rule is one class and one entry in `RULES`."""

from valdsl.inference.selecting.rules import AtLeast, Best, OneSe, Rule, Within
from valdsl.inference.selecting.selection import Selection, select
from valdsl.terms import registry

RULES: dict[str, type[Rule]] = registry(Best, OneSe, Within, AtLeast)

__all__ = ["RULES", "Best", "OneSe", "Rule", "Selection", "select"]
