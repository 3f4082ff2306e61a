"""Tests of which model is ahead more often."""

from valdsl import stats
from valdsl.arrays import Array
from valdsl.inference.comparing.finding import Finding
from valdsl.inference.comparing.named.on_splits import SplitTest


class Wilcoxon(SplitTest):
    """The signed-rank test of the differences per split or data set."""

    name = "wilcoxon"
    reference = "Wilcoxon (1945)"
    spans_data_sets = True

    def smallest_p(self, scores: int, pairs: int) -> float:
        return self.all_one_way(scores, pairs)

    def on_scores(self, first: Array, second: Array) -> Finding:
        outcome = stats.wilcoxon(first, second, alternative=self.alternative)
        return Finding(Wilcoxon.name, outcome, outcome.details["above"] - outcome.details["below"])


class Sign(Wilcoxon):
    """The test of wins against losses, per split or data set."""

    name = "sign"
    reference = "Dixon and Mood (1946)"

    def on_scores(self, first: Array, second: Array) -> Finding:
        outcome = stats.sign(first, second, alternative=self.alternative)
        return Finding(self.name, outcome, outcome.details["above"] - outcome.details["below"])
