"""What follows `then`."""

from typing import Any

from attrs import define, field

from valdsl.compiler.calls import make_term, parts_of, shortened, term_of
from valdsl.compiler.scope import Scope
from valdsl.diagnostics import did_you_mean, error
from valdsl.inference.comparing import TESTS, DefaultTest, Test
from valdsl.inference.gating import RELATIONS, Gate, ScoreGate
from valdsl.inference.selecting import RULES, Best, Rule
from valdsl.metrics import METRICS
from valdsl.syntax import nodes
from valdsl.terms import Place
from valdsl.terms.kinds import is_number

STAGES = ("compare", "select", "refit", "require")


@define
class Stages:
    scope: Scope
    tests: list[Test] = field(factory=list)
    rule: Rule | None = None
    refit: bool = False
    gates: list[Gate] = field(factory=list)

    def add(self, stage: nodes.Stage | nodes.RequireScore | nodes.RequireRelation) -> None:
        if isinstance(stage, nodes.RequireScore):
            self.gates.append(self._score_gate(stage))
        elif isinstance(stage, nodes.RequireRelation):
            relation = nodes.Call(stage.relation, stage.arguments, span=stage.span)
            names = {"first": stage.first.text, "second": stage.second.text}
            self.gates.append(term_of(relation, RELATIONS, "gate", self.scope, **names))
        else:
            name, arguments = parts_of(stage.head, "stage")
            if name.text not in STAGES:
                raise error(
                    "unknown-name", f"there is no stage `{name.text}`", _stage_hint(name.text), name.span
                )
            getattr(self, f"_{name.text}")(stage, arguments)

    def _compare(self, stage: nodes.Stage, arguments: tuple[nodes.Argument, ...]) -> None:
        unnamed = [each.value for each in arguments if not each.keyword]
        if stage.subject is None and unnamed and unnamed[0].span.text.partition("(")[0] in TESTS:
            hint = f"write `compare {shortened(unnamed[0].span)}`"
            raise error("bad-argument", "a test follows `compare` without brackets", hint, unnamed[0].span)
        if stage.subject is None:
            test = make_term(DefaultTest, arguments, stage.span, self.scope)
        else:
            subject = self.scope.resolve(stage.subject)
            name, own = parts_of(subject, "test")
            test = term_of(nodes.Call(name, own + arguments, span=subject.span), TESTS, "test", self.scope)
        if test in self.tests:
            raise error("bad-argument", "this comparison is made twice", "keep one of them", stage.span)
        self.tests.append(test)

    def _select(self, stage: nodes.Stage, arguments: tuple[nodes.Argument, ...]) -> None:
        if self.rule or arguments:
            message = "`select` takes a rule, not arguments" if arguments else "`select` is set twice"
            raise error("bad-argument", message, "write it once, as in `select one_se`", stage.span)
        subject = stage.subject
        self.rule = term_of(subject, RULES, "rule", self.scope) if subject else Best(place=Place(stage.span))

    def _refit(self, stage: nodes.Stage, arguments: tuple[nodes.Argument, ...]) -> None:
        if arguments or stage.subject:
            raise error(
                "bad-argument", "`refit` takes no arguments", "choose with `select` before it", stage.span
            )
        self.refit = True

    def _score_gate(self, stage: nodes.RequireScore) -> Gate:
        metric = term_of(stage.metric, METRICS, "metric", self.scope)
        bound: Any = self.scope.value(stage.bound)
        if not is_number(bound):
            message = f"a gate's bound must be a number, not `{shortened(stage.bound.span)}`"
            raise error("bad-argument", message, None, stage.bound.span)
        place = Place(
            stage.span, {"model": stage.model.span, "metric": stage.metric.span, "bound": stage.bound.span}
        )
        return ScoreGate(
            model=stage.model.text, metric=metric, operator=stage.operator, bound=float(bound), place=place
        )


def _stage_hint(word: str) -> str | None:
    for stage, registry in (("compare", TESTS), ("select", RULES)):
        if word in registry:
            return f"did you mean `{stage} {word}`?"
    return did_you_mean(word, STAGES)
