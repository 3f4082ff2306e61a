"""Hands tasks to a Dask cluster as its threads come free. Dask itself repeats those of a worker that dies."""

import pickle
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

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

_HEARTBEAT_SECONDS, _COUNT_SECONDS, _PATIENCE_SECONDS = 0.25, 2.0, 120.0
_DIED = "its workers died; it may have crashed or run out of memory"
_RESUME = "with `--out`, running again goes on from here"


class DaskCrew:
    def __init__(self, client: Client, job: Job) -> None:
        self._client, self._job = client, job
        self._cargo: str | None = None
        self._running: dict[Future, Task] = {}
        self._finished: SimpleQueue[Future] = SimpleQueue()
        # Dask blames all tasks of a worker that dies, so these run again one at a time.
        self._suspects: deque[Task] = deque()
        self._on_trial: Task | None = None
        self._deadly: set[int] = set()
        self._staffed_at = time.monotonic()
        with _reported():
            self._count_seats()

    def run(self, agenda: Agenda) -> Iterator[Outcome | None]:
        with _reported():
            cargo = self._cargo or self._ship()
        while agenda or self._running or self._suspects:
            with _reported():
                outcomes = [*self._hand_out(agenda, cargo), *self._collect()]
                if time.monotonic() - self._counted_at > _COUNT_SECONDS:
                    self._count_seats()
            yield from (*outcomes, None)

    def _ship(self) -> str:
        try:
            cargo = Cargo(self._job)
        except Exception as problem:
            message = f"the models cannot be sent to a cluster: {summary(problem)}"
            raise error("bad-argument", message, "make them picklable, or run on this machine") from problem
        self._cargo = cargo.name
        self._client.register_plugin(cargo)
        return cargo.name

    def _count_seats(self) -> None:
        threads, self._counted_at = sum(self._client.nthreads().values()), time.monotonic()
        self.seats = max(1, threads)
        if threads:
            self._staffed_at = self._counted_at
        elif self._counted_at - self._staffed_at > _PATIENCE_SECONDS:
            message = f"the cluster has had no worker for {_PATIENCE_SECONDS:.0f} seconds"
            raise error("bad-argument", message, f"start some with `dask worker`; {_RESUME}")

    def _hand_out(self, agenda: Agenda, cargo: str) -> Iterator[Outcome]:
        while True:
            if self._suspects and not self._running:
                task = self._on_trial = self._suspects.popleft()
            elif self._suspects or self._on_trial or not agenda:
                return
            elif len(self._running) < self.seats * (1 + agenda.has_short_work):
                task = agenda.take()
            else:
                return
            if self._deadly.issuperset(task.candidates):
                self._on_trial = None
                yield lost(self._job, task, _DIED)
                continue
            future = self._client.submit(perform_with, cargo, cloudpickle.dumps(task), pure=False)
            self._running[future] = task
            future.add_done_callback(self._finished.put)

    def _collect(self) -> Iterator[Outcome]:
        try:
            future = self._finished.get(timeout=_HEARTBEAT_SECONDS if self._running else 0)
        except Empty:
            return
        try:
            # Its worker may have died since, and Dask is then doing it again.
            outcome = evolve(pickle.loads(future.result(timeout=_COUNT_SECONDS)), task=self._running[future])
        except TimeoutError:
            future.add_done_callback(self._finished.put)
            return
        except KilledWorker:
            outcome = self._mourn(self._running[future])
        del self._running[future]
        self._on_trial = None
        if outcome:
            yield outcome

    def _mourn(self, task: Task) -> Outcome | None:
        if len(task.candidates) > 1:
            self._suspects.extend(evolve(task, candidates=(number,)) for number in task.candidates)
        elif task is not self._on_trial:
            self._suspects.append(task)
        else:
            self._deadly.update(task.candidates)
            return lost(self._job, task, _DIED)
        return None

    def close(self, abandon: bool) -> None:
        with suppress(Exception):  # a scheduler that is gone has nothing left to clean
            if self._client.status == "running":
                self._client.cancel(list(self._running))
                if self._cargo:
                    self._client.unregister_worker_plugin(self._cargo)


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except ValdslError:
        raise
    except Exception as problem:
        hint = f"its scheduler and workers must be up, and have valdsl and the models' packages; {_RESUME}"
        raise error("bad-argument", f"the cluster failed: {summary(problem)}", hint) from problem
