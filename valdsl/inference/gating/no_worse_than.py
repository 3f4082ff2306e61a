"""The gate on the one-sided bound of a difference."""

from attrs import field, frozen

from valdsl.inference.comparing import Comparisons, Test
from valdsl.inference.comparing.test import METRIC
from valdsl.inference.gating.gate import Relation
from valdsl.inference.methods import Method
from valdsl.inference.scores import Scores
from valdsl.inference.setting import Setting
from valdsl.metrics import Metric
from valdsl.terms import argument
from valdsl.terms.kinds import NON_NEGATIVE


@frozen(kw_only=True)
class NoWorseThan(Relation):
    """The first model must be shown to fall short of the second by no more than a margin."""

    name = "no_worse_than"
    margin: float = field(
        default=0.005, metadata=argument(NON_NEGATIVE, "The shortfall to accept, in the metric's units")
    )
    metric: Metric | None = field(default=None, metadata=argument(METRIC, "The compared one unless given"))

    def _judge(
        self, scores: Scores, setting: Setting, method: Method, test: Test, comparisons: Comparisons | None
    ) -> tuple[bool, str]:
        metric, level, difference = scores.metric, 1 - test.alpha, method.difference(scores)
        interval = difference.interval(level, "greater" if metric.maximise else "less")
        if interval is None:
            return False, f"The difference has no bound: {difference.withheld or 'it has no variance'}."
        shortfall = -interval[0] if metric.maximise else interval[1]
        opening = f"With {100 * level:g}% confidence, `{self.first}`"
        if shortfall <= 0:
            return True, f"{opening} is at least as good as `{self.second}` in {metric}."
        if shortfall <= self.margin:
            return True, (
                f"{opening} is at most {shortfall:.3g} worse than `{self.second}` in {metric}, "
                f"within the margin of {self.margin:g}."
            )
        seen = metric.sign * float(scores.estimates[1] - scores.estimates[0])
        remedy = (
            " The scores themselves are within it, so more data may settle this."
            if seen <= self.margin
            else ""
        )
        return False, (
            f"`{self.first}` may be up to {shortfall:.3g} worse than `{self.second}` in {metric} "
            f"(at {100 * level:g}% confidence), beyond the margin of {self.margin:g}.{remedy}"
        )
