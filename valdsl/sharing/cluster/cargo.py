"""The job as workers get it: once, from the scheduler, which also gives it to any that join later."""

import copy
import pickle
import threading
import uuid
from contextlib import ExitStack
from typing import Any

import numpy
import pandas
import scipy
import sklearn
from attrs import evolve
from distributed import WorkerPlugin, get_worker
from threadpoolctl import threadpool_limits

from valdsl.diagnostics import error
from valdsl.execution.job import Job
from valdsl.execution.performing import perform
from valdsl.execution.shipping import pickled
from valdsl.execution.surroundings import hear_every_warning, one_thread, overhearing, summary
from valdsl.execution.tasks import Outcome
from valdsl.version import VERSION

_lock = threading.Lock()
# Warning filters and thread limits belong to the process, so all its jobs enter and leave them together.
_surroundings, _loaded = ExitStack(), set["Cargo"]()


def _versions() -> dict[str, str]:
    return {"valdsl": VERSION} | {each.__name__: each.__version__ for each in (numpy, pandas, scipy, sklearn)}


class Cargo(WorkerPlugin):  # type: ignore[misc]
    def __init__(self, job: Job) -> None:
        self.name = f"valdsl-{uuid.uuid4().hex}"
        try:
            self._pickle = pickled(job)
        except Exception as problem:
            message = f"the models cannot be sent to a cluster: {summary(problem)}"
            raise error("bad-argument", message, "make them picklable, or run on this machine") from problem
        self._versions = _versions()
        self._job: Job | None = None
        self._by_thread: dict[int, Job] = {}

    def job(self) -> Job:
        """Each thread has its own caches, and all share the table."""
        with _lock:
            if self._job is None:
                self._check_versions()
                self._job, self._pickle = pickle.loads(self._pickle), b""
                if not _loaded:
                    _surroundings.enter_context(overhearing())
                    _surroundings.enter_context(threadpool_limits(1, "blas"))
                _loaded.add(self)
        return self._by_thread.setdefault(threading.get_ident(), copy.copy(self._job))

    def _check_versions(self) -> None:
        for name, version in _versions().items():
            if version != self._versions[name]:
                message = f"a worker has {name} {version}, and this machine {self._versions[name]}"
                raise error("bad-argument", message, "install the same versions, or the scores could differ")

    def teardown(self, worker: Any) -> None:
        with _lock:
            _loaded.discard(self)
            if not _loaded:
                _surroundings.close()


def perform_with(cargo: str, task: bytes) -> bytes:
    """The task is pickled apart, so that the scheduler needs none of the caller's metrics."""
    job = get_worker().plugins[cargo].job()
    # Threads that leave `catch_warnings` out of turn put back each other's filters, for good.
    hear_every_warning()
    with one_thread():
        outcome: Outcome = perform(job, pickle.loads(task))
    return pickle.dumps(evolve(outcome, task=None), protocol=5)  # type: ignore[arg-type]
