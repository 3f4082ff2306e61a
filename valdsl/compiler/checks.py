"""What can be found wrong with a plan before there is any data."""

from collections.abc import Iterator, Sequence
from functools import cache

from attrs import evolve

from valdsl.compiler.nested import SEARCHES, Nested
from valdsl.compiler.plan import Plan
from valdsl.compiler.scope import Scope
from valdsl.compiler.sequences import SEQUENCES
from valdsl.compiler.spaces import Space
from valdsl.compiler.steps import is_step
from valdsl.data.sources import SOURCES
from valdsl.designs import DESIGNS
from valdsl.diagnostics import Diagnostic, error
from valdsl.inference.comparing import TESTS
from valdsl.inference.selecting import RULES
from valdsl.inference.setting import Setting
from valdsl.metrics import METRICS, Metric, RowMetric
from valdsl.metrics.ranking import RankingMetric
from valdsl.models.conversion import SCORE_FUNCTIONS
from valdsl.models.traits import is_blind_selector
from valdsl.terms import arguments_of


def check_plan(plan: Plan, names: tuple[str, ...] | None = None) -> Iterator[Diagnostic]:
    """The data may bring more to light, so binding checks these again. `names` are the result's rows."""
    yield from optimistic_designs(plan)
    yield from metrics_against_designs(plan, plan.metrics)
    tasks = {metric.task: metric for metric in reversed(plan.metrics) if metric.task}
    if len(tasks) > 1:
        message = f"`{tasks['classification']}` scores classes, but `{tasks['regression']}` scores numbers"
        yield Diagnostic("metric-undefined", message, "keep those that suit the target", plan.metrics[0].at())
    first, lead = next(iter(plan.metrics), None), next(iter(plan.tests), None)
    setting = Setting(shape=plan.design.shape, metric=first, names=names, data_sets=len(plan.data) or 1)
    for test in plan.tests:
        yield from test.check(setting)
    for gate in plan.gates:
        yield from gate.check(setting, lead)


def optimistic_designs(plan: Plan) -> Iterator[Diagnostic]:
    for design in plan.designs:
        if design.shape.kind == "resubstitution" or design.shape.estimator == "naive":
            message = f"`{design}` scores models on rows that they were fitted on, which rewards memorising"
            yield Diagnostic("optimistic-estimate", message, "use `kfold(10)` or `bootstrap`", design.at())


def metrics_against_designs(plan: Plan, metrics: Sequence[Metric]) -> Iterator[Diagnostic]:
    """Only the first metric is taken on inner splits."""
    for design, taken in zip(plan.designs, (metrics, metrics[:1]), strict=False):
        for metric in taken:
            if design.shape.needs_row_loss and not isinstance(metric, RowMetric):
                message = f"`{design}` needs a loss for each row, and `{metric}` has none"
                hint = "use `estimator=optimism` or `estimator=oob`, which take any metric"
                yield Diagnostic("metric-undefined", message, hint, design.at("estimator"))
            elif design.shape.kind == "loo" and isinstance(metric, RankingMetric) and not metric.pooled:
                message = f"`{metric}` ranks the rows of a test set, and `loo` tests one row at a time"
                hint = (
                    f"use `kfold(10, stratified)`; `{evolve(metric, pooled=True)}` ranks all predictions "
                    "together, but is too low for a weak model"
                )
                yield Diagnostic("metric-undefined", message, hint, design.at())


def check_prefilter(space: Space) -> None:
    if space.size != 1:
        hint = "move the step into the model, where `nested` can tune it"
        raise error("bad-argument", "a `prefilter` cannot have choices", hint)
    for step in space.at(0).value:
        if not is_blind_selector(step):
            raise error(
                "target-leak",
                f"`{type(step).__name__}` would learn from the test rows: a `prefilter` sees them all",
                f"put it into the pipeline, as in `model m = {space} | ...`; a `prefilter` can be "
                "`VarianceThreshold`, `TopVariance` or `Keep`",
            )


def hidden_meanings(scope: Scope) -> Iterator[Diagnostic]:
    for name, let in scope.lets.items():
        is_metric = name in scope.metrics
        if meaning := _meanings().get(name) or ("metric" if is_metric else is_step(name) and "step"):
            message = f"`let {name}` would hide the {meaning} `{name}`"
            yield Diagnostic(
                "bad-argument", message, f"give it another name, such as `my_{name}`", let.name.span
            )


@cache
def _meanings() -> dict[str, str]:
    registries = {
        "design": {**DESIGNS, Nested.name: Nested},
        "test": TESTS,
        "rule": RULES,
        "metric": METRICS,
        "search": SEARCHES,
        "choice": SEQUENCES,
        "source of data": SOURCES,
    }
    meanings = {"passthrough": "step"} | dict.fromkeys(
        ("true", "false", "none", "True", "False", "None", "inf"), "value"
    )
    meanings |= dict.fromkeys(SCORE_FUNCTIONS, "score function")
    for meaning, terms in registries.items():
        meanings |= dict.fromkeys(terms, meaning)
        for argument in (each for term in terms.values() for each in arguments_of(term)):
            words = dict.fromkeys(argument.kind.words, "word")
            meanings = words | ({argument.name: "flag"} if argument.is_flag else {}) | meanings
    return meanings
