"""Hands tasks to a Dask cluster as its threads come free.

Each task is tied to one worker. Left to Dask, a task that crashes its worker would be passed on to
the next, until none was left.
"""

import pickle
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

import cloudpickle
from attrs import evolve
from distributed import Client, Future, KilledWorker

from valdsl.diagnostics import ValdslError, error
from valdsl.execution.agenda import Agenda
from valdsl.execution.job import Job
from valdsl.execution.performing import lost
from valdsl.execution.surroundings import summary
from valdsl.execution.tasks import Outcome, Task
from valdsl.sharing.cluster.cargo import Cargo, perform_with
from valdsl.sharing.cluster.workers import Workers

_HEARTBEAT_SECONDS = 0.25
_DIED = "its worker died twice; it may have crashed or run out of memory"


class _Errand(NamedTuple):
    task: Task
    worker: str
    # A worker has died with it before, so it now has one to itself.
    on_trial: bool


class DaskCrew:
    def __init__(self, client: Client, job: Job) -> None:
        self._client, self._job = client, job
        self._cargo: str | None = None
        self._running: dict[Future, _Errand] = {}
        self._finished: SimpleQueue[Future] = SimpleQueue()
        self._suspects: deque[Task] = deque()
        self._deadly: set[int] = set()
        with _reported():
            self._workers = Workers(client)
        self.seats = max(1, sum(self._workers.threads.values()))

    def run(self, agenda: Agenda) -> Iterator[Outcome | None]:
        while agenda or self._running or self._suspects:
            with _reported():
                outcomes = [*self._hand_out(agenda), *self._collect()]
            yield from (*outcomes, None)

    def _hand_out(self, agenda: Agenda) -> Iterator[Outcome]:
        load = Counter(errand.worker for errand in self._running.values())
        reserved = {errand.worker for errand in self._running.values() if errand.on_trial}
        for worker, threads in self._workers.threads.items():
            while worker not in reserved:
                if on_trial := bool(self._suspects and not load[worker]):
                    task = self._suspects.popleft()
                elif agenda and not self._suspects and load[worker] < threads + agenda.has_short_work:
                    task = agenda.take()
                else:
                    break
                if self._deadly.issuperset(task.candidates):
                    yield lost(self._job, task, _DIED)
                    continue
                self._submit(_Errand(task, worker, on_trial))
                load[worker] += 1
                if on_trial:
                    break

    def _submit(self, errand: _Errand) -> None:
        if self._cargo is None:
            cargo = Cargo(self._job)
            self._cargo = cargo.name
            self._client.register_plugin(cargo)
        task = cloudpickle.dumps(errand.task)
        future = self._client.submit(perform_with, self._cargo, task, pure=False, workers=[errand.worker])
        self._running[future] = errand
        future.add_done_callback(self._finished.put)

    def _collect(self) -> Iterator[Outcome]:
        with suppress(Empty):
            if (future := self._finished.get(timeout=_HEARTBEAT_SECONDS)) in self._running:
                yield from self._receive(future)
        self._workers.refresh()
        for future, errand in list(self._running.items()):
            if errand.worker not in self._workers.threads:
                yield from self._mourn(future)

    def _receive(self, future: Future) -> Iterator[Outcome]:
        try:
            outcome = pickle.loads(future.result(timeout=1))
        except TimeoutError:  # the outcome was lost with its worker
            future.add_done_callback(self._finished.put)
        except KilledWorker:
            yield from self._mourn(future)
        else:
            yield evolve(outcome, task=self._running.pop(future).task)

    def _mourn(self, future: Future) -> Iterator[Outcome]:
        task, _, on_trial = self._running.pop(future)
        future.cancel()
        if not on_trial:
            self._suspects.append(task)
        elif len(task.candidates) > 1:
            self._suspects.extend(evolve(task, candidates=(number,)) for number in task.candidates)
        else:
            self._deadly.update(task.candidates)
            yield lost(self._job, task, _DIED)

    def close(self, abandon: bool) -> None:
        with suppress(Exception):  # a scheduler that is gone has nothing left to clean
            if self._cargo and self._client.status == "running":
                self._client.cancel(list(self._running))
                self._client.unregister_worker_plugin(self._cargo)


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except ValdslError:
        raise
    except Exception as problem:
        hint = "its scheduler and workers must be up, and have valdsl and the models' packages"
        raise error("bad-argument", f"the cluster failed: {summary(problem)}", hint) from problem
