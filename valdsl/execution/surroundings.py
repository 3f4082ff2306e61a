"""The state of the process while models are fitted."""

import os
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, redirect_stdout
from functools import cache, lru_cache
from typing import Any

import joblib
import numpy as np
from threadpoolctl import ThreadpoolController

_MOST_CHARACTERS = 300
_FOR_DEVELOPERS = (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)


class _Heard(threading.local):
    def __init__(self) -> None:
        self.warnings: list[str] = []


heard = _Heard()


def summary(problem: BaseException) -> str:
    text = " ".join(str(problem).strip().split("\n\n")[0].split())
    text = text if len(text) <= _MOST_CHARACTERS else text[: _MOST_CHARACTERS - 3] + "..."
    return f"{type(problem).__name__}: {text}" if text else type(problem).__name__


def _hear(message: Any, *_: object, **__: object) -> None:
    if not isinstance(message, _FOR_DEVELOPERS):
        heard.warnings.append(summary(message))


def hear_every_warning() -> None:
    warnings.resetwarnings()  # scikit-learn copies every filter for each tree of a forest
    warnings.simplefilter("always")
    warnings.showwarning = _hear


@contextmanager
def overhearing() -> Iterator[None]:
    """Warnings go to `heard`, whatever the caller's filters, so that every process treats them alike."""
    with warnings.catch_warnings():
        hear_every_warning()
        yield


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    """Compiled code, too, must not write into results on stdout."""
    if sys.stdout:
        sys.stdout.flush()
    with ExitStack() as stack:
        if sys.__stdout__ and sys.__stderr__:
            saved = os.dup(1)
            stack.callback(os.close, saved)
            stack.callback(os.dup2, saved, 1)
            os.dup2(2, 1)
        stack.enter_context(redirect_stdout(sys.stderr))
        yield


class _Listening:
    """Both are states of the whole process, so runs in several threads enter and leave them together."""

    def __init__(self) -> None:
        self._lock, self._runs, self._stack = threading.Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._runs:
                self._stack.enter_context(printing_to_stderr())
                self._stack.enter_context(overhearing())
            self._runs += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._runs -= 1
            if not self._runs:
                self._stack.close()


listening = _Listening()


@contextmanager
def global_seed(seed: int) -> Iterator[None]:
    """For the caller's own steps, which may draw from `numpy.random` itself."""
    state = np.random.get_state()
    np.random.seed(seed)
    try:
        yield
    finally:
        np.random.set_state(state)


@cache
def keep_freed_memory() -> None:
    """glibc reuses blocks up to the largest that it has seen freed, where it would map new pages for each."""
    np.empty(31 * 2**20, dtype=np.uint8)


def one_thread() -> AbstractContextManager[None]:
    """Small fits are many times slower on several threads. OpenMP's limit holds for the thread that enters.

    Call it before starting that thread: finding the libraries while another thread imports one can deadlock.
    """
    return _limited(_controller(len(sys.modules)))


@contextmanager
def _limited(controller: ThreadpoolController) -> Iterator[None]:
    with controller.limit(limits=1), joblib.parallel_config(backend="sequential"):
        yield


@lru_cache(maxsize=1)
def _controller(modules_loaded: int) -> ThreadpoolController:
    """Finding the libraries takes milliseconds, and only an import can bring a new one."""
    return ThreadpoolController()
