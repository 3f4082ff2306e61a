"""Exact McNemar, extended to any null value by Fay and Lumbard (2021)."""

from typing import Self

import numpy as np
from attrs import evolve, frozen
from scipy import optimize, special

_QUANTILES = (np.arange(400) + 0.5) / 400


@frozen
class Discordance:
    """The difference is (share of rows that differ) x (2 x share of those won - 1).

    Each share is given its exact binomial confidence distribution, on the side that favours the null.
    """

    wins: int
    losses: int
    rows: int

    def p_greater(self, null: float) -> float:
        differing = self.wins + self.losses
        if not self.wins and null >= 0:
            return 1.0
        count = differing + (null < 0)
        shares = (
            special.betaincinv(count, self.rows + 1 - count, _QUANTILES) if null and count <= self.rows else 1
        )
        won = (1 + null / shares) / 2
        if not self.wins:
            return float(np.mean(won >= 0))
        return float(np.mean(special.betainc(self.wins, self.losses + 1, np.clip(won, 0, 1))))

    def lower_bound(self, alpha: float) -> float:
        if self.p_greater(-1) >= alpha:
            return -1.0
        return float(optimize.brentq(lambda null: self.p_greater(null) - alpha, -1, 1, xtol=1e-10))

    def mirrored(self) -> Self:
        return evolve(self, wins=self.losses, losses=self.wins)
