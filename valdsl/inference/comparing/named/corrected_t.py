"""The corrected resampled t-test."""

from valdsl import stats
from valdsl.inference.comparing.finding import Finding, Pair, mean_gap
from valdsl.inference.comparing.named.on_splits import SplitTest
from valdsl.inference.estimate import is_pooled
from valdsl.inference.setting import Setting


class CorrectedT(SplitTest):
    """The t-test of the differences per split, widened for the overlap of the training sets."""

    name = "corrected_t"
    reference = "Nadeau and Bengio (2003)"

    def dependence(self, setting: Setting) -> str | None:
        shape = setting.shape
        if shape.kind == "rolling":
            return "treats the splits as drawn at random, though they follow one another in time"
        if shape.kind == "kfold" and shape.repeats == 1:
            return None
        if shape.kind == "loo":
            return "allows too little for the overlap of training sets that differ by one row"
        return "counts every split as new evidence, though they test the same rows again"

    def _on_splits(self, pair: Pair) -> Finding:
        first, second = pair.scores.per_split
        outcome = stats.corrected_t(first, second, *pair.sizes, alternative=self.alternative)
        return Finding(self.name, outcome, mean_gap(first, second))

    def confirm(self, pair: Pair, finding: Finding) -> Finding | None:
        # A pooled estimate is not the mean of the splits, and may even favour the other model.
        if is_pooled(pair.scores.metric, pair.scores.shape):
            return Finding.of_default(pair, self.alternative)
        return super().confirm(pair, finding)
