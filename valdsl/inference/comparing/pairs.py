"""Comparing the rows of one result."""

from collections.abc import Iterator, Sequence

from valdsl.diagnostics import Diagnostic, counted
from valdsl.inference.comparing.checks import BARE, seen_by
from valdsl.inference.comparing.comparison import Comparison, Comparisons
from valdsl.inference.comparing.finding import Pair
from valdsl.inference.comparing.test import Test
from valdsl.inference.comparing.trial import Trial
from valdsl.inference.comparing.verdicts import decide, overall
from valdsl.inference.methods import Method
from valdsl.inference.scores import Scores
from valdsl.inference.setting import Setting

_NORMALITY_ALPHA = 0.05


def compare(
    test: Test, names: Sequence[str], scores: Scores, setting: Setting, method: Method
) -> Comparisons:
    """`scores` are of `test.metric_for(...)`, and `method` is the design's default for that metric."""
    if not (pairs := test.pairs(names)):
        return nothing_to_compare(test, names)
    doubt = test.dependence(seen_by(test, setting))
    trials = []
    for first, second in pairs:
        both = scores.of_candidates([first, second])
        pair = Pair(both, method.difference(both))
        finding = test.find(pair)
        trials.append(
            Trial(
                models=(names[first], names[second]),
                difference=pair.gap,
                interval=pair.default.interval(1 - test.alpha, test.alternative),
                finding=finding,
                confirmation=test.confirm(pair, finding),
                otherwise=test.otherwise(pair, finding),
                doubt=doubt,
            )
        )
    omnibus = overall(test, scores.metric, test.omnibus(scores))
    decided = decide(test, scores.metric, trials, omnibus)
    notes = [*_not_normal(test, decided), *([] if method.withheld else _unanswered(test, trials))]
    return Comparisons(decided, omnibus, tuple(notes))


def nothing_to_compare(test: Test, names: Sequence[str]) -> Comparisons:
    lost = "fewer than two models have" if len(names) < 2 else f"the baseline `{test.baseline}` has no"
    message, hint = f"nothing was compared: {lost} scores", "mend the model that failed"
    return Comparisons(diagnostics=(Diagnostic("no-inference", message, hint, test.at()),))


def _not_normal(test: Test, decided: Sequence[Comparison]) -> Iterator[Diagnostic]:
    checks = [(pair, pair.details["shapiro"]["p_value"]) for pair in decided if pair.details.get("shapiro")]
    if odd := [(pair, p_value) for pair, p_value in checks if p_value * len(checks) < _NORMALITY_ALPHA]:
        (pair, p_value), *others = odd
        message = (
            f"the differences between `{pair.models[0]}` and `{pair.models[1]}` do not look normal "
            f"by the Shapiro-Wilk test, p = {p_value:.2g}{_and_others(len(others))}"
        )
        yield Diagnostic("not-normal", message, BARE, test.at())


def _unanswered(test: Test, trials: Sequence[Trial]) -> Iterator[Diagnostic]:
    if silent := [trial for trial in trials if trial.withheld]:
        trial, *others = silent
        default_answers = trial.confirmation is not None and trial.confirmation.outcome.p_value is not None
        yield Diagnostic(
            "no-inference",
            f"there is no verdict on `{trial.models[0]}` and `{trial.models[1]}`{_and_others(len(others))}: "
            f"{trial.withheld}",
            BARE if default_answers else "test on more rows or groups, as `kfold` does",
            test.at(),
        )


def _and_others(count: int) -> str:
    return f" (likewise for {counted(count, 'more pair')})" if count else ""
