"""One metric's scores for some candidates."""

from collections.abc import Sequence
from typing import Self

from attrs import evolve, frozen

from valdsl.arrays import Array
from valdsl.designs import Shape
from valdsl.inference.estimate import estimate
from valdsl.inference.evidence import Evidence
from valdsl.metrics import Metric


@frozen(eq=False, kw_only=True)
class Scores:
    """NaN marks a score that is undefined, or a candidate that failed."""

    metric: Metric
    shape: Shape
    per_split: Array  # [candidates, splits]
    estimates: Array  # [candidates]
    # None only inside `nested`, where workers reduce predictions to scores if nothing more is needed.
    evidence: Evidence | None = None

    @classmethod
    def of(cls, metric: Metric, evidence: Evidence) -> Self:
        per_split = metric.per_split(evidence.tested)
        estimates = estimate(metric, evidence, per_split)
        return cls(
            metric=metric, shape=evidence.shape, per_split=per_split, estimates=estimates, evidence=evidence
        )

    def on_reserve(self) -> Self:
        """Under `split`: on the test set. Only the winner's may be shown."""
        assert self.evidence is not None and self.evidence.extra is not None
        return self.of(self.metric, evolve(self.evidence, tested=self.evidence.extra, extra=None))

    def of_candidates(self, which: Sequence[int] | slice) -> Self:
        return evolve(
            self,
            per_split=self.per_split[which],
            estimates=self.estimates[which],
            evidence=self.evidence and self.evidence.of_candidates(which),
        )
