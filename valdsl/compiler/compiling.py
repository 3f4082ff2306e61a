"""Gives each statement its meaning, and reports all their mistakes at once."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve

from valdsl.compiler.calls import shortened, term_of
from valdsl.compiler.checks import check_plan, check_prefilter, hidden_meanings
from valdsl.compiler.declarations import Declaration, declare
from valdsl.compiler.nested import Nested
from valdsl.compiler.pipelines import pipeline_space
from valdsl.compiler.plan import Plan
from valdsl.compiler.scope import Scope
from valdsl.compiler.sizes import check_sizes
from valdsl.compiler.stages import Stages
from valdsl.compiler.statements import Statements, folder_of
from valdsl.data.sources import BUILTIN_NAMES, SOURCES, DataSource, Table
from valdsl.designs import DESIGNS
from valdsl.diagnostics import Collector, Span, error
from valdsl.limits import DEFAULT_LIMITS, Limits
from valdsl.metrics import METRICS, Metric
from valdsl.syntax import nodes
from valdsl.terms.kinds import is_whole

SCHEMES = {**DESIGNS, Nested.name: Nested}


def compile_spec(
    spec: nodes.Spec, limits: Limits = DEFAULT_LIMITS, own_metrics: Iterable[Metric] = ()
) -> Plan:
    problems = Collector()
    statements = Statements(spec, limits, problems)
    scope = Scope(statements.all(nodes.Let), limits, own_metrics)
    with problems.catching():
        scope.check_expansion(_expressions(statements.all(nodes.Node)))
    problems.add(hidden_meanings(scope))
    problems.stop_on_errors()

    fields: dict[str, Any] = {
        "limits": limits,
        "lets": {name: let.name.span for name, let in scope.lets.items()},
    }
    if seed := statements.one(nodes.Seed):
        with problems.catching(seed.value.span):
            fields["seed"] = checked_seed(scope.value(seed.value))
    fields["data"] = _data(statements.all(nodes.Data), scope, problems)
    if prefilter := statements.one(nodes.Prefilter):
        with problems.catching(prefilter.step.span):
            fields |= {
                "prefilter": pipeline_space(prefilter.step, scope),
                "prefilter_span": prefilter.step.span,
            }
            check_prefilter(fields["prefilter"])
    if metrics := statements.one(nodes.Metrics):
        fields["metrics"] = metrics_of(metrics.metrics, scope, problems)
    fields |= _protocol(statements.one(nodes.Protocol), spec, scope, problems)
    models = _models(statements.all(nodes.Model), fields, scope, problems)
    problems.found.sort(key=lambda each: (each.span.source.name, each.span.start) if each.span else ("", 0))
    problems.stop_on_errors()

    plan = Plan(models=tuple(models), **fields)
    problems.add(check_plan(plan))
    problems.stop_on_errors()
    return evolve(plan, diagnostics=tuple(problems.found))


def checked_seed(seed: Any) -> int:
    if not (is_whole(seed, 0) and seed < 2**32):
        raise error("bad-argument", f"a seed is a whole number from 0 to {2**32 - 1}, not `{str(seed)[:40]}`")
    return int(seed)


def metrics_of(
    written: tuple[nodes.Expression, ...], scope: Scope, problems: Collector
) -> tuple[Metric, ...]:
    metrics: list[Metric] = []
    for each in written:
        node = scope.resolve(each)
        for item in node.items if isinstance(node, nodes.List) and node.items else [node]:
            with problems.catching(item.span):
                if (metric := term_of(item, METRICS, "metric", scope)) in metrics:
                    raise error(
                        "bad-argument", f"`{shortened(item.span)}` is listed twice", "keep one of them"
                    )
                metrics.append(metric)
    return tuple(metrics)


def _data(statements: list[nodes.Data], scope: Scope, problems: Collector) -> dict[str, DataSource]:
    sources = {}
    for statement in statements:
        with problems.catching(statement.span):
            if len(statements) > 1 and not statement.name:
                raise error(
                    "bad-argument", "each of several data sets needs a name", "write `data NAME = ...`"
                )
            node = scope.resolve(statement.source)
            is_builtin = isinstance(node, nodes.Name) and node.text in BUILTIN_NAMES
            if is_builtin or isinstance(node, nodes.Literal):
                form = "builtin({})" if is_builtin else "table({}, target=COLUMN)"
                hint = f"write `{form.format(shortened(node.span))}`"
                raise error("bad-argument", "`data` takes a `table` or a `builtin`", hint, node.span)
            source = term_of(node, SOURCES, "source of data", scope)
            if isinstance(source, Table):
                source = evolve(source, folder=folder_of(source.at("path") or node.span).absolute())
            sources[statement.name.text if statement.name else ""] = source
    return sources


def _protocol(
    protocol: nodes.Protocol | None, spec: nodes.Spec, scope: Scope, problems: Collector
) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    stages = Stages(scope)
    end = len(spec.source.text.rstrip())
    with problems.catching(protocol.design.span if protocol else Span(spec.source, end, end)):
        if protocol is None:
            raise error("bad-argument", "the spec has no plan", "add a line such as `kfold(10) then compare`")
        fields["scheme"] = term_of(protocol.design, SCHEMES, "design", scope)
    for stage in protocol.stages if protocol else ():
        with problems.catching(stage.span):
            stages.add(stage)
    return fields | {
        "tests": tuple(stages.tests),
        "rule": stages.rule,
        "refit": stages.refit,
        "gates": tuple(stages.gates),
    }


def _models(
    statements: list[nodes.Model], fields: dict[str, Any], scope: Scope, problems: Collector
) -> list[Declaration]:
    """Building a step is what checks its arguments. All are counted before any is built."""
    scheme, models = fields.get("scheme"), list[Declaration]()
    sample = scheme.sample if isinstance(scheme, Nested) else None if scheme else 1
    scope.models = {statement.name.text for statement in statements if statement.steps}
    with problems.catching():
        if scheme:
            check_sizes(statements, scheme, fields["tests"], scope)
        for statement in statements:
            with problems.catching(statement.span):
                if not statement.name.text.strip():
                    raise error("bad-argument", "a model's name cannot be empty", "give it one")
                models.append(model := declare(statement, scope))
                if model.space:
                    model.points(sample, fields.get("seed", 0), scope.limits)
    return models


def _expressions(statements: list[nodes.Node]) -> Iterator[nodes.Expression]:
    for statement in statements:
        match statement:
            case nodes.Metrics():
                yield from statement.metrics
            case nodes.Protocol():
                yield statement.design
                yield from _expressions(list(statement.stages))
            case nodes.Stage():
                yield from filter(None, (statement.head, statement.subject))
            case nodes.RequireScore():
                yield from (statement.metric, statement.bound)
            case nodes.RequireRelation():
                yield from (argument.value for argument in statement.arguments)
            case (
                nodes.Seed(value=value)
                | nodes.Let(value=value)
                | nodes.Data(source=value)
                | nodes.Prefilter(step=value)
            ):
                yield value
            case nodes.Model() if statement.steps:
                yield statement.steps
