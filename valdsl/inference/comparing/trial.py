"""The evidence on one pair, before it is adjusted for the other pairs."""

from attrs import frozen

from valdsl.inference.comparing.comparison import Verdict
from valdsl.inference.comparing.finding import Finding


@frozen(kw_only=True)
class Trial:
    models: tuple[str, str]
    difference: float
    interval: tuple[float, float] | None
    finding: Finding
    confirmation: Finding | None = None
    otherwise: tuple[Verdict, float | None] | None = None
    # Why the named test cannot be trusted alone, as the rest of a sentence about it.
    doubt: str | None = None
    # What there should be more of, if the evidence is too thin.
    sample: str = "data"

    @property
    def withheld(self) -> str | None:
        """Why a test that the verdict needs has no answer."""
        for finding in (self.finding, self.confirmation):
            if finding and finding.outcome.p_value is None:
                return finding.outcome.withheld or f"`{finding.test}` has no answer"
        return None

    @property
    def is_at_odds(self) -> bool:
        """Whether the test and its confirmation favour different models."""
        return self.confirmation is not None and self.finding.lean * self.confirmation.lean <= 0
