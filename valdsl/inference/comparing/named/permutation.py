"""The paired permutation test."""

import numpy as np
from attrs import evolve

from valdsl import stats
from valdsl.arrays import Array
from valdsl.inference.comparing.finding import Finding, Pair, mean_gap
from valdsl.inference.comparing.named.on_splits import UNDEFINED, SplitTest
from valdsl.inference.comparing.units import independent_units
from valdsl.inference.setting import Setting
from valdsl.metrics import Metric, Predictions, Resamples, RowMetric
from valdsl.stats.outcome import from_tails
from valdsl.stats.rounding import TOLERANCE, mid_ranks
from valdsl.stats.signs import DRAWS, EXACT_FLIPS

_SWAPS = 1999
# From so many units, the swapped differences are normal, and a few tell their spread.
_MANY_UNITS, _FEW_SWAPS = 5000, 60
_CELLS = 2_000_000


class Permutation(SplitTest):
    """The test that swaps two models' results: per split or data set, or on one test set per row or group."""

    name = "permutation"
    reference = "Fisher (1935)"
    spans_data_sets = True

    def mismatch(self, setting: Setting) -> tuple[str, str] | None:
        return None

    def dependence(self, setting: Setting) -> str | None:
        return None if setting.shape.splits == 1 else super().dependence(setting)

    def smallest_p(self, scores: int, pairs: int) -> float:
        if scores == 1:
            return 0.0
        return max(
            self.all_one_way(scores, pairs), self.all_one_way(0, pairs) / (DRAWS + 1) * (scores > EXACT_FLIPS)
        )

    def on_scores(self, first: Array, second: Array) -> Finding:
        outcome = stats.permutation(first, second, alternative=self.alternative)
        return Finding(self.name, outcome, mean_gap(first, second))

    def _on_splits(self, pair: Pair) -> Finding:
        if pair.scores.per_split.shape[1] > 1:
            return super()._on_splits(pair)
        metric, view = pair.scores.metric, pair.view
        units = independent_units(view, pair.scores.shape)
        if isinstance(metric, RowMetric):
            weighted = metric.terms(view) * (1 if view.weights is None else view.weights)
            outcome = self.on_scores(*(np.bincount(units, terms) for terms in weighted)).outcome
        else:
            outcome = self._by_swapping(metric, view, units, float(np.subtract(*pair.scores.per_split)[0]))
        return Finding(self.name, evolve(outcome, statistic=pair.gap), pair.gap)

    def _by_swapping(self, metric: Metric, view: Predictions, units: Array, seen: float) -> stats.Outcome:
        many = units.max() >= _MANY_UNITS
        swapped = _swapped_differences(metric, view, units, _FEW_SWAPS if many else _SWAPS)
        if not np.isfinite(swapped).all():
            return stats.Outcome(None, None, withheld=UNDEFINED)
        if many:
            return stats.Student(seen, float(np.sqrt(np.mean(swapped**2))), len(swapped)).outcome(
                self.alternative
            )
        slack = TOLERANCE * max(1, abs(seen))
        # Undoing a swap negates its difference, so sizes alone give one p-value for either order.
        beyond = (np.count_nonzero(np.abs(swapped) >= abs(seen) - slack) + 1) / (len(swapped) + 1) / 2
        reaching = 1 - np.count_nonzero(np.abs(swapped) > abs(seen) + slack) / (len(swapped) + 1) / 2
        tails = (reaching, reaching if abs(seen) <= slack else beyond)
        return stats.Outcome(seen, from_tails(*(tails if seen > 0 else tails[::-1]), self.alternative))


def _swapped_differences(metric: Metric, view: Predictions, units: Array, swaps: int) -> Array:
    """Both models' predictions are laid end to end, and each side of a swap is a subset of them."""
    if view.ranking is not None:
        # Models score on scales of their own, so only their ranks can change places.
        exactly = np.zeros(len(units))
        ranks = [[mid_ranks(column, exactly) for column in model.T] for model in view.ranking]
        view = evolve(view, ranking=np.swapaxes(ranks, 1, 2))
    joined = {name: np.concatenate(output)[None] for name, output in view.outputs.items()}
    both = evolve(view.of_candidates([0]).at(np.tile(np.arange(len(units)), 2)), **joined)  # type: ignore[arg-type]
    generator, at_once = np.random.default_rng(0), max(1, _CELLS // len(both.rows))
    found = []
    for start in range(0, swaps, at_once):
        kept = generator.integers(0, 2, (min(at_once, swaps - start), units.max() + 1), dtype=bool)[:, units]
        side = np.hstack([kept, ~kept])
        first, second = (metric.over(both, Resamples(each, both.weights))[0] for each in (side, ~side))
        found.append(first - second)
    return np.concatenate(found)
