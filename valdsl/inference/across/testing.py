"""Wilcoxon's test for two models; for more, Friedman's and then one for each pair."""

from collections.abc import Sequence

import numpy as np
from attrs import evolve

from valdsl import stats
from valdsl.arrays import Array
from valdsl.diagnostics import Diagnostic, listed
from valdsl.inference.across.result import Across
from valdsl.inference.across.sizes import mean_difference, median_difference
from valdsl.inference.comparing import DefaultTest, Test
from valdsl.inference.comparing.finding import Finding
from valdsl.inference.comparing.named.friedman import Friedman
from valdsl.inference.comparing.named.signs import Sign, Wilcoxon
from valdsl.inference.comparing.pairs import nothing_to_compare
from valdsl.inference.comparing.trial import Trial
from valdsl.inference.comparing.verdicts import decide, overall
from valdsl.metrics import Metric
from valdsl.stats.rankings import ranks
from valdsl.stats.rounding import differences

_MIXED_UNITS = "weighs differences that are in each data set's own units"


def compare_across(test: Test | None, names: Sequence[str], estimates: Array, metric: Metric) -> Across:
    """`estimates` is [data sets, models]. A model with NaN on any data set is left out."""
    complete: Array = np.asarray(np.isfinite(estimates).all(axis=0))
    kept = [name for name, is_complete in zip(names, complete, strict=True) if is_complete]
    estimates, notes = estimates[:, complete], _left_out([name for name in names if name not in kept])
    mean_ranks = (
        dict(zip(kept, ranks(metric.sign * estimates).mean(axis=0).tolist(), strict=True)) if kept else {}
    )
    test = _suited(test or DefaultTest(), len(kept), metric)
    if not (pairs := test.pairs(kept)):
        return Across(diagnostics=notes + nothing_to_compare(test, kept).diagnostics, ranks=mean_ranks)
    trials = [_trial(test, metric, (kept[a], kept[b]), estimates[:, a], estimates[:, b]) for a, b in pairs]
    omnibus = None
    if isinstance(test, Friedman):
        omnibus = overall(test, metric, stats.friedman(metric.sign * estimates))
        if test.posthoc == "nemenyi":
            found = stats.nemenyi(estimates, test.alpha)
            trials = [
                evolve(trial, finding=_nemenyi(found, *at)) for trial, at in zip(trials, pairs, strict=True)
            ]
            test = evolve(test, posthoc="pairwise", adjust="none")
    return Across(decide(test, metric, trials, omnibus), omnibus, notes, mean_ranks)


def _suited(test: Test, models: int, metric: Metric) -> Test:
    if test.spans_data_sets:
        return test
    return test.recast(Friedman if models > 2 else Sign if metric.has_units else Wilcoxon)


def _trial(test: Test, metric: Metric, models: tuple[str, str], first: Array, second: Array) -> Trial:
    size = median_difference if metric.has_units else mean_difference
    difference, interval = size(differences(first, second), test.alpha, test.alternative)
    finding, confirmation = test.on_scores(first, second), None
    if metric.has_units and not isinstance(test, Sign):
        by_signs = test.recast(Sign).on_scores(first, second)
        finding, confirmation = (by_signs, None) if isinstance(test, Friedman) else (finding, by_signs)
    return Trial(
        models=models,
        difference=difference,
        interval=interval,
        finding=finding,
        confirmation=confirmation,
        doubt=_MIXED_UNITS if confirmation else None,
        sample="data sets",
    )


def _nemenyi(found: stats.Nemenyi, first: int, second: int) -> Finding:
    statistic, p_value = float(found.statistic[first, second]), float(found.p_value[first, second])
    outcome = stats.Outcome(statistic, p_value, {"critical_difference": found.critical_difference})
    return Finding("nemenyi", outcome, statistic)


def _left_out(names: Sequence[str]) -> tuple[Diagnostic, ...]:
    message = f"the ranks leave out {listed(names)}, for want of a score on every data set"
    return (Diagnostic("no-inference", message, "mend the model that failed"),) if names else ()
