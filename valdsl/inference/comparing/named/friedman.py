"""Friedman's test."""

import numpy as np
from attrs import field, frozen
from scipy import special

from valdsl import stats
from valdsl.diagnostics import error
from valdsl.inference.comparing.named.on_splits import UNDEFINED
from valdsl.inference.comparing.named.signs import Wilcoxon
from valdsl.inference.scores import Scores
from valdsl.inference.setting import Setting
from valdsl.terms import argument
from valdsl.terms.kinds import one_of


@frozen(kw_only=True)
class Friedman(Wilcoxon):
    """The test of several models' ranks over data sets, then a test for each pair."""

    name = "friedman"
    reference = "Friedman (1937); Demšar (2006)"

    posthoc: str = field(
        default="pairwise",
        metadata=argument(one_of("pairwise", "nemenyi"), "Test each pair by itself, or by its mean ranks"),
    )

    def __attrs_post_init__(self) -> None:
        if self.posthoc != "nemenyi":
            return
        self._require_two_sides("leave out `posthoc` for one-sided tests")
        if self.adjust != "holm":
            message = "Nemenyi's p-values already allow for all pairs"
            raise error("bad-argument", message, "leave out `adjust`", self.at("adjust"))

    def mismatch(self, setting: Setting) -> tuple[str, str] | None:
        if self.posthoc == "nemenyi" and setting.rows is not None:
            return "with `posthoc=nemenyi` needs several data sets, and there is one", "leave out `posthoc`"
        return super().mismatch(setting)

    def smallest_p(self, scores: int, pairs: int) -> float:
        if self.posthoc != "nemenyi":
            return super().smallest_p(scores, pairs)
        # The best case is one order on every data set, and the pair is its two ends.
        models = pairs + 1 if self.baseline else round((1 + (1 + 8 * pairs) ** 0.5) / 2)
        unanimous = np.tile(np.arange(models), (max(scores, 2), 1))
        overall = special.chdtrc(models - 1, scores * (models - 1))
        return float(max(overall, stats.nemenyi(unanimous).p_value[0, -1]))

    def omnibus(self, scores: Scores) -> stats.Outcome:
        defined = scores.per_split[np.isfinite(scores.per_split).all(axis=1)]
        if len(defined) < 2:
            return stats.Outcome(None, None, withheld=UNDEFINED)
        return stats.friedman(scores.metric.sign * defined.T)
