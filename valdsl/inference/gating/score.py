"""The gate on an estimate."""

import math
import operator

from attrs import frozen

from valdsl.inference.comparing import Comparisons, Test
from valdsl.inference.gating.gate import Gate
from valdsl.inference.methods import Method
from valdsl.inference.scores import Scores
from valdsl.inference.setting import Setting
from valdsl.metrics import Metric
from valdsl.stats.rounding import TOLERANCE
from valdsl.terms import spell

_OPERATORS = {
    ">=": (operator.ge, "at least"),
    ">": (operator.gt, "above"),
    "<=": (operator.le, "at most"),
    "<": (operator.lt, "below"),
}


@frozen(kw_only=True)
class ScoreGate(Gate):
    """A model's estimate must meet a bound."""

    name = "require"
    model: str
    metric: Metric
    operator: str
    bound: float

    @property
    def rows(self) -> dict[str, str]:
        return {"model": self.model}

    def __str__(self) -> str:
        bound = repr(float(self.bound)).removesuffix(".0")
        return f"require {spell(self.model)}.{self.metric} {self.operator} {bound}"

    def _holds(self, score: float) -> bool:
        """A mean of folds that is 0.9 but for rounding is 0.9."""
        rounded = self.bound if math.isclose(score, self.bound, rel_tol=TOLERANCE) else score
        return bool(_OPERATORS[self.operator][0](rounded, self.bound))

    def _obstacle(self, setting: Setting, test: Test) -> tuple[str, str] | None:
        low, high = self.metric.limits
        if self._holds(low) or self._holds(high):
            return None
        in_percent = high == 1 and 1 < self.bound <= 100
        hint = (
            f"write `{self.bound / 100:g}` or `{self.bound:g}%`"
            if in_percent
            else "take a bound in that range"
        )
        return f"`{self.metric}` lies between {low:g} and {high:g}", hint

    def _judge(
        self, scores: Scores, setting: Setting, method: Method, test: Test, comparisons: Comparisons | None
    ) -> tuple[bool, str]:
        score, subject = float(scores.estimates[0]), f"The {self.metric} of `{self.model}`"
        if math.isnan(score):
            return False, f"{subject} is undefined."
        passed = self._holds(score)
        # Enough digits that a near miss does not read as the bound itself.
        shown = next(text for n in range(4, 18) if self._holds(float(text := f"{score:.{n}g}")) == passed)
        relation = f"{'' if passed else 'not '}{_OPERATORS[self.operator][1]}"
        return passed, f"{subject} is {shown}, which is {relation} {self.bound:.12g}."
