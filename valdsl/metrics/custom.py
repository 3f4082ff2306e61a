"""The caller's own metrics."""

import inspect
import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from attrs import evolve, field, frozen

from valdsl.arrays import Array
from valdsl.diagnostics import error
from valdsl.metrics.metric import Metric, present
from valdsl.metrics.predictions import Output, Predictions, Target
from valdsl.metrics.subsets import Segments, Subsets

_TRIAL_ROWS = 1000
# What scikit-learn's metrics call their second argument where predicted classes would give a wrong number.
_OUTPUT_BY_NAME: dict[str, Output] = {
    "y_score": "ranking",
    "pred_decision": "ranking",
    "y_prob": "proba",
    "y_proba": "proba",
}


@frozen(kw_only=True)
class CustomMetric(Metric):
    """`function(y_true, y_pred)`, with `sample_weight=` where rows have weights."""

    task = None
    limits = (-math.inf, math.inf)
    has_units = True

    function: Callable[..., float]
    name: str  # type: ignore[misc]
    output: Output = "value"  # type: ignore[misc]
    higher_is_better: bool | None = field(default=None, eq=False)

    def __attrs_post_init__(self) -> None:
        with suppress(IndexError):  # it has no signature, or is wrong in a way that a call shows
            asked = _OUTPUT_BY_NAME.get(_parameters(self.function)[1])
            if asked and self.output == "value":
                object.__setattr__(self, "output", asked)

    @property
    def maximise(self) -> bool:  # type: ignore[override]
        return self.higher_is_better is not False

    def tried_on(self, target: Target) -> "CustomMetric":
        """Call it before any fit and, unless told, learn its direction from right and wrong answers."""
        if target.classes is None and self.output != "value":
            return self  # it cannot score regression, as the checks will say
        rows = np.unique(np.linspace(0, len(target.values) - 1, _TRIAL_ROWS).astype(np.intp))
        if target.classes is not None:
            rows = np.union1d(rows, np.unique(target.values, return_index=True)[1])
        truth = target.values[rows]
        answers = np.array([truth, truth[np.argsort(truth)[::-1]][np.argsort(np.argsort(truth))]])
        outputs = {"value": answers}
        if target.classes is not None:
            proba = 0.9 * np.eye(target.class_count)[answers] + 0.1 / target.class_count
            outputs |= {"proba": proba, "ranking": proba[..., list(target.ranked_classes)]}
        trial = Predictions.of(target, rows, np.array([0, len(rows)]), **outputs)
        right, wrong = self.over(trial, Segments(trial.bounds, trial.weights))[:, 0]
        if self.higher_is_better is not None:
            return self
        if not (right > wrong or right < wrong):
            raise error(
                "metric-undefined",
                f"`{self}` does not score right answers apart from wrong ones, so its direction is unknown",
                "wrap it: `valdsl.metric(function, higher_is_better=False)`",
            )
        return evolve(self, higher_is_better=bool(right > wrong))

    def _score(self, view: Predictions, subsets: Subsets) -> Array:
        target, truth, answers = view.target, view.truth, present(getattr(view, self.output))
        scored, function = self._for_positive(target) if target.class_count == 2 else (None, self.function)
        if target.classes is not None:
            truth = target.classes[truth]
            if self.output == "value":
                answers = target.classes[answers]
            elif scored is not None and self.output == "proba":
                answers = answers[..., scored]
            elif scored is not None:
                answers = answers[..., 0] if scored == target.ranked_classes[0] else -answers[..., 0]
        scores = [
            [self._call(function, truth[entries], answer[entries], weights) for answer in answers]
            for entries, weights in subsets.each()
        ]
        return np.array(scores).T

    def _for_positive(self, target: Target) -> tuple[int, Callable[..., float]]:
        """Which of two classes the function takes scores of, and the function once it is told so."""
        function, labels, (positive,) = self.function, present(target.classes).tolist(), target.ranked_classes
        given = getattr(function, "keywords", {})
        if given.get("pos_label") in labels:
            return labels.index(given["pos_label"]), function
        takes_label = "pos_label" in _parameters(function) and given.get("average", "binary") == "binary"
        if takes_label and target.positive is not None:
            return positive, partial(function, pos_label=labels[positive])
        # Unless told otherwise, scikit-learn's own take the label that sorts last for the positive one.
        module = getattr(getattr(function, "func", function), "__module__", None) or ""
        return 1 if module.startswith("sklearn.") else positive, function

    def _call(
        self, function: Callable[..., float], truth: Array, answer: Array, weights: Array | None
    ) -> float:
        options: dict[str, Any] = {} if weights is None else {"sample_weight": weights}
        try:
            return float(function(truth, answer, **options))
        except Exception as problem:
            raise error(
                "metric-undefined",
                f"the metric `{self}` raised {type(problem).__name__}: {problem}",
                f"it is called as `function(y_true, y_pred{', sample_weight=w' if options else ''})`",
            ) from problem


def _parameters(function: Callable[..., float]) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:
        return []


# Those that the caller has named for use in specs.
CUSTOM_METRICS: dict[str, CustomMetric] = {}
