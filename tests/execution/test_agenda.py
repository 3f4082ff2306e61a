"""How a round is cut into tasks."""

from collections import Counter

import numpy as np
import pytest

import valdsl
from valdsl.execution.agenda import Agenda
from valdsl.execution.job import Job
from valdsl.execution.tasks import Outcome, Task

MODELS = """
data builtin(diabetes)
model quick = Lasso
model slow = RandomForestRegressor
model several = MinMaxScaler | DecisionTreeRegressor(max_depth={1, 2, 3})
model summed = Ridge
"""


def tasks_of(design, seats, seconds=lambda task: 0.01):
    (experiment,) = valdsl.compile(MODELS + design).bind().experiments
    everything = Task(None, range(experiment.scheme.outer.size), tuple(range(6)), frozenset({"value"}))
    agenda, tasks = Agenda(Job.of(experiment, optimize=True), [everything], seats), []
    while agenda:
        tasks.append(task := agenda.take())
        agenda.observe(Outcome(task=task, train_sizes=np.empty(0), seconds=seconds(task) * len(task.numbers)))
    return tasks


@pytest.mark.parametrize(("design", "splits"), [("holdout", 1), ("kfold(5, repeats=300)", 1500)])
@pytest.mark.parametrize("seats", [1, 2, 16])
def test_every_fit_is_handed_out_once(design, splits, seats):
    fits = Counter(
        (each, number)
        for task in tasks_of(design, seats)
        for each in task.candidates
        for number in task.numbers
    )
    assert fits == Counter((each, number) for each in range(6) for number in range(splits))


def test_the_longest_work_goes_first():
    tasks = tasks_of("kfold(10)", 2, lambda task: 1.0 if task.candidates == (0,) else 0.01)
    assert tasks[0].candidates == (1,)  # by a guess, until all have been timed
    assert [task.candidates for task in tasks[4:13]] == [(0,)] * 9


def test_idle_cores_divide_a_shared_prefix():
    assert (2, 3, 4) in [task.candidates for task in tasks_of("holdout", 1)]
    assert {(2,), (3,), (4,)} <= {task.candidates for task in tasks_of("holdout", 8)}


def test_a_shortcut_gets_the_same_batches_on_any_machine():
    def batches(seats, seconds):
        return [
            task.numbers
            for task in tasks_of("kfold(5, repeats=300)", seats, lambda _: seconds)
            if task.candidates == (5,)
        ]

    assert batches(1, 1e-6) == batches(32, 10.0)
