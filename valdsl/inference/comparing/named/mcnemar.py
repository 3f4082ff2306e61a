"""Tests of the rows on which classifiers disagree."""

from attrs import field, frozen

from valdsl import stats
from valdsl.arrays import Array
from valdsl.inference.comparing.finding import Finding
from valdsl.inference.comparing.named.on_rows import TESTED_TWICE, RowTest, is_tested_twice
from valdsl.inference.scores import Scores
from valdsl.metrics import Metric, Predictions
from valdsl.metrics.labels import Accuracy
from valdsl.metrics.metric import present
from valdsl.stats.counts import agreement
from valdsl.terms import argument
from valdsl.terms.kinds import BOOLEAN

_MIRRORED = {"greater": "less", "less": "greater", "two-sided": "two-sided"}


@frozen(kw_only=True)
class McNemar(RowTest):
    """The test of two classifiers' accuracy on one test set."""

    name = "mcnemar"
    reference = "McNemar (1947)"
    implies = Accuracy

    exact: bool = field(default=True, metadata=argument(BOOLEAN, "With false, the chi-square approximation"))

    def _on_rows(self, metric: Metric, view: Predictions) -> Finding:
        table = agreement(*_correct(view))
        # The table counts right answers, which lower `error_rate`.
        alternative = self.alternative if metric.maximise else _MIRRORED[self.alternative]
        outcome = stats.mcnemar(table, exact=self.exact, alternative=alternative)
        return Finding(McNemar.name, outcome, metric.sign * float(table[0, 1] - table[1, 0]))


class CochranQ(McNemar):
    """The test of several classifiers' accuracy on one test set, then McNemar's for each pair."""

    name = "cochran_q"
    reference = "Cochran (1950)"

    def omnibus(self, scores: Scores) -> stats.Outcome:
        assert scores.evidence is not None
        view = scores.metric.view(scores.evidence.tested)
        if is_tested_twice(view):
            return stats.Outcome(None, None, withheld=TESTED_TWICE)
        if len(view.rows) < 2:
            return stats.Outcome(None, None, withheld="only one row was tested")
        return stats.cochran_q(_correct(view).T)


def _correct(view: Predictions) -> Array:
    correct: Array = present(view.value) == view.truth
    return correct
