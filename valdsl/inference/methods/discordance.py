"""McNemar's exact test, extended to any null value by Fay and Lumbard (2021)."""

from functools import cached_property
from typing import Self

import numpy as np
from attrs import evolve, frozen
from scipy import special

from valdsl.arrays import Array

_NODES = 64


@frozen
class Discordance:
    """The difference is (the share of rows that differ) x (2 x the share of those that are won - 1).

    Each share is given its exact binomial confidence distribution, on the side that favours the null.
    """

    wins: int
    losses: int
    rows: int

    @cached_property
    def _differing(self) -> tuple[Array, Array]:
        """Weights, and quantiles of the first share for a positive null and for a negative one."""
        nodes, weights = special.roots_legendre(_NODES)
        counts = self.wins + self.losses + np.arange(2)[:, None]
        shares = special.betaincinv(counts, self.rows + 1 - counts, (1 + nodes) / 2)
        return weights / 2, np.where(counts > self.rows, 1, shares)

    def p_greater(self, null: float) -> float:
        if not self.wins:
            if null >= 0 or self.losses == self.rows:
                return float(null >= -1)
            return float(special.betaincc(self.losses + 1, self.rows - self.losses, min(-null, 1)))
        if not null:
            return float(special.betainc(self.wins, self.losses + 1, 0.5))
        weights, shares = self._differing
        won = np.clip((1 + null / shares[int(null < 0)]) / 2, 0, 1)
        return min(1.0, float(weights @ special.betainc(self.wins, self.losses + 1, won)))

    def lower_bound(self, alpha: float) -> float:
        from scipy import optimize  # slow to import, and few runs need it

        if self.p_greater(-1) >= alpha:
            return -1.0
        ends = (0, 1) if self.p_greater(0) < alpha else (-1, 0)
        return float(optimize.brentq(lambda null: self.p_greater(null) - alpha, *ends, xtol=1e-10))

    def mirrored(self) -> Self:
        return evolve(self, wins=self.losses, losses=self.wins)
