"""The limits that arithmetic on the text can settle, before any step is looked up or built."""

import math
from collections.abc import Sequence

from valdsl.compiler.calls import term_of
from valdsl.compiler.nested import Nested
from valdsl.compiler.scope import Scope, children
from valdsl.compiler.sequences import SEQUENCES, Series
from valdsl.designs import Design
from valdsl.diagnostics import ValdslError
from valdsl.inference.comparing import Test
from valdsl.syntax import nodes


def check_sizes(
    models: Sequence[nodes.Model], scheme: Design | Nested, tests: Sequence[Test], scope: Scope
) -> None:
    """Each count is a lower bound: the data and the caller's models can only add to it."""
    check, nested = scope.limits.check, scheme if isinstance(scheme, Nested) else None
    sample, counts, total = nested and nested.sample, [], 0
    for model in models:
        counts.append(min(_count(model.steps, scope, sample or 1), sample or math.inf) if model.steps else 1)
        check("candidates", total := total + int(counts[-1]), "the plan has {} candidates", model.span)
    designs = [scheme.outer, scheme.inner] if isinstance(scheme, Nested) else [scheme]
    outer, *inner = (design.shape.splits or 1 for design in designs)
    check("splits", outer, "the plan has {} splits", designs[0].at())
    check("splits", outer * math.prod(inner), "the plan has {} inner splits", scheme.at())
    rows = len(models) if nested else total
    inner_fits = sum(inner) * sum(int(count) for count in counts if count > 1)
    check("fits", outer * (rows + inner_fits), "the plan needs {} fits", scheme.at())
    for test in tests:
        check("pairs", test.pair_count(rows), "the plan compares {} pairs of models", test.at())


def _count(node: nodes.Expression, scope: Scope, draws: int) -> int:
    node = scope.resolve(node)
    if isinstance(node, nodes.Call) and node.name.text in SEQUENCES:
        try:
            term = term_of(node, SEQUENCES, "choice", scope)
        except ValdslError:  # reported with the model's other mistakes
            return 1
        return term.size if isinstance(term, Series) else draws
    counts = (_count(child, scope, draws) for child in children(node))
    return sum(counts) if isinstance(node, nodes.Choice) else math.prod(counts)
