"""Tests and intervals for rows that are predicted either rightly or wrongly."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from valdsl.arrays import Array
from valdsl.diagnostics import error
from valdsl.stats.inputs import between, by_model, numbers
from valdsl.stats.outcome import Outcome, from_tails
from valdsl.stats.signs import fair_coin


def mcnemar(table: ArrayLike, *, exact: bool = True, alternative: str = "two-sided") -> Outcome:
    """The table is `[[both right, only x right], [only y right, both wrong]]`.

    The statistic is the smaller count of disagreements or, unless `exact`, chi-square with continuity
    correction. `greater` means that x is right more often.
    """
    cells = numbers(table, "table", 2)
    if cells.shape != (2, 2) or (cells < 0).any() or (cells % 1).any():
        raise error(
            "bad-argument",
            "`table` must hold 2 rows of 2 counts, each a whole number from 0",
            "write `[[both right, only x right], [only y right, both wrong]]`",
        )
    only_x, only_y = int(cells[0, 1]), int(cells[1, 0])
    details = {"table": cells.astype(int).tolist()}
    if exact or only_x == only_y == 0:
        return Outcome(float(min(only_x, only_y)), fair_coin(only_x, only_y, alternative), details)
    lead, variance = only_x - only_y, only_x + only_y
    lower, upper = special.ndtr(np.array([1 + lead, 1 - lead]) / math.sqrt(variance))
    return Outcome(max(abs(lead) - 1, 0) ** 2 / variance, from_tails(lower, upper, alternative), details)


def agreement(x: Array, y: Array) -> Array:
    """The table for `mcnemar`, from whether each model is right on each row."""
    return np.bincount(2 * (x == 0) + (y == 0), minlength=4).reshape(2, 2)


def cochran_q(correct: ArrayLike) -> Outcome:
    """Whether models are right equally often. One row per case and one column per model, each 0 or 1."""
    table = by_model(correct, "correct", "case")
    if (odd := table[(table != 0) & (table != 1)]).size:
        raise error("bad-argument", f"`correct` holds {odd[0]:g}", "give 1 where a model is right, else 0")
    models, of_model, of_case = table.shape[1], table.sum(axis=0), table.sum(axis=1)
    disagreement = float(of_case @ (models - of_case))
    spread = models * (models - 1) * float(np.square(of_model - of_model.mean()).sum())
    statistic = spread / disagreement if disagreement else 0.0
    return Outcome(statistic, float(special.chdtrc(models - 1, statistic)), {"df": models - 1})


def wilson(successes: float, trials: float, level: float = 0.95) -> tuple[float, float]:
    """The score interval of a proportion. Counts need not be whole, so effective sample sizes will do."""
    trials = between(trials, "trials", 0)
    successes = between(successes, "successes", 0, trials, closed=True)
    z = float(special.ndtri((1 + between(level, "level", 0, 1)) / 2))
    centre = (successes + z * z / 2) / (trials + z * z)
    reach = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z)
    return centre - reach if successes else 0.0, centre + reach if successes < trials else 1.0
