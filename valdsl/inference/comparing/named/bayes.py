"""The Bayesian correlated t-test."""

from attrs import field, frozen

from valdsl import stats
from valdsl.inference.comparing.comparison import Verdict
from valdsl.inference.comparing.finding import Finding, Pair
from valdsl.inference.comparing.named.corrected_t import CorrectedT
from valdsl.terms import argument
from valdsl.terms.kinds import NON_NEGATIVE


@frozen(kw_only=True)
class Bayes(CorrectedT):
    """The probabilities that the difference is below, within and above a margin."""

    name = "bayes"
    reference = "Corani and Benavoli (2015)"

    rope: float = field(
        default=0.01, metadata=argument(NON_NEGATIVE, "The largest difference that does not matter")
    )

    def _on_splits(self, pair: Pair) -> Finding:
        """In place of a p-value stands the probability that the leader is not ahead by more than `rope`."""
        first, second = pair.scores.per_split
        found = stats.bayes(first, second, *pair.sizes, rope=self.rope)
        sides = {"greater": found.p_greater, "less": found.p_less}
        details = {
            "margin": self.rope,
            "p_less": found.p_less,
            "p_rope": found.p_rope,
            "p_greater": found.p_greater,
        }
        doubt = 1 - sides.get(self.alternative, max(sides.values()))
        return Finding(self.name, stats.Outcome(found.statistic, doubt, details), found.mean.estimate)

    def otherwise(self, pair: Pair, finding: Finding) -> tuple[Verdict, float | None] | None:
        confirming = Finding.of_margin(pair.default, self.rope).outcome.p_value
        if confirming is None or finding.outcome.p_value is None or not self.rope:
            return None
        return "equivalent", max(1 - finding.outcome.details["p_rope"], confirming)
