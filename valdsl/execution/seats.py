"""Where tasks are performed: a thread of this process, or a worker process."""

import gc
import os
import signal
import threading
import time
from concurrent.futures import CancelledError, Future
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import cache
from pathlib import Path
from queue import SimpleQueue

from joblib.externals.loky import ProcessPoolExecutor

from valdsl.execution.job import Job
from valdsl.execution.performing import perform
from valdsl.execution.shipping import unpack
from valdsl.execution.surroundings import keep_freed_memory, listening, one_thread
from valdsl.execution.tasks import Outcome, Task

_IDLE_SECONDS = 300
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class ThreadSeat:
    """Fits happen beside the main thread, which stays free for Ctrl-C, progress and saving."""

    def __init__(self, job: Job, may_use_all_cores: bool) -> None:
        self._job, self._closed = job, False
        self._inbox: SimpleQueue[tuple[Task, Future[Outcome]] | None] = SimpleQueue()
        keep_freed_memory()
        limits = nullcontext() if may_use_all_cores else one_thread()
        self._thread = threading.Thread(target=self._serve, args=(limits,), daemon=True)
        self._thread.start()

    def submit(self, task: Task) -> Future[Outcome]:
        future: Future[Outcome] = Future()
        self._inbox.put((task, future))
        return future

    def close(self, wait: bool) -> None:
        self._closed = True
        self._inbox.put(None)
        if wait:
            self._thread.join()

    def _serve(self, limits: AbstractContextManager[None]) -> None:
        with limits:
            for task, future in iter(self._inbox.get, None):
                try:
                    future.set_result(perform(self._job, task, self._checkpoint))
                except BaseException as problem:
                    future.set_exception(problem)

    def _checkpoint(self) -> None:
        if self._closed:
            raise CancelledError


class Worker:
    """A pool of one, so that a death takes no other worker's task with it."""

    def __init__(self) -> None:
        ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
        self._pool = ProcessPoolExecutor(
            1, timeout=_IDLE_SECONDS, initializer=signal.signal, initargs=ignore_ctrl_c, env=_ONE_THREAD
        )
        self.started: Future[None] = self._pool.submit(_settle_in, os.getpid())
        self.last_used = time.monotonic()

    @property
    def is_warm(self) -> bool:
        return self.started.done() and time.monotonic() - self.last_used < _IDLE_SECONDS

    def load(self, shipment: Path) -> Future[None]:
        return self._pool.submit(_load, shipment, Path.cwd())  # type: ignore[no-any-return]

    def submit(self, shipment: Path, task: Task) -> Future[Outcome]:
        return self._pool.submit(_perform, shipment, task, os.getpid())  # type: ignore[no-any-return]

    def unload(self) -> None:
        self._pool.submit(_unload)
        self.last_used = time.monotonic()

    def kill(self) -> None:
        self._pool.shutdown(wait=True, kill_workers=True)


# What follows runs in workers.
_jobs: dict[Path, Job] = {}
_surroundings = ExitStack()


@cache
def _settle_in(parent: int) -> None:
    gc.freeze()  # without psutil, loky collects every second, and scikit-learn's modules make that slow
    keep_freed_memory()
    _watch_parent(parent)


def _watch_parent(parent: int) -> None:
    def watch() -> None:
        while os.getppid() == first_parent:
            time.sleep(0.5)
        os._exit(1)

    first_parent = parent if os.name == "posix" else os.getppid()
    threading.Thread(target=watch, daemon=True).start()


def _load(shipment: Path, folder: Path | None = None) -> None:
    _unload()
    if folder:
        os.chdir(folder)
    _surroundings.enter_context(listening)
    _jobs[shipment] = unpack(shipment)
    _surroundings.enter_context(one_thread())


def _perform(shipment: Path, task: Task, parent: int) -> Outcome:
    # loky replaces a process that was long idle, or that grew by 300 MB.
    _settle_in(parent)
    if shipment not in _jobs:
        _load(shipment)
    return perform(_jobs[shipment], task)


def _unload() -> None:
    _jobs.clear()
    _surroundings.close()
