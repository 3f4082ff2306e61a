"""Scores of made-up predictions on real splits."""

import numpy as np

from valdsl.designs import Rows
from valdsl.inference.evidence import Evidence
from valdsl.inference.methods import default_method
from valdsl.inference.scores import Scores
from valdsl.inference.setting import Setting
from valdsl.metrics import Predictions, Target


def scores_of(design, metric, truth, said, jitter=0.0, **roles):
    """`said[candidate, row]` is a number, or the odds of each class; `jitter` varies it from fit to fit."""
    generator, said = np.random.default_rng(0), np.asarray(said, dtype=float)
    classes = np.arange(said.shape[2]) if said.ndim == 3 else None
    target = Target(values=truth, classes=classes, **roles)
    everything = np.arange(len(truth))
    rows = Rows(
        positions=everything,
        target=truth,
        numeric_target=classes is None,
        groups=target.groups,
        time=target.time,
    )
    splits = design.splits(rows, 0)

    def predicted(sets):
        entries = np.concatenate(sets)
        found = said[:, entries] * np.exp(jitter * generator.normal(size=said[0, entries].shape))
        outputs = {"value": found}
        if classes is not None:
            proba = found / found.sum(axis=2, keepdims=True)
            ranking = proba[..., list(target.ranked_classes)]
            outputs = {"value": found.argmax(axis=2), "proba": proba, "ranking": ranking}
        return Predictions.of(target, entries, np.cumsum([0, *map(len, sets)]), **outputs)

    evidence = Evidence(
        splits=splits,
        train_sizes=np.array([len(split.train) for split in splits]),
        tested=predicted([split.test for split in splits]),
        extra=predicted([everything] * splits.size) if splits.shape.scores_all_rows else None,
        full_fit=predicted([everything]) if splits.shape.needs_full_fit else None,
    )
    return Scores.of(metric, evidence)


def method_for(scores):
    target = scores.evidence.target
    setting = Setting(
        shape=scores.shape,
        metric=scores.metric,
        classes=target.class_count or None,
        groups=None if target.groups is None else len(set(target.groups)),
        timed=target.time is not None,
        weighted=target.weights is not None,
    )
    return default_method(setting)


def guesses(rows, classes=2, skills=(1.5, 1.0), seed=0):
    """A target and what two candidates say about it. Without classes, regression."""
    generator, skills = np.random.default_rng(seed), np.array(skills)
    if not classes:
        truth = 5 + generator.normal(size=rows)
        return truth, truth + generator.normal(size=(len(skills), rows)) / skills[:, None]
    truth = generator.permutation(rows) % classes
    noise = generator.normal(size=(len(skills), rows, classes))
    return truth, np.exp(noise + skills[:, None, None] * np.eye(classes)[truth])


def labelled(truth, *mistakes):
    """What candidates say who are right on two classes, but for their mistaken rows."""
    answers = [np.where(np.isin(np.arange(len(truth)), rows), 1 - truth, truth) for rows in mistakes]
    return 0.1 + np.eye(2)[answers]
