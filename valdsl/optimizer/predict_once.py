"""One call of a fitted classifier for all metrics.

Before: `predict`, `predict_proba` and `decision_function`. After: one of them, where the class's own
`predict` is known to take the largest score.
"""

from collections.abc import Set

import numpy as np
from scipy.special import expit

from valdsl.arrays import Estimator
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


def ask_once(step: Step, model: Estimator, fold: Fold, reads: Set[Output]) -> answers.Answer:
    name, target = step.known_as, fold.table.target
    if "value" in reads and len(reads) > 1:
        if name in _BY_PROBA or name in _BY_CLEAR_PROBA:
            proba = model.predict_proba(fold.asked)
            clear = name in _BY_PROBA or not has_near_tie(proba).any()
            labels = model.classes_[proba.argmax(axis=1)] if clear else model.predict(fold.asked)
            return answers.classes(target, reads, model.classes_, labels, proba)
        is_logistic = name == "LogisticRegression" and "multi_class" not in step.changed
        if target.class_count == 2 and (is_logistic or (name == "SVC" and "proba" not in reads)):
            decision = model.decision_function(fold.asked)
            if decision.all():
                chance = expit(decision)
                proba = np.column_stack([1 - chance, chance]) if "proba" in reads else None
                labels = model.classes_[(decision > 0).astype(np.intp)]
                return answers.classes(target, reads, model.classes_, labels, proba, decision)
    return answers.ask(model, fold, reads)
