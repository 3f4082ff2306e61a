"""Runs tasks on this machine's cores.

Work starts in this process at once, and workers join only if it lasts. So a small plan never waits
for a process to start. Workers stay for the next run.
"""

import math
import multiprocessing
import os
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

import joblib
from attrs import define, evolve, field

from valdsl.execution.agenda import Agenda
from valdsl.execution.job import Job
from valdsl.execution.performing import lost
from valdsl.execution.seats import ThreadSeat, Worker
from valdsl.execution.shipping import ship
from valdsl.execution.tasks import Outcome, Task

# How long work must have lasted, and be expected to last, before a warm or a new worker is called.
_WARM_SECONDS, _COLD_SECONDS = 0.02, 0.4
# About how long even a warm worker needs before it is of use.
_LOADING_SECONDS = 0.04
# Short runs that a warm worker would have helped: once they add up to this, one is started.
_PATIENT_SECONDS = 2.0
_HEARTBEAT_SECONDS = 0.25
_LARGE_CELLS = 500_000
_DIED = "its process died; it may have crashed or run out of memory"


@define(eq=False)
class _Hired:
    worker: Worker
    loaded: Future[None]
    running: deque[tuple[Task, Future[Outcome]]] = field(factory=deque)


class LocalCrew:
    _idle: ClassVar[list[Worker]] = []
    _has_wanted_workers: ClassVar[bool] = False
    _seconds_alone: ClassVar[float] = 0.0

    def __init__(self, job: Job, jobs: int | None) -> None:
        self.seats = jobs or joblib.cpu_count()
        self._job = job
        self._began = self._round_began = time.monotonic()
        self._hired: list[_Hired] = []
        self._here: ThreadSeat | None = None
        self._mine: Future[Outcome] | None = None
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._can_hire = self.seats > 1 and not multiprocessing.current_process().daemon
        # The caller's code might bring down its process, and the other models' results with it.
        self._isolate = any(step.is_foreign for chain in job.chains for step in chain)
        self._isolate_at_once = self._isolate and jobs is not None
        self._deadly: set[int] = set()
        self._suspects: set[int] = set()

    def run(self, agenda: Agenda) -> Iterator[Outcome | None]:
        """Outcomes as they come, and None now and then."""
        self._round_began = time.monotonic()
        if self._here is None:
            is_lone_fit = agenda.splits == 1 and self._job.scheme.inner_design is None
            is_large = math.prod(self._job.X.shape) > _LARGE_CELLS
            self._here = ThreadSeat(self._job, self.seats > 1 and is_lone_fit and is_large)
        while agenda or self._mine or any(each.running for each in self._hired):
            yield from self._hand_out(agenda, self._here)
            pending: list[Future[Any]] = [self._mine] if self._mine else []
            pending += [each.running[0][1] for each in self._hired if each.running]
            pending += [each.loaded for each in self._hired if agenda and not each.loaded.done()]
            is_early = self._can_hire and time.monotonic() - self._round_began < 2 * _COLD_SECONDS
            wait(
                pending,
                _WARM_SECONDS if is_early and not self._hired else _HEARTBEAT_SECONDS,
                FIRST_COMPLETED,
            )
            yield from self._collect(agenda)
            yield None

    def _hand_out(self, agenda: Agenda, here: ThreadSeat) -> Iterator[Outcome]:
        ready = [each for each in self._hired if each.loaded.done() and not each.loaded.exception()]
        stands_back = self._can_hire and (
            self._isolate_at_once or self._suspects or (self._isolate and ready)
        )
        if agenda and not (self._mine or stands_back):
            task = agenda.take()
            if self._deadly.issuperset(task.candidates):
                yield lost(self._job, task, _DIED)
            else:
                self._mine = here.submit(task)
        for each in ready:
            while agenda and len(each.running) <= agenda.has_short_work:
                task = agenda.take()
                if self._deadly.issuperset(task.candidates):
                    yield lost(self._job, task, _DIED)
                    continue
                future: Future[Outcome] = Future()
                try:
                    future = each.worker.submit(self._shipment, task)
                except BrokenExecutor as problem:
                    future.set_exception(problem)
                each.running.append((task, future))
        if agenda and self._can_hire:
            self._hire(agenda, at_once=bool(stands_back))

    def _hire(self, agenda: Agenda, at_once: bool) -> None:
        wanted = min(self.seats - (not (self._isolate or at_once)), agenda.splits)
        while len(self._hired) < wanted and self._can_hire:
            is_warm = bool(self._idle) and self._idle[-1].is_warm
            least = _WARM_SECONDS if is_warm or self._seconds_alone > _PATIENT_SECONDS else _COLD_SECONDS
            # Work that has not been timed must itself have lasted; an earlier round says nothing of it.
            began = self._round_began if agenda.seconds == math.inf else self._began
            enough = max(least, _LOADING_SECONDS) * (len(self._hired) + 2)
            pays = time.monotonic() - began > least and agenda.seconds > enough
            if not (pays or (at_once and (self._isolate_at_once or not self._hired))):
                return
            worker = self._idle.pop() if self._idle else Worker()
            try:
                self._hired.append(_Hired(worker, worker.load(self._shipment)))
            except BrokenExecutor:  # it died while idle
                worker.kill()
            except Exception:  # the job cannot be pickled or written, so it all runs here
                self._idle.append(worker)
                self._can_hire = False

    @property
    def _shipment(self) -> Path:
        if self._folder is None:
            self._folder = tempfile.TemporaryDirectory(prefix="valdsl-", ignore_cleanup_errors=True)
            ship(self._job, Path(self._folder.name, "job"))
        return Path(self._folder.name, "job")

    def _collect(self, agenda: Agenda) -> Iterator[Outcome]:
        if self._mine and self._mine.done():
            finished, self._mine = self._mine, None
            yield finished.result()
        for each in list(self._hired):
            if each.loaded.done() and each.loaded.exception():
                self._dismiss(each)
                self._can_hire = False
            while each.running and each.running[0][1].done():
                task, future = each.running.popleft()
                if isinstance(future.exception(), BrokenExecutor):
                    yield from self._mourn(each, task, agenda)
                else:
                    yield future.result()

    def _mourn(self, hired: _Hired, task: Task, agenda: Agenda) -> Iterator[Outcome]:
        """Candidates that shared the fatal task are tried again apart, so that only the culprit fails."""
        self._dismiss(hired)
        while hired.running:
            agenda.add(hired.running.popleft()[0])
        self._suspects.update(task.candidates)
        if len(task.candidates) == 1:
            self._deadly.update(task.candidates)
            yield lost(self._job, task, _DIED)
            return
        for candidate in task.candidates:
            agenda.add(evolve(task, candidates=(candidate,)))

    def _dismiss(self, hired: _Hired) -> None:
        self._hired.remove(hired)
        hired.worker.kill()

    def close(self, abandon: bool) -> None:
        if self._here:
            self._here.close(wait=not abandon)
        runs_again = LocalCrew._has_wanted_workers or self._seconds_alone > _PATIENT_SECONDS
        for each in self._hired:
            # A script that ends now would wait for a starting worker. One that runs again can use it.
            # A child process, too, waits for its workers before it ends.
            is_child = multiprocessing.parent_process() is not None
            if abandon or is_child or not (each.worker.started.done() or runs_again):
                each.worker.kill()
                continue
            with suppress(BrokenExecutor):
                each.worker.unload()
                self._idle.append(each.worker)
        LocalCrew._has_wanted_workers |= bool(self._hired)
        if self._hired:
            LocalCrew._seconds_alone = 0.0
        elif self._can_hire and (seconds := time.monotonic() - self._began) > _COLD_SECONDS / 2:
            LocalCrew._seconds_alone += seconds
        if self._folder:
            self._folder.cleanup()

    @classmethod
    def dismiss_idle(cls) -> None:
        while cls._idle:
            cls._idle.pop().kill()


if hasattr(os, "register_at_fork"):  # a forked child cannot reach its parent's workers
    os.register_at_fork(after_in_child=LocalCrew._idle.clear)
