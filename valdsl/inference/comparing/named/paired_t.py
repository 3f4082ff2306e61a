"""Student's paired t-test."""

from valdsl import stats
from valdsl.arrays import Array
from valdsl.inference.comparing.finding import Finding, mean_gap
from valdsl.inference.comparing.named.on_splits import SplitTest


class PairedT(SplitTest):
    """The t-test of the differences per split or data set, with a check that they are normal."""

    name = "paired_t"
    reference = "Student (1908)"
    spans_data_sets = True

    def on_scores(self, first: Array, second: Array) -> Finding:
        outcome = stats.paired_t(first, second, alternative=self.alternative)
        return Finding(self.name, outcome, mean_gap(first, second))
