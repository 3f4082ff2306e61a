"""Each rule sets a bar, and takes the first candidate that reaches it.

A merit is a score times the metric's sign, so that higher is always better.
"""

import math
from typing import ClassVar

import numpy as np
from attrs import field, frozen

from valdsl.arrays import Array
from valdsl.designs import Shape
from valdsl.inference.methods import Method
from valdsl.inference.scores import Scores
from valdsl.stats.rounding import TOLERANCE
from valdsl.terms import Percent, Term, argument
from valdsl.terms.kinds import NUMBER, Kind, is_number

NOBODY = -1

_SHARE = Kind(
    "a percentage, or a fraction below 1",
    lambda value: is_number(value) and value >= 0 and (value < 1 or isinstance(value, Percent)),
    Percent,
)


@frozen(kw_only=True)
class Rule(Term):
    # Whether it takes an earlier candidate over a better one, as being simpler.
    prefers_simple: ClassVar[bool] = True

    def needs_evidence(self, shape: Shape) -> bool:
        """Whether `choose` needs the predictions, and not just their scores."""
        return False

    def choose(self, scores: Scores, method: Method) -> int | None:
        merits = merits_of(scores.estimates, scores.metric.sign)
        bar = self.bar(merits.max(initial=-np.inf), scores.metric.sign, self.allowance(scores, method))
        chosen = int(first_reaching(merits, bar)) if len(merits) else NOBODY
        return None if chosen == NOBODY else chosen

    def allowance(self, scores: Scores, method: Method) -> float:
        """How far below the best the bar stands, where that depends on the scores' spread."""
        return 0.0

    def bar(self, best: Array, sign: int, allowance: float) -> Array:
        """The merit to reach, for each best merit."""
        return best - allowance


def merits_of(scores: Array, sign: int) -> Array:
    return np.where(np.isfinite(scores), sign * scores, -np.inf)


def first_reaching(merits: Array, bar: Array) -> Array:
    """Along the first axis. Scores that differ only by rounding tie."""
    reaches = (merits >= bar - TOLERANCE * abs(bar)) & (merits > -np.inf)
    return np.where(reaches.any(axis=0), reaches.argmax(axis=0), NOBODY)


class Best(Rule):
    """The best score; the earliest, where several tie."""

    name = "best"
    prefers_simple = False


class OneSe(Rule):
    """The first whose score is within one standard error of the best."""

    name = "one_se"

    def needs_evidence(self, shape: Shape) -> bool:
        return shape.kind != "kfold" or shape.pooled

    def allowance(self, scores: Scores, method: Method) -> float:
        """0 where the best has no standard error, so that the rule falls back to `best`."""
        if (best := _BEST.choose(scores, method)) is None:
            return 0.0
        error = math.nan
        if not self.needs_evidence(scores.shape):
            folds = scores.per_split[best].reshape(scores.shape.repeats, -1)
            error = float(folds.std(axis=1, ddof=1).mean()) / math.sqrt(folds.shape[1])
        if math.isnan(error) and scores.evidence is not None:
            error = method.estimates(scores.of_candidates([best]), 0.95)[0].standard_error or 0.0
        return error if math.isfinite(error) else 0.0


@frozen(kw_only=True)
class Within(Rule):
    """The first whose score is within a share of the best."""

    name = "within"
    share: float = field(
        default=Percent(0.02),
        metadata=argument(_SHARE, "Of the best score's absolute value", positional=True),
    )

    def bar(self, best: Array, sign: int, allowance: float) -> Array:
        return np.asarray(best - self.share * abs(best)) if self.share else best


@frozen(kw_only=True)
class AtLeast(Rule):
    """The first whose score is good enough."""

    name = "at_least"
    score: float = field(
        metadata=argument(NUMBER, "The worst score that will do: for a loss, the highest", positional=True)
    )

    def bar(self, best: Array, sign: int, allowance: float) -> Array:
        return np.full_like(best, sign * self.score)


_BEST = Best()
