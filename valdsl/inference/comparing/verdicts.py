"""From p-values to verdicts: a claim stands only if every test that it needs rejects."""

from collections.abc import Sequence

from attrs import evolve

from valdsl.inference.comparing.comparison import Comparison, Confirmation, Omnibus, Verdict
from valdsl.inference.comparing.explanation import explain
from valdsl.inference.comparing.test import Test
from valdsl.inference.comparing.trial import Trial
from valdsl.metrics import Metric
from valdsl.stats import Outcome, adjust


def overall(test: Test, metric: Metric, outcome: Outcome | None) -> Omnibus | None:
    if outcome is None:
        return None
    return Omnibus(
        test=test.name,
        metric=str(metric),
        statistic=outcome.statistic,
        p_value=outcome.p_value,
        significant=_rejects(test, outcome.p_value),
        details=outcome.details,
    )


def decide(
    test: Test, metric: Metric, trials: Sequence[Trial], omnibus: Omnibus | None
) -> tuple[Comparison, ...]:
    named = _adjusted(test, [trial.finding.outcome.p_value for trial in trials])
    confirming = _adjusted(test, [(trial.confirmation or trial.finding).outcome.p_value for trial in trials])
    others = _adjusted(test, [trial.otherwise[1] if trial.otherwise else None for trial in trials])
    decided = []
    for trial, p_named, p_confirming, p_other in zip(trials, named, confirming, others, strict=True):
        verdict: Verdict = "inconclusive"
        if _rejects(test, p_named) and _rejects(test, p_confirming) and _is_coherent(test, trial, omnibus):
            verdict = test.claim
        elif trial.otherwise and _rejects(test, p_other):
            verdict = trial.otherwise[0]
        outcome, check = trial.finding.outcome, trial.confirmation
        comparison = Comparison(
            test=trial.finding.test,
            metric=str(metric),
            models=trial.models,
            difference=trial.difference,
            interval=trial.interval,
            statistic=outcome.statistic,
            p_value=outcome.p_value,
            p_adjusted=p_named,
            significant=_rejects(test, p_named),
            confirmation=Confirmation(check.test, check.outcome.p_value, p_confirming) if check else None,
            verdict=verdict,
            winner=trial.models[0 if trial.finding.lean * metric.sign > 0 else 1]
            if verdict == "different"
            else None,
            alpha=test.alpha,
            alternative=test.alternative,
            adjust=test.adjust,
            details=outcome.details,
        )
        decided.append(evolve(comparison, explanation=explain(test, comparison, trial, omnibus)))
    return tuple(decided)


def _rejects(test: Test, p_value: float | None) -> bool:
    return p_value is not None and p_value < test.alpha


def _is_coherent(test: Test, trial: Trial, omnibus: Omnibus | None) -> bool:
    if omnibus and not omnibus.significant:
        return False
    return test.claim == "equivalent" or (trial.finding.lean != 0 and not trial.is_at_odds)


def _adjusted(test: Test, p_values: Sequence[float | None]) -> list[float | None]:
    """A pair without an answer still counts towards the number of tests."""
    adjusted = adjust([1.0 if p is None else p for p in p_values], test.adjust).tolist()
    return [None if p is None else each for p, each in zip(p_values, adjusted, strict=True)]
