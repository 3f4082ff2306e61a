"""What every gate has in common."""

from collections.abc import Sequence
from typing import Any

from attrs import asdict, evolve, frozen

from valdsl.diagnostics import Diagnostic
from valdsl.inference.comparing import Comparisons, DefaultTest, Test
from valdsl.inference.comparing.checks import unknown_row
from valdsl.inference.methods import Method, default_method
from valdsl.inference.scores import Scores
from valdsl.inference.setting import Setting
from valdsl.metrics import Metric
from valdsl.terms import Term, spell


@frozen
class GateOutcome:
    gate: str
    passed: bool
    explanation: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@frozen(kw_only=True)
class Gate(Term):
    # None stands for the metric that is compared.
    metric: Metric | None = None

    @property
    def rows(self) -> dict[str, str]:
        """The rows of the result that it names, by field."""
        raise NotImplementedError

    def check(self, setting: Setting, test: Test | None) -> list[Diagnostic]:
        found = (unknown_row(name, setting.names, self.at(field)) for field, name in self.rows.items())
        if unknown := [each for each in found if each]:
            return unknown
        test = test or DefaultTest()
        if setting.data_sets > 1:
            test, setting = test.within_data_set(), evolve(setting, data_sets=1)
        compared = test.metric_for(setting.metric) if setting.metric else test.metric
        if obstacle := self._obstacle(evolve(setting, metric=self.metric or compared), test):
            return [
                Diagnostic("test-mismatch", f"`{self}` can never pass: {obstacle[0]}", obstacle[1], self.at())
            ]
        return []

    def judge(
        self,
        names: Sequence[str],
        scores: Scores,
        setting: Setting,
        method: Method,
        test: Test | None,
        comparisons: Comparisons | None,
    ) -> GateOutcome:
        """`names` are the rows that did not fail, and `scores` are theirs on the gate's metric."""
        if failed := [name for name in self.rows.values() if name not in names]:
            return GateOutcome(str(self), False, f"`{failed[0]}` failed, so it has no score.")
        own = scores.of_candidates([names.index(name) for name in self.rows.values()])
        return GateOutcome(str(self), *self._judge(own, setting, method, test or DefaultTest(), comparisons))

    def _obstacle(self, setting: Setting, test: Test) -> tuple[str, str] | None:
        """Why it can never pass, and a hint."""
        raise NotImplementedError

    def _judge(
        self, scores: Scores, setting: Setting, method: Method, test: Test, comparisons: Comparisons | None
    ) -> tuple[bool, str]:
        """Whether it passes and why, from the scores of its own rows."""
        raise NotImplementedError


@frozen(kw_only=True)
class Relation(Gate):
    """`require first RELATION second(arguments)`."""

    first: str
    second: str

    @property
    def rows(self) -> dict[str, str]:
        return {"first": self.first, "second": self.second}

    def __str__(self) -> str:
        arguments = Term.__str__(self).removeprefix(self.name)
        return f"require {spell(self.first)} {self.name} {spell(self.second)}{arguments}"

    def _obstacle(self, setting: Setting, test: Test) -> tuple[str, str] | None:
        if self.first == self.second:
            return f"it sets `{self.first}` against itself", "name two different models"
        if reason := default_method(setting).withheld:
            return reason, "use `kfold`, or `rolling` for rows in time order"
        return None
