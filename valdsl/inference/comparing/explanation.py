"""A verdict in one or two plain sentences."""

import math

from valdsl.inference.comparing.comparison import Comparison, Omnibus
from valdsl.inference.comparing.test import Test
from valdsl.inference.comparing.trial import Trial


def explain(test: Test, pair: Comparison, trial: Trial, omnibus: Omnibus | None) -> str:
    both = f"`{pair.models[0]}` and `{pair.models[1]}`"
    if pair.verdict == "different":
        return _different(test, pair, trial)
    if pair.verdict == "equivalent":
        return (
            f"{both} differ by less than {pair.details['margin']:g} in {pair.metric}, "
            "so choose between them on other grounds, such as cost."
        )
    if trial.withheld:
        default = pair.confirmation
        answered = default is not None and default.p_value is not None
        remedy = " A bare `compare` can judge them." if answered else ""
        return f"There is no verdict on {both}: {trial.withheld}.{remedy}"
    if test.claim == "equivalent":
        return (
            f"{both} are not shown to be within {pair.details['margin']:g} of each other in {pair.metric}"
            f"{_range(pair)}. That needs more data or a wider margin."
        )
    if "p_rope" in pair.details and not pair.significant:
        chances = (pair.details[key] for key in ("p_greater", "p_less", "p_rope"))
        return (
            "The {metric} of `{0}` is higher than that of `{1}` by over {margin:g} with probability {2:.1%}, "
            "lower by as much with {3:.1%}, and in between with {4:.1%}. A verdict needs more data."
        ).format(*pair.models, *chances, metric=pair.metric, margin=pair.details["margin"])
    opening = f"No difference in {pair.metric} is shown between {both}"
    if reason := _disagreement(test, pair, trial, omnibus):
        return f"{opening}{_range(pair)}. {reason}."
    if pair.difference == 0 and pair.p_value == 1:
        return f"{opening}: their scores are equal here."
    if pair.alternative != "two-sided":
        direction = "higher" if pair.alternative == "greater" else "lower"
        opening = (
            f"`{pair.models[0]}` is not shown to have a {direction} {pair.metric} than `{pair.models[1]}`"
        )
    return (
        f"{opening} ({_p(pair.p_value, pair.p_adjusted)}){_range(pair)}. "
        f"That does not make them equal: more {trial.sample} may tell them apart."
    )


def _different(test: Test, pair: Comparison, trial: Trial) -> str:
    (loser,) = set(pair.models) - {pair.winner}
    # Across data sets, one large loss can outweigh many wins.
    size = f" by {abs(pair.difference):.3g}" if pair.difference * trial.finding.lean > 0 else ""
    sentence = f"`{pair.winner}` is better than `{loser}` in {pair.metric}{size}"
    if test.claim == "equivalent":
        return f"{sentence}, and they are not shown to be within {pair.details['margin']:g} of each other."
    if "p_rope" in pair.details and pair.p_value is not None:
        chance = min(1 - pair.p_value, 0.999)
        sentence += f", and by over {pair.details['margin']:g} with probability {chance:.1%}."
    else:
        sentence += f", more than chance explains ({_p(pair.p_value, pair.p_adjusted)})."
    if check := pair.confirmation:
        sentence += f" The test that suits the design agrees ({_p(check.p_value, check.p_adjusted)})."
    return sentence


def _disagreement(test: Test, pair: Comparison, trial: Trial, omnibus: Omnibus | None) -> str | None:
    check, own = pair.confirmation, _p(pair.p_value, pair.p_adjusted)
    if omnibus and omnibus.p_value is not None and not omnibus.significant and pair.significant:
        overall = f"`{omnibus.test}` finds none among all models ({_p(omnibus.p_value)})"
        return f"The pair alone gives {own}, but {overall}"
    if check is None or check.p_adjusted is None:
        return None
    other, confirms = _p(check.p_value, check.p_adjusted), check.p_adjusted < test.alpha
    if pair.significant and confirms:
        return f"`{pair.test}` ({own}) and the test that suits the design ({other}) favour different models"
    if pair.significant:
        doubt = trial.doubt or "is not known to hold its level here"
        return f"`{pair.test}` gives {own}, but it {doubt}; the test that suits the design gives {other}"
    if confirms:
        return (
            f"`{pair.test}` ({own}) has too little power here: the test that suits the design gives {other}, "
            "so write a bare `compare` in future plans"
        )
    return None


def _p(p_value: float | None, adjusted: float | None = None) -> str:
    shown = p_value if adjusted is None else adjusted
    assert shown is not None
    return f"{'' if shown == p_value else 'adjusted '}p {'< 0.0001' if shown < 1e-4 else f'= {shown:.3g}'}"


def _range(pair: Comparison) -> str:
    if pair.interval is None or pair.alternative != "two-sided" or not math.isfinite(sum(pair.interval)):
        return ""
    # An interval for this pair alone may leave out 0, and would then seem to deny the sentence.
    if "margin" not in pair.details and not pair.interval[0] <= 0 <= pair.interval[1]:
        return ""
    return f"; first minus second may be anywhere from {pair.interval[0]:.3g} to {pair.interval[1]:.3g}"
