"""What can be found wrong with a plan before there is any data."""

from collections.abc import Iterator
from functools import cache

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
from valdsl.metrics import METRICS
from valdsl.models.traits import is_blind_selector
from valdsl.terms import arguments_of


def check_plan(plan: Plan) -> Iterator[Diagnostic]:
    """The data may bring more to light, so binding checks the stages again."""
    splits = 1
    for design in plan.designs:
        splits *= design.shape.splits or 1
        plan.limits.check("splits", splits, "the plan has {} splits", design.at())
    first = plan.metrics[0] if plan.metrics else None
    for test in plan.tests:
        metric = test.metric_for(first) if first else test.metric
        yield from test.check(Setting(shape=plan.design.shape, metric=metric, data_sets=len(plan.data) or 1))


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
    for meaning, terms in registries.items():
        meanings |= dict.fromkeys(terms, meaning)
        for argument in (each for term in terms.values() for each in arguments_of(term)):
            words = dict.fromkeys(argument.kind.words, "word")
            meanings = words | ({argument.name: "flag"} if argument.is_flag else {}) | meanings
    return meanings
