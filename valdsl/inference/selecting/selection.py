"""The row that a `select` stage chooses, and what may be expected of it."""

import math
from collections.abc import Sequence
from typing import Any

from attrs import asdict, evolve, frozen

from valdsl.inference.comparing.comparison import strict
from valdsl.inference.methods import Method
from valdsl.inference.scores import Scores
from valdsl.inference.selecting.correction import bias_corrected
from valdsl.inference.selecting.rules import Best, Rule, merits_of


@frozen(kw_only=True)
class Selection:
    """`selection_score` is what the winner was chosen on; `estimate` is free of that optimism, or None."""

    rule: str
    metric: str
    # The rows, in the order that was taken to run from simplest to most complex.
    order: tuple[str, ...]
    index: int | None = None
    model: str | None = None
    selection_score: float | None = None
    # The score that a row had to reach.
    threshold: float | None = None
    estimate: float | None = None
    # `bias_corrected`, `test_set`, or `only_row` where there was nothing to choose from.
    estimate_method: str | None = None
    # Only for a test set.
    interval: tuple[float, float] | None = None
    explanation: str = ""

    def to_dict(self) -> dict[str, Any]:
        return dict(strict(asdict(self, filter=lambda field, _: field.name != "index")))


def select(rule: Rule, names: Sequence[str], scores: Scores, method: Method) -> Selection:
    found = Selection(rule=str(rule), metric=str(scores.metric), order=tuple(names))
    if (best := Best().choose(scores, method)) is None:
        return evolve(found, explanation=f"Nothing was selected: no model has a defined {found.metric}.")
    sign, allowance = scores.metric.sign, rule.allowance(scores, method)
    threshold = sign * float(rule.bar(merits_of(scores.estimates, sign).max(), sign, allowance))
    found, leader = evolve(found, threshold=threshold), f"`{names[best]}` at {scores.estimates[best]:.4g}"
    if (index := rule.choose(scores, method)) is None:
        reason = f"no {found.metric} reaches {threshold:g}, and the best is {leader}"
        return evolve(found, explanation=f"Nothing was selected: {reason}.")
    score = float(scores.estimates[index])
    found = evolve(found, index=index, model=names[index], selection_score=score)
    found = _with_estimate(found, rule, scores, method, allowance)
    choice = f"`{names[index]}` has the best {found.metric}, {score:.4g}."
    if index != best:
        choice = (
            f"`{names[index]}` is the first listed, and so taken as the simplest, whose {found.metric} "
            f"({score:.4g}) reaches {threshold:.4g}; the best is {leader}."
        )
    return evolve(found, explanation=f"{choice} {_outlook(found)}".strip())


def _with_estimate(
    found: Selection, rule: Rule, scores: Scores, method: Method, allowance: float
) -> Selection:
    shape, index = scores.shape, found.index
    assert index is not None
    if shape.reserve:
        tested = scores.of_candidates([index]).on_reserve()
        (spread,) = method.estimates(tested, 0.95)
        estimate, how, found = float(tested.estimates[0]), "test_set", evolve(found, interval=spread.interval)
    elif shape.kind == "resubstitution" or shape.estimator == "naive":
        return found
    elif len(scores.estimates) == 1:
        estimate, how = float(scores.estimates[0]), "only_row"
    else:
        estimate, how = bias_corrected(rule, scores, index, allowance), "bias_corrected"
    return evolve(found, estimate=estimate, estimate_method=how) if math.isfinite(estimate) else found


def _outlook(found: Selection) -> str:
    if found.estimate is None:
        return "That score flatters it, and these splits cannot tell by how much."
    if found.estimate_method == "test_set":
        return f"On the test set, which played no part in the choice, it scores {found.estimate:.4g}."
    if found.estimate_method == "bias_corrected":
        return f"Allowing for the luck in choosing among {len(found.order):,}, expect {found.estimate:.4g}."
    return ""
