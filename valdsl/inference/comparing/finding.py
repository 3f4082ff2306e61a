"""What a test is asked about one pair of models, and what it answers."""

from typing import Self

import numpy as np
from attrs import frozen

from valdsl.arrays import Array
from valdsl.inference.methods import Difference
from valdsl.inference.scores import Scores
from valdsl.metrics import Predictions
from valdsl.stats import Outcome
from valdsl.stats.rounding import differences

# Two routes to one p-value agree this closely, though one takes numerical slopes.
_SAME = 1e-6


@frozen(eq=False)
class Pair:
    """The scores of two rows, and their difference by the design's default method."""

    scores: Scores
    default: Difference

    @property
    def gap(self) -> float:
        first, second = self.scores.estimates
        if not np.isfinite(first + second):
            return np.nan
        return float(differences(np.array([first]), np.array([second]))[0])

    @property
    def view(self) -> Predictions:
        assert self.scores.evidence is not None
        return self.scores.metric.view(self.scores.evidence.tested)

    @property
    def sizes(self) -> tuple[float, float]:
        """The mean rows of a training set and of a test set."""
        evidence = self.scores.evidence
        assert evidence is not None
        return float(evidence.train_sizes.mean()), float(np.diff(evidence.tested.bounds).mean())


@frozen
class Finding:
    """`lean` is above 0 where the test sees the first model's score as the higher, and below for lower."""

    test: str
    outcome: Outcome
    lean: float = 0.0

    def is_as_cautious_as(self, other: "Finding") -> bool:
        """A default may be a widened form of the textbook test whose name it bears."""
        own, others = self.outcome.p_value, other.outcome.p_value
        return own == others if own is None or others is None else own >= others * (1 - _SAME)

    @classmethod
    def withheld(cls, test: str, reason: str) -> Self:
        return cls(test, Outcome(None, None, withheld=reason))

    @classmethod
    def of_default(cls, pair: Pair, alternative: str, default: Difference | None = None) -> Self:
        found = default or pair.default
        outcome = Outcome(found.statistic, found.p_value(alternative), found.details, found.withheld)
        return cls(found.method, outcome, pair.gap)

    @classmethod
    def of_margin(cls, default: Difference, margin: float) -> Self:
        """Two one-sided tests, of whether the difference lies within the margin."""
        lower, upper = default.p_value("greater", -margin), default.p_value("less", margin)
        if lower is None or upper is None:
            return cls.withheld(default.method, default.withheld or "the difference has no variance")
        return cls(default.method, Outcome(None, max(lower, upper), {"p_lower": lower, "p_upper": upper}))


def mean_gap(first: Array, second: Array) -> float:
    return float(np.mean(first - second))
