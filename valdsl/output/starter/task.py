"""The models, metrics and designs that suit a target."""

from typing import NamedTuple

import pandas as pd

from valdsl.data import find_label
from valdsl.output.starter.spelling import quoted
from valdsl.terms import spell

_MOST_CLASSES, _RARE_SHARE, _MANY_ROWS = 10, 0.2, 20_000


class Task(NamedTuple):
    is_classification: bool
    notes: list[str]
    # The first choice, then what needs less of the test sets.
    metrics: list[str]
    positive: str | None = None


def task_of(target: pd.Series) -> Task:
    name, counts = target.name, target.value_counts()
    counts = counts[counts > 0]
    is_number = target.dtype.kind in "iuf"
    if is_number and (len(counts) > _MOST_CLASSES or (target != target.round()).any()):
        return Task(False, [f"`{name}` is taken as an amount."], ["rmse, mae, r2", "rmse, mae"])
    labels = [int(label) if is_number else label for label in counts.index.tolist()]
    if len(labels) == 2:
        return _binary(name, dict(zip(labels, counts / len(target), strict=True)))
    notes = [f"`{name}` is taken as {len(labels):,} classes."]
    notes += ["If it is an amount, use regressors and `rmse`."] * is_number
    if counts.min() < _RARE_SHARE * counts.max():
        notes.append("They differ much in size, so each counts equally in the first metric.")
        return Task(True, notes, ["balanced_accuracy, accuracy, log_loss", "accuracy"])
    return Task(True, notes, ["accuracy, log_loss", "accuracy"])


def _binary(name: str, shares: dict[object, float]) -> Task:
    yes = find_label(1, shares)
    has_opposite = any(find_label(no, shares) is not None for no in (0, -1))
    positive = yes if yes is not None and has_opposite else min(shares, key=shares.__getitem__)
    notes = [
        f"`{name}` has two classes. `{positive}`, in {shares[positive]:.1%} of rows, is the positive one."
    ]
    metrics = "roc_auc, accuracy, brier"
    if min(shares.values()) < _RARE_SHARE:
        notes.append("With a class so rare, accuracy would flatter a model that never predicts it.")
        metrics = f"roc_auc, {'average_precision' if shares[positive] < 0.5 else 'balanced_accuracy'}, brier"
    written = quoted(positive) if isinstance(positive, str) else spell(positive)
    return Task(True, notes, [metrics, "brier, accuracy"], written)


def models(task: Task, rows: int, text: str | None) -> list[str]:
    """`text` is the one column to learn from, as a spec writes it."""
    kind = "Classifier" if task.is_classification else "Regressor"
    linear = (
        "LogisticRegression(C={0.01, 0.1, 1, 10}, max_iter=1000)"
        if task.is_classification
        else "Ridge(alpha={1000, 100, 10, 1, 0.1})"
    )
    if text:
        words = f"Keep({text}) | TfidfVectorizer"
        return [f"model guess = {words} | Dummy{kind}", f"model linear = {words} | {linear}"]
    trees = (
        "boosting = Prepare | HistGradientBoosting"
        if rows > _MANY_ROWS
        else "forest = Prepare | RandomForest"
    )
    return [
        f"model guess = Prepare | Dummy{kind}",
        f"model linear = Prepare | {linear}",
        f"model {trees}{kind}",
    ]


def designs(task: Task, is_timed: bool) -> list[str]:
    """The first choice, then what a smaller table allows."""
    if is_timed:
        return [
            f"nested(outer=rolling({outer}), inner=rolling({inner}))" for outer, inner in ((5, 3), (2, 2))
        ]
    return [
        f"nested(outer=kfold({outer}{flag}), inner=kfold({inner}{flag}))"
        for flag in [", stratified"] * task.is_classification + [""]
        for outer, inner in ((5, 3), (3, 2))
    ]
