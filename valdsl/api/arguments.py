"""The caller's models and metrics, in the forms that they may be passed."""

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import evolve

from valdsl.compiler import Plan
from valdsl.compiler.compiling import checked_seed, metrics_of
from valdsl.compiler.scope import Scope
from valdsl.diagnostics import Collector, error
from valdsl.metrics import METRICS, Metric, Output
from valdsl.metrics.custom import CUSTOM_METRICS, CustomMetric
from valdsl.metrics.predictions import OUTPUTS
from valdsl.models.parameters import steps_of
from valdsl.models.registry import register_model
from valdsl.models.tuning import as_tuned
from valdsl.syntax import parse_expression, source_of
from valdsl.terms import spell


def metric(
    function: Callable[..., float],
    *,
    name: str | None = None,
    needs: Output = "value",
    higher_is_better: bool | None = None,
) -> Metric:
    """A metric of your own, called as `function(y_true, y_pred)`.

    With `needs="proba"` or `"ranking"`, `y_pred` holds probabilities or scores: the positive class's,
    or a column for each of more than two. Unless told, valdsl finds its direction by trying it.
    """
    if needs not in OUTPUTS:
        raise error("bad-argument", f"a metric cannot need `{needs}`", "give `value`, `proba` or `ranking`")
    own_name = getattr(getattr(function, "func", function), "__name__", "<lambda>")
    name = name or ("metric" if own_name == "<lambda>" else own_name)
    return CustomMetric(function=function, name=name, output=needs, higher_is_better=higher_is_better)


def register(name: str, model: Any) -> None:
    """Name a model, a step, the result of `tune` or of `metric`, for use in specs."""
    if not (isinstance(name, str) and name):
        raise error("bad-argument", "`register` takes a name first", 'write `register("svm", SVC())`')
    if isinstance(model, CustomMetric):
        CUSTOM_METRICS[name] = _named(name, model)
    else:
        register_model(name, model)


def models_by_name(models: Any) -> dict[str, object]:
    """Models passed without names are called after their last step."""
    if models is None or isinstance(models, Mapping):
        return {str(name): model for name, model in (models or {}).items()}
    named: dict[str, object] = {}
    for model in models if isinstance(models, list | tuple) else [models]:
        stem = type([None, *steps_of(as_tuned(model).estimator)][-1]).__name__
        named[stem if stem not in named else f"{stem}_{len(named) + 1}"] = model
    return named


def passed_metrics(metrics: Any) -> list[str | CustomMetric]:
    """Each is the text of a metric, or the caller's own."""
    if isinstance(metrics, Mapping):
        return [_named(name, each) for name, each in metrics.items()]
    is_many = isinstance(metrics, Iterable) and not isinstance(metrics, str)
    found = metrics if is_many else [] if metrics is None else [metrics]
    passed = [each if isinstance(each, str) else _named(None, each) for each in found]
    names = [each.name for each in passed if not isinstance(each, str)]
    if again := next((name for name in names if names.count(name) > 1), None):
        hint = "name them, as in `metrics={'first': function, 'second': other}`"
        raise error("bad-argument", f"two of the metrics are called `{again}`", hint)
    return passed


def _named(name: str | None, function: Any) -> CustomMetric:
    if not isinstance(function, CustomMetric):
        if not callable(function) or type(function).__name__.endswith("Scorer"):
            hint = "pass a metric's name, or a function of `y_true` and `y_pred`; see `valdsl.metric`"
            raise error("bad-argument", f"a `{type(function).__name__}` is not a metric", hint)
        function = metric(function)
    if (name := name or function.name) in METRICS:
        hint = "give yours another name, as in `metrics={'mine': function}`"
        raise error("bad-argument", f"`{name}` is already the name of a metric", hint)
    named: CustomMetric = evolve(function, name=name)
    return named


def overridden(plan: Plan, seed: Any, metrics: Any) -> Plan:
    """The caller's seed and metrics take the place of the spec's."""
    if seed is not None:
        plan = evolve(plan, seed=checked_seed(operator.index(seed) if hasattr(seed, "__index__") else seed))
    if not (passed := passed_metrics(metrics)):
        return plan
    problems = Collector()
    scope = Scope((), plan.limits, [each for each in passed if not isinstance(each, str)])
    texts = [each if isinstance(each, str) else spell(each.name) for each in passed]
    found = metrics_of(
        tuple(parse_expression(source_of(text), plan.limits) for text in texts), scope, problems
    )
    problems.stop_on_errors()
    return evolve(plan, metrics=found)
