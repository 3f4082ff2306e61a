"""One call of a fitted classifier for all metrics.

Before: `predict`, `predict_proba` and `decision_function`. After: one of them, where the class's own
`predict` is known to take the largest score.
"""

from collections.abc import Set
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from valdsl.arrays import Array, Estimator
from valdsl.fitting import answers
from valdsl.fitting.fold import Fold
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.ties import has_near_tie

_BY_PROBA = {
    "DecisionTreeClassifier",
    "ExtraTreeClassifier",
    "ExtraTreesClassifier",
    "RandomForestClassifier",
}
# These decide on logarithms or votes, so a near tie in their probabilities is left to them.
_BY_CLEAR_PROBA = {"BernoulliNB", "GaussianNB", "KNeighborsClassifier", "MultinomialNB"}
_SVM_OUTPUTS = {"probability", "break_ties", "decision_function_shape"}


class _Said(NamedTuple):
    labels: Array
    proba: Array | None
    decision: Array | None


def ask_once(step: Step, model: Estimator, fold: Fold, reads: Set[Output]) -> answers.Answer:
    name, target = step.known_as, fold.table.target
    found = None
    if "value" in reads and len(reads) > 1:
        is_logistic = name == "LogisticRegression" and "multi_class" not in step.changed
        is_plain_svm = name == "SVC" and not step.changed.keys() & _SVM_OUTPUTS
        if name in _BY_PROBA or name in _BY_CLEAR_PROBA:
            found = _from_proba(model, fold, is_exact=name in _BY_PROBA)
        elif target.class_count == 2 and (is_logistic or is_plain_svm):
            found = _from_sign(model, fold, is_logistic)
        elif is_plain_svm and len(model.classes_) > 2 and model.kernel == "rbf":
            found = _from_votes(model, fold)
    if found is None:
        return answers.ask(model, fold, reads)
    return answers.classes(target, reads, model.classes_, *found)


def _from_proba(model: Estimator, fold: Fold, is_exact: bool) -> _Said:
    proba = model.predict_proba(fold.asked)
    is_clear = is_exact or not has_near_tie(proba).any()
    return _Said(model.classes_[proba.argmax(axis=1)] if is_clear else model.predict(fold.asked), proba, None)


def _from_sign(model: Estimator, fold: Fold, is_logistic: bool) -> _Said | None:
    decision = model.decision_function(fold.asked)
    chance = expit(decision)
    proba = np.column_stack([1 - chance, chance]) if is_logistic else None
    return _Said(model.classes_[(decision > 0).astype(np.intp)], proba, decision) if decision.all() else None


def _from_votes(model: Estimator, fold: Fold) -> _Said | None:
    """A class's score is its votes, give or take a third. With no intercept, a pair of classes may draw."""
    if not model.intercept_.all():
        return None
    decision = model.decision_function(fold.asked)
    return _Said(model.classes_[np.rint(decision).argmax(axis=1)], None, decision)
