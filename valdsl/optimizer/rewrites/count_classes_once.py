"""Smoothing of multinomial naive Bayes.

Before: `MultinomialNB(alpha={a, b, c})` counts the features of each class three times.
After: once, and only the features that the asked rows have get a logarithm.
"""

from collections.abc import Hashable, Iterator, Sequence, Set

import numpy as np
from scipy import sparse
from scipy.special import logsumexp

from valdsl.fitting.answers import Answer, classes
from valdsl.fitting.fold import Fold
from valdsl.fitting.steps import fit_predictor
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Sweep
from valdsl.optimizer.ties import has_close_rival, has_near_tie

_LEAST_ALPHA = 1e-10  # below this the estimator may replace it


class CountClassesOnce(Sweep):
    name = "count classes once"

    def family(self, step: Step) -> Hashable | None:
        if step.known_as != "MultinomialNB" or not step.is_valid or np.ndim(step.parameters["alpha"]):
            return None
        return step.apart_from("alpha") if step.parameters["alpha"] >= _LEAST_ALPHA else None

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Answer | None]:
        fold = fold.as_arrays()
        if getattr(fold.asked, "dtype", None) not in (np.float64, np.int64):
            return
        model, asked = fit_predictor(steps[0], fold), sparse.csr_array(fold.asked)
        used = np.flatnonzero(np.bincount(asked.indices, minlength=asked.shape[1]))
        asked, counts, totals = (
            asked[:, used],
            model.feature_count_[:, used].T,
            model.feature_count_.sum(axis=1),
        )
        is_empty = np.diff(asked.indptr) == 0  # its tie is the priors' own, and exact
        for step in steps:
            alpha = step.parameters["alpha"]
            logs = np.log(counts + alpha) - np.log(totals + alpha * model.n_features_in_)
            joint = asked @ logs + model.class_log_prior_
            is_doubtful = has_near_tie(joint)
            if "ranking" in reads:
                is_doubtful |= has_close_rival(joint[:, -1] - joint[:, 0])
            if (is_doubtful & ~is_empty).any():
                yield None
                continue
            proba = None if reads == {"value"} else np.exp(joint - logsumexp(joint, axis=1, keepdims=True))
            yield classes(
                fold.table.target, reads, model.classes_, model.classes_[joint.argmax(axis=1)], proba
            )
