"""Tests under which each difference is as likely to have either sign."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from valdsl.arrays import Array
from valdsl.stats.inputs import paired, whole
from valdsl.stats.outcome import Outcome, from_tails
from valdsl.stats.rounding import TOLERANCE, differences, mid_ranks, noise

_EXACT_RANKS = 50
EXACT_FLIPS = 16
DRAWS = 9999
_FLIPPED = 512
_DRAWS_AT_ONCE = 1024


def sign(x: ArrayLike, y: ArrayLike, *, alternative: str = "two-sided") -> Outcome:
    """The exact test of wins against losses, with ties dropped. The statistic is x's wins."""
    found = differences(*paired(x, y))
    wins, losses = int((found > 0).sum()), int((found < 0).sum())
    details = {"above": wins, "below": losses, "ties": len(found) - wins - losses}
    return Outcome(float(wins), fair_coin(wins, losses, alternative), details)


def fair_coin(heads: int, tails: int, alternative: str) -> float:
    def at_least(count: int, others: int) -> float:
        return float(special.betainc(count, others + 1, 0.5)) if count else 1.0

    return from_tails(at_least(tails, heads), at_least(heads, tails), alternative)


def wilcoxon(x: ArrayLike, y: ArrayLike, *, alternative: str = "two-sided") -> Outcome:
    """The signed-rank test: zeros dropped, exact up to 50 pairs. The statistic is the smaller rank sum."""
    first, second = paired(x, y)
    found = differences(first, second)
    kept = found != 0
    if not kept.any():
        return Outcome(0.0, from_tails(1, 1, alternative), {"above": 0.0, "below": 0.0})
    ranks = mid_ranks(np.abs(found[kept]), noise(first, second)[kept])
    above = float(ranks[found[kept] > 0].sum())
    below = float(ranks.sum()) - above
    if len(ranks) <= _EXACT_RANKS:
        chances, at = _doubled_rank_sums(ranks), round(2 * above)
        lower, upper = chances[: at + 1].sum(), chances[at:].sum()
    else:
        z = (above - below) / math.sqrt(ranks @ ranks)
        lower, upper = special.ndtr(z), special.ndtr(-z)
    return Outcome(min(above, below), from_tails(lower, upper, alternative), {"above": above, "below": below})


def _doubled_rank_sums(ranks: Array) -> Array:
    """The chance of each sum. SciPy's exact distribution assumes that there are no ties."""
    chances = np.zeros(round(2 * ranks.sum()) + 1)
    chances[0] = 1
    for step in np.rint(2 * ranks).astype(int):
        chances[step:] += chances[:-step].copy()
    return np.asarray(chances / 2.0 ** len(ranks))


def permutation(
    x: ArrayLike, y: ArrayLike, *, alternative: str = "two-sided", draws: int = DRAWS, seed: int = 0
) -> Outcome:
    """Fisher's test of the mean difference: exact up to 16 pairs that differ, then from random swaps."""
    draws, seed = whole(draws, "draws", 1), whole(seed, "seed", 0)
    found = differences(*paired(x, y))
    sizes, total = np.sort(np.abs(found[found != 0]))[::-1], float(found.sum())
    if exact := len(sizes) <= EXACT_FLIPS:
        sums = np.zeros(1)
        for size in sizes:
            sums = np.concatenate([sums - size, sums + size])
    else:
        sums = _random_sums(sizes, draws, np.random.default_rng(seed))
    slack = TOLERANCE * sizes.sum()

    # The sums are symmetric, so counting one tail gives the same p-value whichever model comes first.
    def at_least(bound: float) -> float:
        reached = np.count_nonzero(sums >= bound - slack)
        return reached / len(sums) if exact else (reached + 1) / (len(sums) + 1)

    p_value = from_tails(at_least(-total), at_least(total), alternative)
    return Outcome(total / len(found), p_value, {"exact": exact})


def _random_sums(sizes: Array, draws: int, generator: np.random.Generator) -> Array:
    """Only the largest are flipped one by one; the many small ones add up to a normal variable."""
    large, small = sizes[:_FLIPPED], sizes[_FLIPPED:]
    batches = np.diff([*range(0, draws, _DRAWS_AT_ONCE), draws])
    kept = [generator.integers(0, 2, (batch, len(large)), dtype=bool) @ large for batch in batches]
    rest = generator.normal(0, math.sqrt(small @ small), draws)
    return np.asarray(2 * np.concatenate(kept) - large.sum() + rest)
