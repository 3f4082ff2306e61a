"""How often the default names a false winner, finds a true one, and covers the truth."""

from collections import defaultdict

import numpy as np
from attrs import frozen

from tests.calibration.published import TESTS, rivals
from tests.calibration.simulation import simulate, truths
from valdsl.inference.methods import default_method
from valdsl.inference.scores import Scores

ALPHA = 0.05
MOST_FALSE, LEAST_COVERAGE, LEAST_POWER_KEPT = 0.065, 0.93, 0.9
TWINS, RIVALS = [0, 1], [2, 0]


@frozen(kw_only=True)
class Rates:
    """Of one metric in one cell. Coverage is among the intervals given, for the worst candidate or pair."""

    metric: str
    method: str
    false: float
    power: float
    covers_estimate: float
    covers_difference: float
    # The median width of the estimate's interval, over that of one which knew the true standard error.
    width: float
    withheld: float
    published: dict[str, tuple[float, float]]  # false winners and power
    must_keep_power: bool

    @property
    def misses(self):
        kept = not self.must_keep_power or self.power >= LEAST_POWER_KEPT * self.published["corrected_t"][1]
        met = {
            "false": self.false <= MOST_FALSE,
            "power": kept,
            "covers_estimate": self.covers_estimate >= LEAST_COVERAGE,
            "covers_difference": self.covers_difference >= LEAST_COVERAGE,
        }
        return [name for name, holds in met.items() if not holds]


def measure(cell, data_sets, seed):
    records = [defaultdict(list) for _ in cell.metrics]
    for number in range(data_sets):
        evidence, fresh = simulate(cell, seed, number)
        for metric, record in zip(cell.metrics, records, strict=True):
            setting = cell.setting(metric, evidence)
            for name, value in _observe(Scores.of(metric, evidence), setting, fresh).items():
                record[name].append(value)
    return [
        _rates(
            cell,
            cell.setting(metric, evidence),
            {name: np.array(values, float) for name, values in record.items()},
        )
        for metric, record in zip(cell.metrics, records, strict=True)
    ]


def _observe(scores, setting, fresh):
    method, pairs = default_method(setting), [scores.of_candidates(pair) for pair in (TWINS, RIVALS)]
    differences = [method.difference(pair) for pair in pairs]
    defined = np.isfinite(scores.per_split).all()
    return {
        "estimates": scores.estimates,
        "fresh": scores.metric.overall(fresh),
        "around_estimates": [spread.interval or (None, None) for spread in method.estimates(scores)],
        "around_differences": [found.interval() or (None, None) for found in differences],
        "default": [found.p_value() for found in differences],
    } | {name: [TESTS[name](pair).p_value if defined else None for pair in pairs] for name in rivals(setting)}


def _rates(cell, setting, record):
    truth = truths(setting.shape, record["estimates"], record["fresh"])
    gaps = np.stack([np.subtract(*truth[:, pair].T) for pair in (TWINS, RIVALS)], axis=1)
    rejected = {name: tuple((record[name] < ALPHA).mean(axis=0)) for name in ["default", *rivals(setting)]}
    false, power = rejected.pop("default")
    widths, errors = np.diff(record["around_estimates"])[:, 0, 0], (record["estimates"] - truth)[:, 0]
    return Rates(
        metric=str(setting.metric),
        method=default_method(setting).name,
        false=false,
        power=power,
        covers_estimate=_coverage(record["around_estimates"], truth),
        covers_difference=_coverage(record["around_differences"], gaps),
        width=np.nanmedian(widths) / (2 * 1.96 * np.sqrt(np.nanmean(np.square(errors)))),
        withheld=np.isnan(record["default"]).any(axis=1).mean(),
        published=rejected,
        must_keep_power=cell.problem.stable and setting.shape.repeats > 1,
    )


def _coverage(intervals, truth):
    low, high = np.moveaxis(intervals, -1, 0)
    covered = (low <= truth + 1e-12) & (truth - 1e-12 <= high)
    return (covered.sum(axis=0) / np.isfinite(low + truth).sum(axis=0)).min()
