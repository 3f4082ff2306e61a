"""Cuts a round into tasks as they are asked for: the slowest work first, in pieces of a useful size."""

import heapq
import math
from collections import deque
from collections.abc import Iterable
from itertools import count

from attrs import define, evolve, field

from valdsl.execution.job import Job
from valdsl.execution.tasks import Outcome, Task
from valdsl.optimizer import divided

_TASK_SECONDS = 0.2
# A shortcut's last digits depend on where its batches start, so their size must not depend on timing.
_SHORTCUT_SPLITS, _SHORTCUT_ROWS = 512, 2_000_000


@define(eq=False)
class _Line:
    """The waiting work of one branch."""

    batched: bool
    guess: float  # orders the lines until they have been timed
    tasks: deque[Task] = field(factory=deque)
    splits: int = 0
    seconds_per_split: float = math.inf


class Agenda:
    def __init__(self, job: Job, requests: Iterable[Task], seats: int) -> None:
        self._job, self._seats = job, seats
        self._lines: dict[tuple[int, ...], _Line] = {}
        # Slowest first. An entry whose line has since emptied or been timed again is passed over.
        self._heap: list[tuple[float, float, int, _Line]] = []
        self._order = count()
        self.splits, self._untimed_splits, self._timed_seconds = 0, 0, 0.0
        work = [(request, branch) for request in requests for branch in job.program(request.candidates)]
        splits = sum(len(request.numbers) for request, _ in work)
        is_uneven = splits < 4 * seats and splits % seats
        for request, branch in work:
            for candidates in divided(branch, seats) if is_uneven else [branch.candidates]:
                self.add(evolve(request, candidates=candidates))

    def add(self, task: Task) -> None:
        if task.candidates not in self._lines:
            batched = any(branch.shortcut for branch in self._job.program(task.candidates))
            guess = sum(self._job.chains[number][-1].effort for number in task.candidates)
            self._lines[task.candidates] = _Line(batched, 0 if batched else guess)
        line = self._lines[task.candidates]
        line.tasks.append(task)
        self._count(line, len(task.numbers))
        if len(line.tasks) == 1:
            self._queue(line)

    def _count(self, line: _Line, splits: int) -> None:
        line.splits += splits
        self.splits += splits
        if line.seconds_per_split == math.inf:
            self._untimed_splits += splits
        else:
            self._timed_seconds += splits * line.seconds_per_split

    def _queue(self, line: _Line) -> None:
        heapq.heappush(self._heap, (-line.seconds_per_split, -line.guess, next(self._order), line))

    @property
    def _slowest(self) -> _Line:
        while not (line := self._heap[0][-1]).tasks or -self._heap[0][0] != line.seconds_per_split:
            heapq.heappop(self._heap)
        return line

    def __bool__(self) -> bool:
        return self.splits > 0

    @property
    def seconds(self) -> float:
        """For one core; infinite while some work has not been timed."""
        return math.inf if self._untimed_splits else self._timed_seconds

    @property
    def has_short_work(self) -> bool:
        """Whether the next task is brief and far from the last, so that it may queue behind another."""
        slowest = self._slowest.seconds_per_split if self else math.inf
        return slowest < _TASK_SECONDS and self.seconds > 2 * self._seats * max(slowest, 0.01)

    def take(self) -> Task:
        line = self._slowest
        task = line.tasks.popleft()
        if (size := self._size(line, task)) < len(task.numbers):
            line.tasks.appendleft(evolve(task, numbers=task.numbers[size:]))
            task = evolve(task, numbers=task.numbers[:size])
        self._count(line, -len(task.numbers))
        return task

    def _size(self, line: _Line, task: Task) -> int:
        splits = self._job.scheme.at(task.level) if line.batched else None
        if splits is not None:
            rows = (
                len(splits.rows)
                if splits.shape.kind in ("bootstrap", "subsample")
                else splits.entries / splits.size
            )
            size = max(1, min(_SHORTCUT_SPLITS, int(_SHORTCUT_ROWS / rows)))
            # The fit on all rows goes alone.
            return min(size, max(1, len(task.numbers) - (task.numbers[-1] == splits.size)))
        # Pieces shrink towards the end, so that all cores finish together.
        seconds = min(_TASK_SECONDS, self.seconds / (3 * self._seats))
        return max(1, int(seconds / line.seconds_per_split))

    def observe(self, outcome: Outcome) -> None:
        line = self._lines[outcome.task.candidates]
        self._count(line, -(waiting := line.splits))
        line.seconds_per_split = max(outcome.seconds / len(outcome.task.numbers), 1e-7)
        self._count(line, waiting)
        self._queue(line)
