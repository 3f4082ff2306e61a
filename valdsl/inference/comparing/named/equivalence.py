"""Two one-sided tests."""

import numpy as np
from attrs import evolve, field, frozen

from valdsl import stats
from valdsl.inference.comparing.comparison import Verdict
from valdsl.inference.comparing.finding import Finding, Pair
from valdsl.inference.comparing.test import Test
from valdsl.inference.estimate import is_mean_of_splits
from valdsl.terms import argument
from valdsl.terms.kinds import POSITIVE


@frozen(kw_only=True)
class Equivalence(Test):
    """The test of whether two models differ by less than a margin."""

    name = "equivalence"
    reference = "Schuirmann (1987)"
    claim = "equivalent"

    margin: float = field(
        default=0.01,
        metadata=argument(POSITIVE, "The smallest difference that matters, in the metric's units"),
    )

    def __attrs_post_init__(self) -> None:
        self._require_two_sides("for one side, write `require a no_worse_than b(margin=0.01)`")

    def find(self, pair: Pair) -> Finding:
        outcome = self._corrected(pair) or Finding.of_margin(pair.default, self.margin).outcome
        if pair.default.absent:
            outcome = stats.Outcome(0.0, 1.0)
        return Finding(
            self.name, evolve(outcome, details={"margin": self.margin, **outcome.details}), pair.gap
        )

    def _corrected(self, pair: Pair) -> stats.Outcome | None:
        """The textbook form, from the corrected t-test, where the design has scores for it."""
        scores = pair.scores
        first, second = scores.per_split
        if len(first) < 2 or not is_mean_of_splits(scores.metric, scores.shape):
            return None
        if not np.isfinite(scores.per_split).all():
            return None
        n_train, n_test = pair.sizes
        outcome = stats.equivalence(first, second, self.margin, n_train=n_train, n_test=n_test)
        return None if outcome.statistic is None else outcome

    def confirm(self, pair: Pair, finding: Finding) -> Finding | None:
        default = Finding.of_margin(pair.default, self.margin)
        if pair.default.absent:
            return default
        is_own_default = default.test == "corrected_t" or not self._corrected(pair)
        return None if is_own_default and finding.is_as_cautious_as(default) else default

    def otherwise(self, pair: Pair, finding: Finding) -> tuple[Verdict, float | None]:
        """No difference at all gives p = 1, as in every test, so the default method decides."""
        if pair.default.absent:
            return "equivalent", Finding.of_margin(pair.default, self.margin).outcome.p_value
        return "different", pair.default.p_value()
