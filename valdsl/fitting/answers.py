"""What a fitted model says about some rows, aligned to the whole list of classes."""

from collections.abc import Set
from typing import Any

import numpy as np
import pandas as pd

from valdsl.arrays import Array, Estimator
from valdsl.fitting.fold import Fold
from valdsl.metrics import Output, Target

Answer = dict[Output, Array]
_COARSE = float(np.finfo(np.float32).eps)


def ask(model: Estimator, fold: Fold, reads: Set[Output]) -> Answer:
    """Call each method that the metrics need. Ranks are by `decision_function` where scikit-learn's are."""
    target, X = fold.table.target, fold.asked
    if target.classes is None:
        return numbers(model.predict(X))
    has_proba, has_decision = (hasattr(model, name) for name in ("predict_proba", "decision_function"))
    by_decision = "ranking" in reads and has_decision and (target.class_count == 2 or not has_proba)
    wants_proba = "proba" in reads or ("ranking" in reads and not by_decision)
    if by_decision and target.class_count > 2 and getattr(model, "decision_function_shape", "") == "ovo":
        raise ValueError("`decision_function_shape=ovo` gives no score for each class")
    return classes(
        target,
        reads,
        model.classes_ if hasattr(model, "classes_") else np.unique(fold.y),
        labels=model.predict(X) if "value" in reads else None,
        proba=model.predict_proba(X) if wants_proba and has_proba else None,
        decision=model.decision_function(X) if by_decision else None,
    )


def numbers(predicted: Any) -> Answer:
    return {"value": _finite(np.ravel(predicted), "prediction")}


def classes(
    target: Target,
    reads: Set[Output],
    known: Any,
    labels: Any = None,
    proba: Any = None,
    decision: Any = None,
) -> Answer:
    """`known` are the labels of the columns of `proba` and `decision`. It may give more than is read."""
    answer: Answer = {} if labels is None else {"value": codes_of(labels, target)}
    columns = codes_of(known, target) if proba is not None or decision is not None else None
    if proba is not None:
        is_coarse, given = getattr(proba, "dtype", None) == np.float32, _finite(proba, "probability")
        proba = answer["proba"] = _aligned(given, columns, target, 0.0)
        if is_coarse:  # in 32 bits, a probability of 1 only means that it is within this much of 1
            answer["proba"] = _aligned(np.clip(given, _COARSE, 1 - _COARSE), columns, target, 0.0)
    if "ranking" in reads:
        if decision is not None and (target.class_count == 2 or proba is None):
            scores = _finite(decision, "decision", allow_infinite=True).reshape(len(decision), -1)
            proba = _aligned(
                np.hstack([-scores, scores]) if scores.shape[1] == 1 else scores, columns, target, -np.inf
            )
        if proba is not None:
            answer["ranking"] = proba[:, list(target.ranked_classes)]
    return answer


def codes_of(labels: Any, target: Target) -> Array:
    assert target.classes is not None
    labels = np.ravel(labels)
    if labels.dtype.kind in "biuf" and target.classes.dtype.kind in "biuf":
        codes = np.searchsorted(target.classes[:-1], labels)
        unknown = target.classes[codes] != labels
    else:
        index = {label: code for code, label in enumerate(target.classes.tolist())}
        of_distinct, distinct = pd.factorize(labels.astype(object), use_na_sentinel=False)
        codes = np.array([index.get(label, -1) for label in distinct], dtype=np.intp)[of_distinct]
        unknown = codes < 0
    if unknown.any():
        raise ValueError(f"it predicted `{labels[unknown.argmax()]}`, which is no class of the target")
    return np.asarray(codes)


def _aligned(scores: Array, columns: Array | None, target: Target, absent: float) -> Array:
    assert columns is not None
    if scores.ndim != 2 or scores.shape[1] < len(columns):
        raise ValueError(f"it gave scores of the shape {scores.shape} for {len(columns)} classes")
    aligned = np.full((len(scores), target.class_count), absent)
    aligned[:, columns] = scores[:, : len(columns)]
    return aligned


def _finite(values: Any, what: str, allow_infinite: bool = False) -> Array:
    floats = np.asarray(values, dtype=float)
    if np.isnan(floats).any() if allow_infinite else not np.isfinite(floats).all():
        raise ValueError(f"a {what} is missing or infinite")
    return floats
