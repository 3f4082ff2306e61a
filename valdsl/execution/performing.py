"""Performs one task."""

import time
from collections.abc import Callable, Sequence

import numpy as np
from sklearn import config_context

from valdsl.arrays import Array
from valdsl.binding.scheme import split_to_fit
from valdsl.designs.splits import Partitions, Splits
from valdsl.execution.job import Job
from valdsl.execution.tasks import Block, Failure, Outcome, Task
from valdsl.execution.walking import Walker
from valdsl.fitting.answers import Answer
from valdsl.fitting.fold import RawFold
from valdsl.metrics import Metric, Output, Predictions, Target
from valdsl.optimizer import Branch
from valdsl.optimizer.program import grow


def perform(job: Job, task: Task, checkpoint: Callable[[], None] = lambda: None) -> Outcome:
    started = time.perf_counter()
    sheet, walker = (
        _Sheet(job, task),
        Walker(task.reads, job.needs, job.optimize, job.scheme.seed, checkpoint),
    )
    with config_context(**job.config):
        for branch in job.program(task.candidates):
            served = _take_shortcut(job, branch, sheet)
            for place in np.flatnonzero(~served.all(axis=0)).tolist():
                nodes = branch.nodes
                if served[:, place].any():
                    declined = np.array(branch.candidates)[~served[:, place]].tolist()
                    nodes = grow({number: job.chains[number] for number in declined}, job.table)
                for members, found in walker.walk(nodes, sheet.fold(place)):
                    sheet.enter(members, place, found)
    return sheet.outcome(warnings=walker.warnings, seconds=time.perf_counter() - started)


def lost(job: Job, task: Task, why: str) -> Outcome:
    """The outcome of a task that cannot be performed."""
    sheet = _Sheet(job, task)
    sheet.enter(task.candidates, 0, why)
    return sheet.outcome()


def _take_shortcut(job: Job, branch: Branch, sheet: "_Sheet") -> Array:
    """Which of the branch's candidates need no fit on which splits."""
    candidates, task, splits = branch.candidates, sheet.task, sheet.splits
    if not branch.shortcut or sheet.extra or max(task.numbers) == splits.size:
        return np.zeros((len(candidates), len(task.numbers)), dtype=bool)
    with np.errstate(all="ignore"):
        outputs, served = branch.shortcut.run(
            [job.chains[number] for number in candidates], job.table, splits, task.numbers, task.reads
        )
    sheet.enter_batch(candidates, outputs)
    return served


class _Sheet:
    """Where a task's answers are entered."""

    def __init__(self, job: Job, task: Task) -> None:
        self.job, self.task, self.splits = job, task, job.scheme.at(task.level)
        self.slots = {number: slot for slot, number in enumerate(task.candidates)}
        self.failures: dict[int, Failure] = {}
        self.train_sizes, tests, extras = _sides(self.splits, task.numbers)
        self.tested = self._blank(tests)
        self.extra = self._blank(extras) if any(map(len, extras)) else None
        self._blocks = [(block, bounds_of(block.sizes)) for block in (self.tested, self.extra) if block]

    def _blank(self, parts: Sequence[Array]) -> Block:
        rows = np.concatenate(parts)
        outputs: dict[str, Array] = {
            name: blank(name, len(self.slots), len(rows), self.job.target) for name in self.task.reads
        }
        return Block(rows, np.array(list(map(len, parts))), outputs)

    def fold(self, place: int) -> RawFold:
        train, test, extra = split_to_fit(self.splits, self.task.numbers[place])
        return RawFold(self.job.table, train, test if extra is None else np.concatenate([test, extra]))

    def enter(self, members: Sequence[int], place: int, found: Answer | str) -> None:
        if not isinstance(found, str):
            found = {name: output for name, output in found.items() if name in self.task.reads}
        asked = sum(block.sizes[place] for block, _ in self._blocks)
        if not isinstance(found, str) and (wrong := {len(output) for output in found.values()} - {asked}):
            found = f"it gave {wrong.pop():,} predictions for {asked:,} rows"
        elif not isinstance(found, str) and "ranking" in self.task.reads and "ranking" not in found:
            found = found | {"ranking": np.full((asked, 1), np.nan)}
        for member in members:
            if isinstance(found, str):
                self.failures.setdefault(member, Failure(self.task.numbers[place], found))
                continue
            start = 0
            for block, bounds in self._blocks:
                end = start + block.sizes[place]
                for name, output in found.items():
                    block.outputs[name][self.slots[member], bounds[place] : bounds[place + 1]] = output[
                        start:end
                    ]
                start = end

    def enter_batch(self, members: Sequence[int], found: Answer) -> None:
        read: dict[str, Array] = {name: output for name, output in found.items() if name in self.task.reads}
        if tuple(members) == self.task.candidates:
            self.tested = self.tested._replace(outputs={**self.tested.outputs, **read})
            self._blocks[0] = self.tested, self._blocks[0][1]
            return
        for name, output in read.items():
            self.tested.outputs[name][[self.slots[number] for number in members]] = output

    def outcome(self, **more: object) -> Outcome:
        fields: dict[str, object] = {"tested": self.tested, "extra": self.extra}
        if metric := self.task.reduce_to:
            fields = {"scores": self._scores(metric)}
        return Outcome(task=self.task, train_sizes=self.train_sizes, failures=self.failures, **fields, **more)  # type: ignore[arg-type]

    def _scores(self, metric: Metric) -> Array:
        scores = np.full((len(self.slots), len(self.task.numbers)), np.nan)
        if sound := [slot for number, slot in self.slots.items() if number not in self.failures]:
            predictions = predictions_of(self.tested, self.job.target)
            scores[sound] = metric.per_split(
                predictions.of_candidates(sound) if self.failures else predictions
            )
        return scores


def _sides(splits: Splits, numbers: Sequence[int]) -> tuple[Array, list[Array], list[Array]]:
    """Each split's training size, test rows and extra rows, without making training sets where possible."""
    if isinstance(splits, Partitions):
        tests = [splits.test(number) for number in numbers]
        return len(splits.rows) - np.array(list(map(len, tests))), tests, []
    sizes, tests, extras = [], [], []
    for train, test, extra in (split_to_fit(splits, number) for number in numbers):
        sizes.append(len(train))
        tests.append(test)
        extras.append(test[:0] if extra is None else extra)
    return np.array(sizes), tests, extras


def blank(output: Output, candidates: int, entries: int, target: Target) -> Array:
    if output == "value":
        return np.zeros((candidates, entries), dtype=target.values.dtype)
    width = target.class_count if output == "proba" else len(target.ranked_classes)
    return np.full((candidates, entries, width), np.nan)


def bounds_of(sizes: Array) -> Array:
    return np.concatenate([[0], np.cumsum(sizes)])


def predictions_of(block: Block, target: Target) -> Predictions:
    return Predictions.of(target, block.rows, bounds_of(block.sizes), **block.outputs)
