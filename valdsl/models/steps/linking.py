"""Tells the steps of a pipeline what they need to know about their neighbours."""

import copy
from collections.abc import Sequence
from typing import Any

from valdsl.arrays import Estimator
from valdsl.models.parameters import is_a, steps_of
from valdsl.models.steps.keep import Keep
from valdsl.models.steps.screen import Screen
from valdsl.models.steps.union import Union
from valdsl.models.traits.roles import Task, is_vectoriser, task_of


def link(steps: Sequence[Estimator], task: Task | None = None) -> list[Estimator]:
    """The steps of a spec's pipeline, made to fit together. Those that change are copies.

    A vectoriser gets documents: from the `Keep` before it, or else from one that is put there.
    `Screen` and `TargetEncoder` learn the task from the last step, so an integer target is not guessed at.
    """
    task = (task_of(steps[-1]) if steps else None) or task
    linked: list[Estimator] = []
    for step in steps:
        if is_vectoriser(step):
            while linked and isinstance(linked[-1], str):
                linked.pop()
            before = linked.pop() if linked and isinstance(linked[-1], Keep) else Keep(None)
            linked.append(_with(before, documents=True))
        linked.append(_told(step, task))
    return linked


def _told(step: Estimator, task: Task | None) -> Estimator:
    if isinstance(step, Screen) and step.task is None and task:
        return _with(step, task=task)
    if is_a(step, "TargetEncoder") and step.target_type == "auto" and task == "regression":
        return _with(step, target_type="continuous")
    if isinstance(step, Union):
        return _with(step, branches=tuple(_joined(link(steps_of(each), task)) for each in step.branches))
    if is_a(step, "Pipeline"):
        return _joined(link(steps_of(step), task), type(step))
    return step


def _joined(steps: list[Estimator], pipeline: type | None = None) -> Estimator:
    if len(steps) < 2:
        return steps[0] if steps else "passthrough"
    from sklearn.pipeline import Pipeline

    return (pipeline or Pipeline)([(f"step{number}", step) for number, step in enumerate(steps)])


def _with(step: Estimator, **parameters: Any) -> Estimator:
    twin = copy.copy(step)
    vars(twin).update(parameters)
    return twin
