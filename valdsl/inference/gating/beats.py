"""The gate on a verdict."""

from attrs import frozen

from valdsl.inference.comparing import Comparisons, Test, compare
from valdsl.inference.comparing.checks import unreachable
from valdsl.inference.gating.gate import Relation
from valdsl.inference.methods import Method
from valdsl.inference.scores import Scores
from valdsl.inference.setting import Setting


@frozen(kw_only=True)
class Beats(Relation):
    """The verdict must be that the first model is better."""

    name = "beats"

    def _obstacle(self, setting: Setting, test: Test) -> tuple[str, str] | None:
        if obstacle := super()._obstacle(setting, test):
            return obstacle
        if test.baseline not in (None, self.first, self.second):
            return f"models are compared only with the baseline `{test.baseline}`", "leave out `baseline`"
        if setting.shape.splits != 1 and (found := unreachable(test, setting, setting.shape.splits, "split")):
            return found.message, found.hint or ""
        needed = self._side(setting, test)
        if needed and test.alternative not in ("two-sided", needed):
            return (
                f"with `alternative={test.alternative}`, only `{self.second}` can win this pair",
                f"write `alternative={needed}`, or leave it out",
            )
        return None

    def _side(self, setting: Setting, test: Test) -> str | None:
        """The one-sided test under which the first model can win, if that is known yet."""
        if setting.metric is None:
            return None
        if test.baseline is not None:
            leads = test.baseline == self.second
        elif setting.names is not None:
            leads = setting.names.index(self.first) < setting.names.index(self.second)
        else:
            return None
        return "greater" if leads == setting.metric.maximise else "less"

    def _judge(
        self, scores: Scores, setting: Setting, method: Method, test: Test, comparisons: Comparisons | None
    ) -> tuple[bool, str]:
        comparisons = comparisons or compare(test, [self.first, self.second], scores, setting, method)
        if pair := comparisons.between(self.first, self.second):
            return pair.winner == self.first, pair.explanation
        return False, f"`{self.first}` and `{self.second}` were not compared."
