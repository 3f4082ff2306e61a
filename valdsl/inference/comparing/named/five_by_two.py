"""The tests for five repeats of two folds."""

from attrs import frozen

from valdsl import stats
from valdsl.inference.comparing.checks import BARE
from valdsl.inference.comparing.finding import Finding, Pair, mean_gap
from valdsl.inference.comparing.named.on_splits import SplitTest
from valdsl.inference.setting import Setting


class T5x2cv(SplitTest):
    """The 5x2cv t-test."""

    name = "t_5x2cv"
    reference = "Dietterich (1998)"

    def mismatch(self, setting: Setting) -> tuple[str, str] | None:
        shape = setting.shape
        # Given splits have no shape until they are read.
        unread = shape.kind == "kfold" and shape.splits is None and not shape.pooled
        if unread or (shape.kind, shape.splits, shape.repeats) == ("kfold", 10, 5):
            return None
        return (
            "needs five repeats of two folds, which the design does not make",
            f"use `five_by_two`, or {BARE}",
        )

    def dependence(self, setting: Setting) -> str | None:
        return "treats the five repeats as independent, though they split the same rows"

    def _on_splits(self, pair: Pair) -> Finding:
        first, second = pair.scores.per_split.reshape(2, 5, 2)
        outcome = stats.t_5x2cv(first, second, alternative=self.alternative)
        return Finding(self.name, outcome, outcome.statistic or 0.0)


@frozen(kw_only=True)
class F5x2cv(T5x2cv):
    """The combined 5x2cv F-test."""

    name = "f_5x2cv"
    reference = "Alpaydin (1999)"

    def __attrs_post_init__(self) -> None:
        self._require_two_sides("write `t_5x2cv`, or a bare `compare`, for a one-sided test")

    def _on_splits(self, pair: Pair) -> Finding:
        first, second = pair.scores.per_split.reshape(2, 5, 2)
        return Finding(self.name, stats.f_5x2cv(first, second), mean_gap(first, second))
